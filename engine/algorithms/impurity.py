"""How mixed a set of classes is.

Every function takes counts with the classes along the first axis, so that one call can
measure a single node or every candidate split of a table at once.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from ..data.dataset import Floats

Impurity: TypeAlias = Callable[[Floats], Floats]

_TINY = np.finfo(np.float64).tiny


def shares(counts: Floats) -> Floats:
    """Each class's proportion p. All are 0 for an empty set."""
    return counts / np.maximum(counts.sum(axis=0), _TINY)


def entropy_terms(counts: Floats) -> Floats:
    """Each class's −p log₂ p, taking 0 log 0 as 0."""
    p = shares(counts)
    return 0.0 - p * np.log2(np.maximum(p, _TINY))


def entropy(counts: Floats) -> Floats:
    """H = −Σ p log₂ p, in bits."""
    return entropy_terms(counts).sum(axis=0)


def gini(counts: Floats) -> Floats:
    """Gini = 1 − Σ p², written as Σ p(1 − p) so that an empty set gives 0."""
    p = shares(counts)
    return (p * (1 - p)).sum(axis=0)


def error_rate(counts: Floats) -> Floats:
    """1 − max p: the share that predicting the commonest class gets wrong."""
    p = shares(counts)
    return p.sum(axis=0) - p.max(axis=0)


def _sum(counts: Floats) -> Floats:
    """Over the classes. For two, this is twice as fast as `sum`."""
    return counts[0] + counts[1] if len(counts) == 2 else counts.sum(axis=0)


def _times_log(counts: Floats) -> Floats:
    logs = np.log2(counts + _TINY)
    logs *= counts
    return logs


def _total_entropy(counts: Floats) -> Floats:
    """n H = n log₂ n − Σ c log₂ c."""
    return np.asarray(_times_log(_sum(counts)) - _sum(_times_log(counts)))


def _total_gini(counts: Floats) -> Floats:
    """n Gini = n − Σ c²/n, which for two classes is 2ab/n."""
    size = _sum(counts)
    if len(counts) == 2:
        size += _TINY
        total = counts[0] * counts[1]
        total /= size
        total *= 2
        return np.asarray(total)
    return np.asarray(size - np.einsum("k...,k...->...", counts, counts) / (size + _TINY))


def _total_error(counts: Floats) -> Floats:
    return np.asarray(counts.sum(axis=0) - counts.max(axis=0))


# Each measure times the rows' weight. These need no shares, so a sweep is several times faster.
TOTALS: dict[Impurity, Impurity] = {
    entropy: _total_entropy,
    gini: _total_gini,
    error_rate: _total_error,
}
