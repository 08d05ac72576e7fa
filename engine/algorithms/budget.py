"""Limits on the memory that a learner's trees take, each and together."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..messages import UserError, tr
from .growth import MOST_NODES, TreeTooLargeError
from .tree import Tree

MOST_BYTES = 700_000_000
# In bytes: a node's own objects, and its arrays' cost for each class and each attribute.
_NODE, _PER_CLASS, _PER_ATTRIBUTE = 800, 16, 5


@contextmanager
def refusing_huge_trees() -> Iterator[None]:
    try:
        yield
    except TreeTooLargeError:
        raise UserError(
            tr(
                "A tree would have over {n} nodes. Choose a smaller depth, or set aside the "
                "columns with many categories.‖决策树将超过 {n} 个结点。请减小深度，"
                "或不使用取值很多的列。",
                n=MOST_NODES,
            )
        ) from None


class TreeBudget:
    """The first trees foretell the rest, so a hopeless fit is refused at once."""

    def __init__(self, members: int, attributes: int) -> None:
        self.members, self.attributes = members, attributes
        self.grown = self.spent = 0

    def spend(self, tree: Tree) -> None:
        each = _NODE + _PER_CLASS * len(tree.class_order) + _PER_ATTRIBUTE * self.attributes
        self.grown, self.spent = self.grown + 1, self.spent + each * len(tree.nodes)
        if self.spent * self.members > MOST_BYTES * self.grown:
            raise UserError(
                tr(
                    "These trees are so large that only about {n} fit in memory. Choose fewer, or "
                    "shallower ones.‖这些树太大，内存中只能容纳约 {n} 棵。"
                    "请减少树的数量或深度。",
                    n=max(MOST_BYTES * self.grown // self.spent, 1),
                )
            )
