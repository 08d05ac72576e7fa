"""Every threshold of some numeric attributes, at every node of a batch."""

from dataclasses import dataclass

import numpy as np

from ..data.dataset import Flags, Floats, Ints
from .batches import Batch
from .impurity import TOTALS
from .samples import LabelledData
from .split_rules import SplitRules, j48_least_side, large_enough
from .ties import TOLERANCE


@dataclass(frozen=True, eq=False)
class Sweep:
    """Cut i lies between the ith and the next of a node's sorted entries.

    Each node's weights are multiplied by its `scale`, a power of two that brings their sum near 1.
    That is exact, and keeps a light node's counts from being lost in the running sum.
    """

    batch: Batch
    order: Ints  # attributes × entries
    classes: Ints  # those present
    scale: Floats
    left: Floats  # classes × attributes × cuts, as is `right`
    right: Floats
    before: Floats  # attributes × nodes: weight times impurity, of the rows with a value
    after: Floats  # attributes × cuts: the same for the two sides; infinite where there is no cut

    def best(self, highest: bool) -> Ints:
        """Attributes × nodes: the lowest, or else the highest, of the cuts that tie for best."""
        batch = self.batch
        least = np.minimum.reduceat(self.after, batch.starts, axis=1)
        enough = batch.spread(least + TOLERANCE * batch.totals * self.scale)
        tied = np.flatnonzero(self.after <= enough)
        offsets = np.arange(len(self.after))[:, None] * len(batch.rows)
        edges = offsets + (batch.ends if highest else batch.starts)
        return tied[np.searchsorted(tied, edges) - highest] - offsets

    def gains(self, cuts: Ints) -> Floats:
        """NaN where there is no cut. `cuts` is attributes × nodes or, for one node, × any."""
        after = self.after[np.arange(len(cuts))[:, None], cuts]
        gained = (self.before - after) / (self.batch.totals * self.scale)
        return np.where(np.isinf(after), np.nan, np.where(gained < TOLERANCE, 0.0, gained))

    def rows_beside(self, cuts: Ints) -> Ints:
        """The shape of `cuts` × 2: the row just below each, and the one just above."""
        places = np.minimum(cuts[..., None] + np.arange(2), len(self.batch.rows) - 1)
        return self.batch.rows[self.order[np.arange(len(cuts))[:, None, None], places]]

    def counts(self, cuts: Ints) -> Floats:
        """Classes × 2 sides × the shape of `cuts`."""
        each = np.arange(len(cuts))[:, None]
        return np.stack([self.left[:, each, cuts], self.right[:, each, cuts]], axis=1) / self.scale


class Sweeper:
    def __init__(self, data: LabelledData, batch: Batch, rules: SplitRules) -> None:
        self.data, self.batch, self.rules = data, batch, rules
        self.scale = np.ldexp(1.0, -np.frexp(np.maximum(batch.totals, 1e-300))[1])
        self.classes, parts = data.class_parts(batch.rows)
        self.weights = parts * (batch.weights * batch.spread(self.scale))  # classes × entries
        half = (len(parts) + 1) // 2
        self._pairs = self.weights[:half].astype(np.complex128)
        self._pairs.imag[: len(parts) - half] = self.weights[half:]

    def sweep(self, attributes: Ints) -> Sweep:
        """Sort the rows; the running class counts are then the left side of each cut in turn."""
        batch, rules, total = self.batch, self.rules, TOTALS[self.rules.impurity]
        order, no_cut, missing = self.data.ranks.sort(batch, attributes)
        running = self._running_counts(order, missing)
        at_ends = running[:, :, batch.ends - 1]
        right = batch.spread(at_ends) - running
        left, known = running, at_ends
        if len(batch) > 1:  # each node's counts begin where those of the one before it end
            at_starts = np.concatenate([0 * at_ends[:, :, :1], at_ends[:, :, :-1]], axis=2)
            left -= batch.spread(at_starts)
            known = at_ends - at_starts
        after = total(left)
        after += total(right)
        if rules.min_leaf or rules.j48_rows:
            sides = np.stack([left.sum(axis=0), right.sum(axis=0)]) / batch.spread(self.scale)
            no_cut = no_cut | ~large_enough(sides, batch.spread(batch.totals), rules)
            if rules.j48_rows:
                least = j48_least_side(sides.sum(axis=0), self.data.class_count)
                no_cut |= sides.min(axis=0) < least - TOLERANCE
        np.copyto(after, np.inf, where=no_cut)
        return Sweep(batch, order, self.classes, self.scale, left, right, total(known), after)

    def _running_counts(self, order: Ints, missing: Flags | None) -> Floats:
        # numpy adds up complex numbers as fast as real ones, so the classes go in pairs.
        running = self._pairs.take(order, axis=1)
        if missing is not None:
            running *= ~missing
        np.cumsum(running, axis=2, out=running)
        return np.concatenate([running.real, running.imag[: len(self.classes) // 2]])
