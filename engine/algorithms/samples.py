"""The rows that a learner sees."""

from dataclasses import dataclass

import numpy as np

from ..data.dataset import Floats, Ints


@dataclass(frozen=True, eq=False)
class Sample:
    """Some rows of a table, each with a weight. A part of a row weighs less than 1."""

    rows: Ints
    weights: Floats

    @classmethod
    def of(cls, rows: Ints) -> "Sample":
        return cls(rows, np.ones(len(rows)))

    @property
    def weight(self) -> float:
        return float(self.weights.sum())


@dataclass(frozen=True, eq=False)
class LabelledData:
    values: Floats  # attributes × rows: numbers or category codes, NaN where missing
    category_counts: Ints  # for each attribute; 0 means that it is numeric
    labels: Ints
    class_count: int
    # Classes × rows, in place of `labels`, where a row is partly of each. Regression uses it.
    parts: Floats | None = None

    def counts(self, sample: Sample) -> Floats:
        """The weight of each class."""
        if self.parts is not None:
            return self.parts[:, sample.rows] @ sample.weights
        counts = np.bincount(self.labels[sample.rows], sample.weights, self.class_count)
        return counts.astype(np.float64, copy=False)  # an empty sample counts in integers


def hold_out(labels: Ints, rows: Ints, share: float, seed: int) -> tuple[Ints, Ints]:
    """Training rows and test rows, with each class shared alike and never wholly held out."""
    random = np.random.RandomState(seed)
    held = np.zeros(len(rows), dtype=bool)
    for label in np.unique(labels[rows]):
        members = random.permutation(np.flatnonzero(labels[rows] == label))
        held[members[: min(int(share * len(members) + 0.5), len(members) - 1)]] = True
    return rows[~held], rows[held]
