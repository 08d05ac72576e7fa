"""The search at one node: each attribute's best split, and the best of those."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ..data.dataset import Flags, Floats, Ints
from .impurity import Impurity, entropy, error_rate, gini
from .samples import LabelledData, Sample
from .splits import Split, count_branches, gain, midpoint, part_sizes
from .ties import TOLERANCE, is_best, pick

Criterion: TypeAlias = Literal["gain", "gain_ratio", "gini", "error"]

# Attributes are swept together up to this many counts, which keeps the arrays in the cache.
_BATCH = 40_000


@dataclass(frozen=True)
class SplitRules:
    criterion: Criterion = "gain"
    binary: bool = False  # test one category against the rest
    above_average_gain: bool = False  # C4.5's filter on gain ratio
    min_leaf: float = 0.0
    rightmost_attribute: bool = False  # wins a tie
    highest_threshold: bool = False  # wins a tie
    preferred: tuple[int, ...] = ()  # these attributes win a tie, in this order
    # The size of the training set, to follow Weka's J48 wherever it departs from the books.
    j48_rows: int = 0

    @property
    def impurity(self) -> Impurity:
        return {"gini": gini, "error": error_rate}.get(self.criterion, entropy)


@dataclass(frozen=True, eq=False)
class Sweep:
    """Every cut between neighbouring rows, for some numeric attributes."""

    values: Floats  # attributes × rows, sorted, with the missing ones last
    classes: Ints  # those present at the node
    counts: Floats  # classes × 2 sides × attributes × cuts
    gains: Floats  # attributes × cuts; NaN where no cut is possible or allowed


def sweep_thresholds(
    data: LabelledData, sample: Sample, attributes: Ints, rules: SplitRules
) -> Sweep:
    """Sort the rows; the running class counts are then the left side of each cut in turn."""
    unsorted = data.values[attributes[:, None], sample.rows]
    order = unsorted.argsort(axis=1)
    values = np.take_along_axis(unsorted, order, axis=1)
    weights = np.where(np.isnan(values), 0.0, sample.weights[order])
    classes = np.flatnonzero(data.counts(sample))
    if data.parts is None:
        belongs = data.labels[sample.rows][order] == classes[:, None, None]
    else:
        belongs = data.parts[classes[:, None, None], sample.rows[order]]
    running = np.cumsum(weights * belongs, 2)

    known, left = running[:, :, -1:], running[:, :, :-1]
    counts = np.stack([left, known - left], axis=1)
    gains = gain(known, counts, sample.weight, rules.impurity)
    allowed = (values[:, :-1] < values[:, 1:]) & _large_enough(counts, sample.weight, rules)
    if rules.j48_rows:
        least = j48_least_side(known.sum(axis=0), data.class_count)
        allowed &= counts.sum(axis=0).min(axis=0) >= least - TOLERANCE
    return Sweep(values, classes, counts, np.where(allowed, gains, np.nan))


def j48_least_side(known_weight: Floats, class_count: int) -> Floats:
    """In a large node, J48 asks more of each side of a threshold than the leaf size."""
    return np.minimum(0.1 * known_weight / class_count, 25)


def score_categories(table: Floats, total: float, rules: SplitRules) -> tuple[Floats, Floats]:
    """Each category against the rest: classes × 2 sides × categories, and the gains."""
    known = table.sum(axis=1, keepdims=True)
    counts = np.stack([table, known - table], axis=1)
    present = table.sum(axis=0) > 0
    if present.sum() == 2:
        # Either value against the other is the same split.
        present[pick(present, last=True)] = False
    allowed = present & _large_enough(counts, total, rules)
    return counts, np.where(allowed, gain(known, counts, total, rules.impurity), np.nan)


def _large_enough(counts: Floats, total: float, rules: SplitRules) -> Flags:
    """Whether every branch that gets rows gets `min_leaf` of them, shared rows included."""
    if not rules.min_leaf:
        return np.ones(counts.shape[2:], dtype=bool)
    sizes = counts.sum(axis=0)
    if rules.j48_rows:
        return (sizes >= rules.min_leaf - TOLERANCE).sum(axis=0) >= 2  # any two branches will do
    needed = (rules.min_leaf - TOLERANCE) * sizes.sum(axis=0) / total
    return ((sizes == 0) | (sizes >= needed)).all(axis=0)


@dataclass(frozen=True, eq=False)
class Contest:
    """One entry for each attribute, which is NaN where the attribute is no candidate."""

    rules: SplitRules
    impurity: float
    gains: Floats
    split_information: Floats  # worked out for gain ratio only
    neighbours: Floats  # attributes × 2: the values on either side of the best threshold
    categories: Floats  # the best category to test against the rest
    averaged: Flags  # whether it counts towards the average gain
    # J48 takes log₂(cuts tried) / rows off a number's gain, and drops it if none is left.
    cuts_tried: Floats
    charges: Floats
    raw_gains: Floats  # before that

    @property
    def scores(self) -> Floats:
        """Gain or gain ratio; or the Gini index or error, which are better when lower."""
        if self.rules.criterion == "gain_ratio":
            return self.gains / self.split_information
        return self.cut_scores(self.gains)

    def cut_scores(self, gains: Floats) -> Floats:
        """What one attribute's cuts compete on. As in C4.5, that is never the ratio."""
        if self.rules.criterion not in ("gini", "error"):
            return gains
        index = self.impurity - gains
        return np.where(index < TOLERANCE, 0.0, index)

    @property
    def candidates(self) -> Ints:
        return np.flatnonzero(~np.isnan(self.gains))

    @property
    def average_gain(self) -> float:
        gains = self.gains[self.averaged & ~np.isnan(self.gains)]
        return float(gains.mean()) if len(gains) else 0.0

    @property
    def merits(self) -> Floats:
        """The scores turned so that higher is better, and NaN for those filtered out."""
        if self.rules.criterion != "gain_ratio":
            return self.gains
        if self.rules.above_average_gain:
            allowance = 0.001 if self.rules.j48_rows else TOLERANCE
            return np.where(self.gains >= self.average_gain - allowance, self.scores, np.nan)
        return self.scores

    @property
    def tied(self) -> Flags:
        return is_best(self.merits)

    @property
    def winner(self) -> int:
        tied = self.tied
        preferred = (attribute for attribute in self.rules.preferred if tied[attribute])
        return next(preferred, int(pick(tied, self.rules.rightmost_attribute)))

    def split(self, attribute: int) -> Split:
        """The attribute's own best split."""
        low, high = self.neighbours[attribute]
        if not np.isnan(low):
            return Split(attribute, threshold=midpoint(low, high))
        category = self.categories[attribute]
        return Split(attribute, category=None if np.isnan(category) else int(category))


def hold_contest(
    data: LabelledData, sample: Sample, rules: SplitRules, offered: Flags | None = None
) -> Contest:
    """Score every attribute on offer that can separate these rows."""
    size = len(data.values)
    offered, cuts_tried = np.ones(size, dtype=bool) if offered is None else offered, np.zeros(size)
    gains, information, categories = np.full((3, size), np.nan)
    neighbours = np.full((size, 2), np.nan)
    total = sample.weight

    def enter(attributes: Ints | int, gained: Floats, counts: Floats) -> None:
        gains[attributes] = gained
        if rules.criterion == "gain_ratio":
            parts = entropy(part_sizes(counts.sum(axis=0), total))
            information[attributes] = np.where(parts > 0, parts, np.nan)
            gains[attributes] = np.where(parts > 0, gained, np.nan)

    numeric = np.flatnonzero(offered & (data.category_counts == 0))
    batch = max(1, _BATCH // (len(sample.rows) * data.class_count))
    for start in range(0, len(numeric), batch):
        attributes = numeric[start : start + batch]
        sweep = sweep_thresholds(data, sample, attributes, rules)
        each, best = np.arange(len(attributes)), pick(is_best(sweep.gains), rules.highest_threshold)
        enter(attributes, sweep.gains[each, best], sweep.counts[:, :, each, best])
        if rules.j48_rows:
            cuts_tried[attributes] = (~np.isnan(sweep.gains)).sum(axis=1)
        neighbours[attributes, 0] = sweep.values[each, best]
        neighbours[attributes, 1] = sweep.values[each, best + 1]

    for attribute in np.flatnonzero(offered & (data.category_counts > 0)).tolist():
        table = count_branches(data, sample, Split(attribute))
        if np.count_nonzero(table.sum(axis=0)) < 2:
            continue
        if rules.binary and data.category_counts[attribute] > 2:
            counts, each_gain = score_categories(table, total, rules)
            categories[attribute] = best = pick(is_best(each_gain))
            enter(attribute, each_gain[best], counts[:, :, best])
        elif _large_enough(table, total, rules):
            enter(attribute, gain(table.sum(axis=1), table, total, rules.impurity), table)

    impurity = float(rules.impurity(data.counts(sample)))
    charges = np.log2(np.maximum(cuts_tried, 1)) / total
    net = np.where((cuts_tried > 0) & (gains - charges < TOLERANCE), np.nan, gains - charges)
    # J48 leaves an attribute with very many values out of the average, unless all are such.
    few = data.category_counts < 0.3 * rules.j48_rows
    averaged = few if few.any() else ~few
    return Contest(
        rules,
        impurity,
        net,
        information,
        neighbours,
        categories,
        averaged,
        cuts_tried,
        charges,
        gains,
    )


def can_separate(data: LabelledData, sample: Sample) -> Flags:
    """Which attributes take two or more known values among these rows."""
    values = data.values[:, sample.rows]
    return np.fmin.reduce(values, axis=1) < np.fmax.reduce(values, axis=1)
