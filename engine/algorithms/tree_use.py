"""Using a grown tree: sending rows down it, and reading it as rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from ..data.dataset import Floats, Ints
from .impurity import shares
from .samples import LabelledData, Sample
from .splits import Split
from .tree import Tree, majority, samples_below

UNSEEN = -2.0  # the code of a category that the table never had


@dataclass(frozen=True, eq=False)
class Visit:
    node: int
    arrived: Sample
    ended: Sample  # those that go no further


def descend(
    tree: Tree, values: Floats, rows: Ints, max_depth: int | None = None
) -> Iterator[Visit]:
    """Every node that the rows reach. `values` is attributes × rows.

    A row with a missing value goes down all the branches, in the shares that the training
    rows took. A row with an unseen category ends at a node that has no branch for it.
    """
    waiting = [(0, Sample.of(rows))]
    while waiting:
        index, sample = waiting.pop()
        node = tree.nodes[index]
        if node.split is None or node.depth == max_depth:
            yield Visit(index, sample, sample)
            continue
        tested = values[node.split.attribute, sample.rows]
        unseen = (tested == UNSEEN) & node.split.is_multiway
        yield Visit(index, sample, Sample(sample.rows[unseen], sample.weights[unseen]))
        going_on = Sample(sample.rows[~unseen], sample.weights[~unseen])
        parts = zip(node.children, samples_below(node, values, going_on), strict=True)
        waiting += reversed([(child, part) for child, part in parts if len(part.rows)])


def deciding_counts(tree: Tree, index: int) -> Floats:
    """A node's class counts, or its parent's if no training row reached it."""
    node = tree.nodes[index]
    return (
        node.counts if node.counts.any() or node.parent is None else tree.nodes[node.parent].counts
    )


def class_probabilities(
    tree: Tree, values: Floats, rows: Ints, max_depth: int | None = None
) -> Floats:
    """Rows × classes: the class shares of the nodes where each row ends, by its weight there."""
    probabilities = np.zeros((values.shape[1], len(tree.class_order)))
    for visit in descend(tree, values, rows, max_depth):
        node_shares = shares(deciding_counts(tree, visit.node))
        probabilities[visit.ended.rows] += visit.ended.weights[:, None] * node_shares
    return probabilities[rows]


def predict(tree: Tree, values: Floats, rows: Ints, max_depth: int | None = None) -> Ints:
    return majority(class_probabilities(tree, values, rows, max_depth), tree.class_order)


def count_right(tree: Tree, data: LabelledData, rows: Ints, max_depth: int | None = None) -> int:
    return int((predict(tree, data.values, rows, max_depth) == data.labels[rows]).sum())


@dataclass(frozen=True)
class Condition:
    """All that a path asks of one attribute."""

    above: float = -np.inf
    at_most: float = np.inf
    equals: int | None = None
    excluded: tuple[int, ...] = ()

    def narrowed(self, split: Split, branch: int) -> "Condition":
        if split.threshold is not None:
            if branch == 0:
                return replace(self, at_most=split.threshold)
            return replace(self, above=split.threshold)
        if split.category is None:
            return Condition(equals=branch)
        if branch == 0:
            return Condition(equals=split.category)
        return replace(self, excluded=(*self.excluded, split.category))


def conditions(tree: Tree) -> list[Mapping[int, Condition]]:
    """For each node, what a row must satisfy to reach it, by attribute."""
    found: list[Mapping[int, Condition]] = [{}]
    for node in tree.nodes[1:]:
        assert node.parent is not None
        split, before = tree.nodes[node.parent].split, found[node.parent]
        assert split is not None
        narrowed = before.get(split.attribute, Condition()).narrowed(split, node.branch)
        found.append({**before, split.attribute: narrowed})
    return found
