"""Growing a decision tree (Zhou, Machine Learning, figure 4.2)."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

import numpy as np
from numpy.random import RandomState

from ..data.dataset import Flags, Floats, Ints
from .contest import SplitRules, can_separate, hold_contest
from .impurity import shares
from .paths import ROOT, child_path, runs
from .samples import LabelledData, Sample
from .splits import Split, Working, divide
from .ties import TOLERANCE, is_best, pick

MOST_NODES = 500_000


class TreeTooLargeError(Exception):
    pass


class Stop(StrEnum):
    """Why a node is a leaf."""

    EMPTY = "empty"
    PURE = "pure"
    INSEPARABLE = "inseparable"
    DEPTH = "depth"
    FRAGMENT = "fragment"
    LEAF_SIZE = "leaf_size"
    MIN_GAIN = "min_gain"
    OVERRULED = "overruled"
    NO_GAIN = "no_gain"
    PRUNED = "pruned"


@dataclass(frozen=True)
class GrowthRules:
    splits: SplitRules = field(default_factory=SplitRules)
    max_depth: int | None = None
    min_gain: float = 0.0
    last_class: bool = False  # on a class tie, the one that appears last in the table wins
    # By path: the split to make instead, or None for a leaf. One that names only an
    # attribute gets that attribute's best threshold or category.
    overrulings: Mapping[str, Split | None] = field(default_factory=dict)
    # For forests: the only attributes that the tree may use, and how many to draw at each node.
    allowed: Flags | None = None
    subset_size: int | None = None
    seed: int = 0


@dataclass(eq=False, slots=True)
class Node:
    parent: int | None
    branch: int  # which of its parent's branches leads here
    depth: int
    path: str
    counts: Floats
    label: int
    stop: Stop | None = None
    split: Split | None = None
    children: list[int] = field(default_factory=list)
    branch_shares: Floats | None = None  # of the rows with a known value
    scores: Floats | None = None  # of each attribute, if any was tried
    incomplete: Flags | None = None  # for each of those, whether some row here lacks it
    tied: tuple[int, ...] = ()  # the attributes that shared the best score, if several did
    gain: float = 0.0
    overruled: bool = False
    offered: Flags | None = None  # the attributes that it could choose among, if not all


@dataclass(frozen=True, eq=False)
class Tree:
    """Nodes in the order in which they were grown: a node, then each subtree in turn."""

    nodes: list[Node]
    class_order: Ints  # the classes, from the one that wins a tie to the one that loses

    @cached_property
    def sizes(self) -> list[int]:
        """Node i's subtree is nodes[i : i + sizes[i]]."""
        sizes = [1] * len(self.nodes)
        for index in reversed(range(len(sizes))):
            sizes[index] += sum(sizes[child] for child in self.nodes[index].children)
        return sizes

    @cached_property
    def leaves(self) -> list[int]:
        return [index for index, node in enumerate(self.nodes) if node.split is None]

    @cached_property
    def depth(self) -> int:
        return max(node.depth for node in self.nodes)

    def contains(self, ancestor: int, index: int) -> bool:
        return ancestor <= index < ancestor + self.sizes[ancestor]

    def upwards(self, index: int | None) -> Iterator[int]:
        """A node, its parent, and so on to the root."""
        while index is not None:
            yield index
            index = self.nodes[index].parent

    def nearest(self, path: str) -> int:
        """The node at this path or, if there is none, its closest ancestor."""
        index = 0
        for branch, times in runs(path):
            for _ in range(times):
                if branch >= len(self.nodes[index].children):
                    return index
                index = self.nodes[index].children[branch]
        return index


def commonest(counts: Floats) -> Flags:
    """Which classes share the lead. Classes lie along the last axis."""
    return is_best(shares(counts.T).T)


def majority(counts: Floats, class_order: Ints) -> Ints:
    return class_order[pick(commonest(counts)[..., class_order])]


def grow(
    data: LabelledData,
    sample: Sample,
    rules: GrowthRules,
    progress: Callable[[float], None] = lambda _: None,
) -> Tree:
    """The books' recursion, with a stack of its own so that depth is no limit.

    `progress` hears the share of the rows that have reached a leaf, and may raise to stop.
    """
    class_order = order_of_appearance(data)[:: -1 if rules.last_class else 1]
    random = RandomState(rules.seed) if rules.subset_size else None
    nodes: list[Node] = []
    waiting: list[tuple[int | None, int, Sample]] = [(None, 0, sample)]
    total, lightest_row, settled = sample.weight, float(sample.weights.min()), 0.0
    while waiting:
        parent, branch, rows = waiting.pop()
        counts = data.counts(rows)
        node = Node(parent, branch, 0, ROOT, counts, int(majority(counts, class_order)))
        if parent is not None:
            above = nodes[parent]
            above.children.append(len(nodes))
            node.depth, node.path = above.depth + 1, child_path(above.path, branch)
            if len(rows.rows) == 0:
                node.label = above.label
        nodes.append(node)

        node.stop = _reason_not_to_try(node, rows, rules, lightest_row)
        if not node.stop:
            node.offered = _drawn(data, rows, rules, random) if random else rules.allowed
            node.stop = _choose_split(node, data, rows, rules)
        if node.split and rules.splits.j48_rows and not node.overruled:
            node.split = _lowered(node.split, data, sample)
        if node.stop:
            settled += rows.weight
        else:
            parts = enumerate(samples_below(node, data.values, rows))
            waiting += reversed([(len(nodes) - 1, branch, part) for branch, part in parts])
        if len(nodes) + len(waiting) > MOST_NODES:
            raise TreeTooLargeError
        progress(settled / total)
    return Tree(nodes, class_order)


def samples_below(node: Node, values: Floats, sample: Sample) -> list[Sample]:
    """What each of a node's branches receives."""
    assert node.split is not None and node.branch_shares is not None
    branches = node.split.branches(values[node.split.attribute, sample.rows])
    return divide(sample, branches, node.branch_shares)


def order_of_appearance(data: LabelledData) -> Ints:
    return np.argsort([np.argmax(data.labels == label) for label in range(data.class_count)])


def _drawn(data: LabelledData, sample: Sample, rules: GrowthRules, random: RandomState) -> Flags:
    """A random few of the attributes that can still separate these rows."""
    drawn = random.permutation(np.flatnonzero(can_separate(data, sample)))[: rules.subset_size]
    return np.bincount(drawn, minlength=len(data.values)) > 0


def _lowered(split: Split, data: LabelledData, training: Sample) -> Split:
    """C4.5 puts a threshold on a value that occurs somewhere in the training set."""
    if split.threshold is None:
        return split
    values = data.values[split.attribute, training.rows]
    return replace(split, threshold=float(values[values <= split.threshold].max()))


def _reason_not_to_try(
    node: Node, sample: Sample, rules: GrowthRules, lightest_row: float
) -> Stop | None:
    if len(sample.rows) == 0:
        return Stop.EMPTY
    if np.count_nonzero(node.counts) <= 1 or len(sample.rows) == 1:
        return Stop.PURE
    if rules.max_depth is not None and node.depth >= rules.max_depth:
        return Stop.DEPTH
    # Rows with missing values go down every branch, and could be divided almost without end.
    if sample.weight < lightest_row * (1 - TOLERANCE):
        return Stop.FRAGMENT
    return None


def _choose_split(
    node: Node, data: LabelledData, sample: Sample, rules: GrowthRules
) -> Stop | None:
    """Give the node its split and the evidence for it, or return why it gets none."""
    contest = hold_contest(data, sample, rules.splits, node.offered)
    if len(contest.candidates) == 0:
        if (~np.isnan(contest.raw_gains)).any():
            return Stop.NO_GAIN
        separates = can_separate(data, sample) & (True if node.offered is None else node.offered)
        return Stop.LEAF_SIZE if separates.any() else Stop.INSEPARABLE
    if rules.splits.j48_rows and not (
        contest.gains[contest.winner] > 0 and contest.averaged[contest.candidates].any()
    ):
        return Stop.NO_GAIN
    node.scores = contest.scores
    node.incomplete = np.isnan(data.values[:, sample.rows]).sum(axis=1) > 0
    if len(tied := np.flatnonzero(contest.tied)) > 1:
        node.tied = tuple(tied.tolist())

    working = Working.of(data, sample, contest.split(contest.winner), rules.splits.impurity)
    node.gain = working.gain
    if node.path in rules.overrulings:
        wish = rules.overrulings[node.path]
        if wish is None:
            node.overruled = True
            return Stop.OVERRULED
        if wish.attribute in contest.candidates:
            split = contest.split(wish.attribute) if wish == Split(wish.attribute) else wish
            forced = Working.of(data, sample, split, rules.splits.impurity)
            if np.count_nonzero(forced.branch_sizes) > 1:
                node.overruled, node.gain, working = True, forced.gain, forced

    # A gain of zero still splits: in XOR it is the second split that gains.
    if not node.overruled and node.gain < rules.min_gain - TOLERANCE:
        return Stop.MIN_GAIN
    node.split, node.branch_shares = working.split, working.branch_shares
    return None
