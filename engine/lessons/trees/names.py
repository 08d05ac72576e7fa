"""What to call a tree's attributes, classes, branches and paths."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from ...algorithms.splits import Split
from ...algorithms.tree_use import Condition
from ...content import numbers
from ...content.figures import Swatch
from ...data.dataset import Floats
from ...messages import Text, first_few, join, quoted, tr

if TYPE_CHECKING:
    from .model import GrownTree

_MOST_CRUMBS = 3
_MOST_CLASSES_NAMED = 6


class Names:
    def __init__(self, model: GrownTree) -> None:
        self._model = model
        self._display = model.dataset.display

    def attribute(self, attribute: int) -> Text:
        return self._display(self._model.features[attribute].name)

    def attributes(self, attributes: list[int]) -> Text:
        """For a sentence. Each is a message, since Chinese puts names in quotation marks."""
        return first_few(tr("{attribute}", attribute=self.attribute(a)) for a in attributes)

    def category(self, attribute: int, code: int) -> Text:
        return self._display(self._model.features[attribute].levels[code])

    def label(self, label: int) -> Text:
        return self._display(self._model.target.levels[label])

    def swatch(self, label: int) -> Swatch:
        return Swatch(label, self.label(label))

    @property
    def legend(self) -> tuple[Swatch, ...]:
        return tuple(map(self.swatch, range(self._model.data.class_count)))

    def tally(self, counts: Floats) -> Text:
        """9 “yes” and 5 “no”."""
        present = np.flatnonzero(counts).tolist()
        named = (
            present if len(present) <= _MOST_CLASSES_NAMED else present[: _MOST_CLASSES_NAMED - 1]
        )
        parts = [self._count_of(label, counts[label]) for label in named]
        if rest := present[len(named) :]:
            parts.append(
                tr(
                    "{count} in {n} other classes",
                    count=numbers.weight(counts[rest].sum()),
                    n=len(rest),
                )
            )
        return join(parts)

    def _count_of(self, label: int, count: float) -> Text:
        shown = numbers.weight(count)
        if self._model.target.levels[label][-1].isdigit():
            return tr("{count} of class “{label}”", count=shown, label=self.label(label))
        return tr("{count} “{label}”", count=shown, label=self.label(label))

    def threshold(self, attribute: int, threshold: float) -> str:
        """Shortened only so far that no value in the table changes sides."""
        values = self._model.sorted_values(attribute)
        above = int(np.searchsorted(values, threshold, side="right"))
        low = values[above - 1] if above else -np.inf
        return numbers.between(threshold, low, values[above] if above < len(values) else np.inf)

    def outcome(self, split: Split, branch: int) -> Text:
        """A branch by itself: sunny, ≠ sunny or ≤ 77.5."""
        if split.threshold is not None:
            return f"{'≤>'[branch]} {self.threshold(split.attribute, split.threshold)}"
        if split.category is None:
            return self.category(split.attribute, branch)
        value = self.category(split.attribute, split.category)
        return join(["≠", value], "space") if branch else value

    def branch(self, index: int) -> Text:
        node = self._model.tree.nodes[index]
        return "" if node.parent is None else self.outcome(self._split_above(index), node.branch)

    def question(self, split: Split) -> Text:
        """A split by itself: outlook, outlook = sunny or humidity ≤ 77.5."""
        if split.is_multiway:
            return self.attribute(split.attribute)
        return self.condition(split.attribute, Condition().narrowed(split, 0))

    def test(self, index: int) -> Text:
        """The last test on the way to a node: outlook = sunny."""
        split, branch = self._split_above(index), self._model.tree.nodes[index].branch
        return self.condition(split.attribute, Condition().narrowed(split, branch))

    def condition(self, attribute: int, condition: Condition) -> Text:
        name = self.attribute(attribute)
        if condition.equals is not None:
            return join([name, "=", self.category(attribute, condition.equals)], "space")
        if condition.excluded:
            values = (self.category(attribute, code) for code in condition.excluded)
            return join((join([name, "≠", value], "space") for value in values), "all")
        above, at_most = (
            self.threshold(attribute, t) for t in (condition.above, condition.at_most)
        )
        if condition.above == -np.inf:
            return join([name, "≤", at_most], "space")
        if condition.at_most == np.inf:
            return join([name, ">", above], "space")
        return join([above, "<", name, "≤", at_most], "space")

    def premise(self, index: int) -> Text:
        """All that a row satisfies at a node."""
        parts = (self.condition(*entry) for entry in self._model.conditions[index].items())
        return join(parts, "all") if index else tr("any row")

    def crumbs(self, index: int) -> Text:
        nearest = [i for i in islice(self._model.tree.upwards(index), _MOST_CRUMBS) if i]
        skipped = "…" if self._model.tree.nodes[index].depth > _MOST_CRUMBS else ""
        return join([tr("root"), skipped, *map(self.test, reversed(nearest))], "path")

    def quoted_outcomes(self, split: Split, branches: list[int]) -> Text:
        return first_few((quoted(self.outcome(split, branch)) for branch in branches), 4)

    def _split_above(self, index: int) -> Split:
        parent = self._model.tree.nodes[index].parent
        split = None if parent is None else self._model.tree.nodes[parent].split
        assert split is not None
        return split
