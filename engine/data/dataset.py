"""An immutable table whose columns each have a kind and a role."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..messages import LANGUAGES, Name, Text, UserError, first_few, quoted, say, tr, trn

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
Strings: TypeAlias = NDArray[Any]  # of StringDType
ArrayT = TypeVar("ArrayT", bound=np.ndarray[Any, Any])

MISSING = -1
POSITIVE_LABELS = ("1", "+1", "+", "yes", "true", "p", "是")
# As many as there are pairs of a colour and a marker shape.
MOST_CLASSES = 64


class Kind(StrEnum):
    NUMERIC = "numeric"
    CATEGORICAL = "categorical"

    @property
    def label(self) -> Text:
        return tr("numbers") if self is Kind.NUMERIC else tr("categories")


class Role(StrEnum):
    FEATURE = "feature"
    TARGET = "target"
    IGNORED = "ignored"

    @property
    def label(self) -> Text:
        return {"feature": tr("feature"), "target": tr("target"), "ignored": tr("set aside")}[self]


def read_only(array: ArrayT) -> ArrayT:
    """Frozen dataclasses do not freeze the arrays that they hold."""
    array.flags.writeable = False
    return array


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Strings  # as written, and empty where missing
    numbers: Floats | None  # None unless the cells can be read as numbers; NaN where missing
    kind: Kind
    role: Role = Role.FEATURE
    identifier: bool = False
    known_levels: tuple[str, ...] = ()  # keeps the categories' order through an edit
    # By row, where a label has been made wrong on purpose.
    true_labels: Mapping[int, str] = field(default_factory=dict)

    @property
    def is_numeric(self) -> bool:
        return self.kind is Kind.NUMERIC

    @property
    def levels(self) -> tuple[str, ...]:
        """The categories: numbers in rising order, words in order of first appearance."""
        return self._categories[0]

    @property
    def codes(self) -> Ints:
        """Each row's place in `levels`, or MISSING."""
        return self._categories[1]

    @cached_property
    def values(self) -> Floats:
        """What an algorithm sees: numbers or category codes, and NaN where missing."""
        if self.is_numeric and self.numbers is not None:
            return self.numbers
        return read_only(np.where(self.codes == MISSING, np.nan, self.codes))

    @cached_property
    def missing_count(self) -> int:
        return int(np.isnan(self.values).sum())

    @cached_property
    def _categories(self) -> tuple[tuple[str, ...], Ints]:
        cells: list[str] = self.cells.tolist()
        # 1 and 1.0 are one category.
        keys: list[float | str] = list(cells)
        if self.numbers is not None:
            pairs = zip(self.numbers.tolist(), cells, strict=True)
            keys = [number if number == number else cell for number, cell in pairs]
        spelling: dict[float | str, str] = {}
        for key, cell in zip(keys, cells, strict=True):
            if cell:
                spelling.setdefault(key, cell)
        if self.known_levels:
            rank = {level: place for place, level in enumerate(self.known_levels)}
            spelling = dict(sorted(spelling.items(), key=lambda item: rank.get(item[1], len(rank))))
        order = sorted(spelling, key=lambda key: np.inf if isinstance(key, str) else key)
        if self.role is Role.TARGET and len(order) == 2:
            # Books write [9 yes, 5 no], and "yes" should have one colour in every table.
            order.sort(key=lambda key: spelling[key].casefold() not in POSITIVE_LABELS)
        code = {key: place for place, key in enumerate(order)}
        codes = np.array([code.get(key, MISSING) for key in keys], dtype=np.intp)
        return tuple(spelling[key] for key in order), read_only(codes)

    def as_role(self, role: Role) -> Column:
        """The column in a new role, with the kind that the role calls for."""
        if role is self.role:
            return self
        kind = self.kind
        if self.identifier:
            kind = Kind.CATEGORICAL
        elif self.numbers is not None and Role.TARGET in (role, self.role):
            coded = role is Role.TARGET and _numbers_are_classes(self.numbers)
            kind = Kind.CATEGORICAL if coded else Kind.NUMERIC
        return replace(self, role=role, kind=kind)


def _numbers_are_classes(numbers: Floats) -> bool:
    known = numbers[~np.isnan(numbers)]
    distinct = np.unique(known)
    repeats = len(distinct) <= len(known) / 2
    whole_and_few = len(distinct) <= 10 and bool(np.all(distinct == np.round(distinct)))
    return len(distinct) <= MOST_CLASSES and (repeats or whole_and_few)


@dataclass(frozen=True)
class Recipe:
    """How a table is generated. The same recipe always gives the same table."""

    shape: str
    size: int = 120
    noise: float = 0.2
    wrong_labels: float = 0.0
    separation: float = 1.5
    positive_share: float = 0.5
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Dataset:
    title: Text
    columns: tuple[Column, ...]
    reading_notes: tuple[Text, ...] = ()
    # original name -> language -> display name; only built-in tables have any
    translations: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    recipe: Recipe | None = None

    @property
    def row_count(self) -> int:
        return len(self.columns[0].cells)

    @property
    def size(self) -> Text:
        return trn(
            "{n} row, {columns} columns",
            "{n} rows, {columns} columns",
            self.row_count,
            columns=len(self.columns),
        )

    @property
    def features(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.role is Role.FEATURE)

    @property
    def target(self) -> Column | None:
        return next((column for column in self.columns if column.role is Role.TARGET), None)

    @property
    def set_aside(self) -> tuple[Column, ...]:
        """The identifiers that are not in use."""
        return tuple(c for c in self.columns if c.identifier and c.role is Role.IGNORED)

    @cached_property
    def class_counts(self) -> dict[str, int]:
        target = self.target
        if target is None or target.is_numeric:
            return {}
        counts = np.bincount(target.codes[target.codes != MISSING], minlength=len(target.levels))
        return dict(zip(target.levels, counts.tolist(), strict=True))

    @property
    def notes(self) -> tuple[Text, ...]:
        if not self.set_aside:
            return self.reading_notes
        identifiers = trn(
            "{names} only names the rows, so it is set aside.",
            "{names} only name the rows, so they are set aside.",
            len(self.set_aside),
            names=first_few(quoted(self.display(column.name)) for column in self.set_aside),
        )
        return (identifiers, *self.reading_notes)

    def display(self, original: str) -> Text:
        """A column's or category's name for showing. Settings and JSON keep the original."""
        translations = self.translations.get(original)
        return Name(original, translations) if translations else original

    def spellings(self, original: str) -> set[str]:
        """Every way to type a name: in either language, whatever the letter case."""
        return {say(self.display(original), language).casefold() for language in LANGUAGES}

    def column(self, name: str) -> Column:
        typed = name.strip().casefold()
        exact = (column for column in self.columns if column.name == name)
        alike = (column for column in self.columns if typed in self.spellings(column.name))
        if found := next(exact, None) or next(alike, None):
            return found
        raise UserError(
            tr(
                "There is no column “{name}”. The columns are {names}.",
                name=name,
                names=first_few((quoted(column.name) for column in self.columns), 12),
            )
        )

    def with_role(self, name: str, role: Role) -> Dataset:
        """A table has one target, so naming a new one makes the old one a feature."""
        chosen = self.column(name)

        def recast(column: Column) -> Column:
            if column is chosen:
                return column.as_role(role)
            if role is Role.TARGET and column.role is Role.TARGET:
                return column.as_role(Role.IGNORED if column.identifier else Role.FEATURE)
            return column

        return replace(self, columns=tuple(map(recast, self.columns)))

    def flipped(self, row: int) -> Dataset:
        """With one row moved to the next class, and marked as wrongly labelled."""
        target = self.target
        if target is None or len(self.class_counts) < 2 or target.codes[row] == MISSING:
            raise UserError(tr("Row {row} has no class to flip.", row=str(row + 1)))
        code = (target.codes[row] + 1) % len(target.levels)
        like = int(np.argmax(target.codes == code))
        source = np.where(np.arange(self.row_count) == row, like, np.arange(self.row_count))
        numbers = None if target.numbers is None else read_only(target.numbers[source])
        truths = {row: target.levels[target.codes[row]], **target.true_labels}
        if truths[row] == target.levels[code]:
            del truths[row]
        changed = replace(
            target,
            cells=read_only(target.cells[source]),
            numbers=numbers,
            known_levels=target.levels,
            true_labels=truths,
        )
        return replace(self, columns=tuple(changed if c is target else c for c in self.columns))

    def with_kind(self, name: str, kind: Kind) -> Dataset:
        chosen = self.column(name)
        if kind is Kind.NUMERIC and chosen.numbers is None:
            raise UserError(tr("“{name}” holds words, so it cannot be numeric.", name=name))
        changed = replace(chosen, kind=kind)
        return replace(self, columns=tuple(changed if c is chosen else c for c in self.columns))
