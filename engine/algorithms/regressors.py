"""Learners that predict a number from one number, at every complexity in one call.

Each takes the training x and y, the x to predict at, and the complexities, and gives
complexities × predictions.
"""

import numpy as np
from numpy.random import RandomState

from ..data.dataset import Floats, Ints
from .contest import SplitRules
from .impurity import shares
from .samples import LabelledData, Sample
from .tree import GrowthRules, grow
from .tree_use import descend


def polynomials(x: Floats, y: Floats, asked: Floats, degrees: Ints, ridge: float = 0) -> Floats:
    """Least squares, plus ridge × the squared coefficients other than the constant.

    x should lie within about ±1, or its high powers lose precision.
    """
    powers, asked_powers = (np.vander(v, degrees.max() + 1, increasing=True) for v in (x, asked))
    predictions = []
    for terms in degrees + 1:
        penalty = np.sqrt(ridge) * np.eye(terms)[1:]
        design, wanted = np.vstack([powers[:, :terms], penalty]), np.append(y, np.zeros(terms - 1))
        predictions.append(asked_powers[:, :terms] @ np.linalg.lstsq(design, wanted)[0])
    return np.array(predictions)


def neighbours(x: Floats, y: Floats, asked: Floats, counts: Ints) -> Floats:
    """The mean y of the k nearest rows. Of two equally near, the earlier counts first."""
    nearest = np.argsort(np.abs(asked[:, None] - x), axis=1, stable=True)[:, : counts.max()]
    return (np.cumsum(y[nearest], axis=1)[:, counts - 1] / counts).T


def trees(
    x: Floats, y: Floats, asked: Floats, depths: Ints, weights: Floats | None = None
) -> Floats:
    """Least-squares regression trees, from the one tree builder.

    Scale y to u in [0, 1], and count each row as u of class 0 and 1 − u of class 1. A node's
    share of class 0 is then its mean u, and a split's fall in Gini impurity is exactly twice its
    fall in variance.
    """
    low, span = y.min(), np.ptp(y) or 1.0
    u, weights = (y - low) / span, np.ones(len(y)) if weights is None else weights
    parts = np.concatenate([weights * u, weights * (1 - u)])
    data = LabelledData(np.tile(x, (1, 2)), np.zeros(1, np.intp), np.repeat([0, 1], len(y)), 2)
    rules = GrowthRules(SplitRules("gini"), int(depths.max()))
    tree = grow(data, Sample(np.flatnonzero(parts), parts[parts > 0]), rules)

    # A shallower tree is the deep one cut short, so one descent serves every depth.
    predictions = np.empty((depths.max() + 1, len(asked)))
    for visit in descend(tree, asked[None], np.arange(len(asked))):
        node = tree.nodes[visit.node]
        predictions[node.depth :, visit.arrived.rows] = low + span * shares(node.counts)[0]
    return predictions[depths]


def bagged_trees(
    x: Floats, y: Floats, asked: Floats, depths: Ints, members: int, random: RandomState
) -> Floats:
    """The average of trees that are each fitted to a bootstrap sample."""
    draws = random.multinomial(len(y), np.full(len(y), 1 / len(y)), members).astype(np.float64)
    return np.mean([trees(x, y, asked, depths, weights) for weights in draws], axis=0)
