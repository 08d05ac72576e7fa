"""Bagged trees and random forests, behind the interface of `learners`."""

from math import isqrt

import numpy as np

from ..data.dataset import Floats
from .bagging import bootstrap_samples
from .growth import GrowthRules, grow
from .learners import LEARNERS, Learner, Options, Scorer
from .samples import LabelledData, Sample
from .tree_use import predict


def _voting_trees(
    data: LabelledData, sample: Sample, options: Options, subset: int | None
) -> Scorer:
    """The trees are fully grown. A class's score is its share of their votes."""
    trees = [
        grow(
            data, Sample.merged(rows), GrowthRules(subset_size=subset, seed=seed), options.progress
        )
        for seed, rows in enumerate(bootstrap_samples(sample.rows, options.rounds, 0))
    ]

    def score(values: Floats) -> Floats:
        answers = [predict(tree, values, np.arange(values.shape[1])) for tree in trees]
        return np.asarray(np.eye(data.class_count)[answers].mean(axis=0))

    return score


def bagging(data: LabelledData, sample: Sample, options: Options) -> Scorer:
    return _voting_trees(data, sample, options, None)


def forest(data: LabelledData, sample: Sample, options: Options) -> Scorer:
    return _voting_trees(data, sample, options, isqrt(len(data.values)))


ALL_LEARNERS: dict[str, Learner] = {**LEARNERS, "bagging": bagging, "forest": forest}
