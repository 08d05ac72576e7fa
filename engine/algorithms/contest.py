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
    running = np.cumsum(weights * (data.labels[sample.rows][order] == classes[:, None, None]), 2)

    known, left = running[:, :, -1:], running[:, :, :-1]
    counts = np.stack([left, known - left], axis=1)
    gains = gain(known, counts, sample.weight, rules.impurity)
    allowed = (values[:, :-1] < values[:, 1:]) & _large_enough(counts, sample.weight, rules)
    return Sweep(values, classes, counts, np.where(allowed, gains, np.nan))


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
        return float(self.gains[self.candidates].mean())

    @property
    def merits(self) -> Floats:
        """The scores turned so that higher is better, and NaN for those filtered out."""
        if self.rules.criterion != "gain_ratio":
            return self.gains
        if self.rules.above_average_gain:
            return np.where(self.gains >= self.average_gain - TOLERANCE, self.scores, np.nan)
        return self.scores

    @property
    def tied(self) -> Flags:
        return is_best(self.merits)

    @property
    def winner(self) -> int:
        return int(pick(self.tied, self.rules.rightmost_attribute))

    def split(self, attribute: int) -> Split:
        """The attribute's own best split."""
        low, high = self.neighbours[attribute]
        if not np.isnan(low):
            return Split(attribute, threshold=midpoint(low, high))
        category = self.categories[attribute]
        return Split(attribute, category=None if np.isnan(category) else int(category))


def hold_contest(data: LabelledData, sample: Sample, rules: SplitRules) -> Contest:
    """Score every attribute that can separate these rows."""
    size = len(data.values)
    gains, information, categories = np.full((3, size), np.nan)
    neighbours = np.full((size, 2), np.nan)
    total = sample.weight

    def enter(attributes: Ints | int, gained: Floats, counts: Floats) -> None:
        gains[attributes] = gained
        if rules.criterion == "gain_ratio":
            parts = entropy(part_sizes(counts.sum(axis=0), total))
            information[attributes] = np.where(parts > 0, parts, np.nan)
            gains[attributes] = np.where(parts > 0, gained, np.nan)

    numeric = np.flatnonzero(data.category_counts == 0)
    batch = max(1, _BATCH // (len(sample.rows) * data.class_count))
    for start in range(0, len(numeric), batch):
        attributes = numeric[start : start + batch]
        sweep = sweep_thresholds(data, sample, attributes, rules)
        each, best = np.arange(len(attributes)), pick(is_best(sweep.gains), rules.highest_threshold)
        enter(attributes, sweep.gains[each, best], sweep.counts[:, :, each, best])
        neighbours[attributes, 0] = sweep.values[each, best]
        neighbours[attributes, 1] = sweep.values[each, best + 1]

    for attribute in np.flatnonzero(data.category_counts).tolist():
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
    return Contest(rules, impurity, gains, information, neighbours, categories)


def can_separate(data: LabelledData, sample: Sample) -> Flags:
    """Which attributes take two or more known values among these rows."""
    values = data.values[:, sample.rows]
    return np.fmin.reduce(values, axis=1) < np.fmax.reduce(values, axis=1)
