"""One sheet: a lesson's own questions about one table, and the steps that answer them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from typing import Any

import numpy as np

from ..content.figures import Figure, TableFigure, TableRow
from ..content.gestures import Edit
from ..content.question import Question
from ..document import Document, Solution
from ..lessons.catalogue import LESSONS
from ..lessons.lesson import Lesson
from ..lessons.quiz import Brief
from ..lessons.settings import Choice, Flag
from ..messages import Text, UserError, join, say, sentences, tr
from ..practice.marking import is_tied, right_answer
from ..render.as_tables import dataset_as_table

MOST_VARIANTS, MOST_SEED = 200, 2**32 - 1
MOST_ROWS, MOST_COLUMNS = 60, 12
_MOST_QUESTIONS, _MOST_STEPS_SEARCHED, _MOST_STEPS_WORKED = 20, 2_000, 120
_MOST_TRIES = 20_000


@dataclass(frozen=True, eq=False)
class Item:
    index: int  # of its step
    name: str  # step-key#question-name
    question: Question


@dataclass(frozen=True, eq=False)
class Sheet:
    solution: Solution
    number: int = 1
    seed: int | None = None  # None for a sheet of the user's own lesson

    @property
    def lesson(self) -> Lesson[Any, Any]:
        return self.solution.document.lesson

    @cached_property
    def _indices(self) -> list[int]:
        """Of a very long lesson, the beginning and the end."""
        count = len(self.solution.outline)
        return sorted({*range(count)[:_MOST_STEPS_SEARCHED], *range(count)[-20:]})

    @cached_property
    def items(self) -> list[Item]:
        def found() -> Iterator[Item]:
            for index in self._indices:
                here = self.solution.at(index)
                for question in here.questions(on_paper=True):
                    name = f"{here.key}#{question.name}"
                    if re.fullmatch(self.lesson.quiz.on_paper, name, re.DOTALL):
                        yield Item(index, name, question)

        return list(islice(found(), _MOST_QUESTIONS))

    @property
    def worked_steps(self) -> list[int]:
        exercise, asked = self.lesson.quiz.exercise, {item.index for item in self.items}
        pattern, outline = exercise.also_worked if exercise else "", self.solution.outline
        others = (i for i in self._indices if re.fullmatch(pattern, outline.key(i), re.DOTALL))
        return sorted({*asked, *islice(others, _MOST_STEPS_WORKED)})

    @cached_property
    def _brief(self) -> Brief:
        if (exercise := self.lesson.quiz.exercise) is None:
            # Each question then states what it builds on.
            return Brief("", shows_table=self.solution.document.dataset.row_count <= 20)
        return exercise.brief(self.solution.at(len(self.solution.outline) - 1).moment())

    def given(self, item: Item) -> tuple[Text | TableFigure, ...]:
        """With a brief, the student carries each result on to the next question."""
        return () if self.lesson.quiz.exercise else item.question.given

    @property
    def title(self) -> Text:
        return (
            tr("Sheet {n}", n=self.number)
            if self.seed is not None
            else self.solution.document.dataset.title
        )

    @property
    def needs_table_file(self) -> bool:
        dataset = self.solution.document.dataset
        return self._brief.shows_table and (
            dataset.row_count > MOST_ROWS or len(dataset.features) > MOST_COLUMNS
        )

    @property
    def statement(self) -> Text:
        return sentences(
            self._brief.text,
            self._unusual_settings() if self.seed is None and self.lesson.quiz.exercise else "",
            tr("The table is too large to print, and comes as table.csv.")
            if self.needs_table_file
            else "",
            tr("Keep four decimals or more as you work."),
        )

    @property
    def exhibits(self) -> list[Figure]:
        brief, dataset = self._brief, self.solution.document.dataset
        table = (
            replace(dataset_as_table(dataset, beside=brief.beside), title="")
            if brief.shows_table and not self.needs_table_file
            else None
        )
        return [*([_sideways(table)] if table else []), *brief.figures]

    def _unusual_settings(self) -> Text:
        settings = self.solution.document.settings
        usual, parts = (
            self.lesson.settings().adapted(self.solution.document.dataset).to_json(),
            list[Text](),
        )
        for (name, spec), value in zip(
            settings.specs().items(), settings.to_json().values(), strict=True
        ):
            applies = (
                spec.only_when is None or settings.value(spec.only_when[0]) in spec.only_when[1]
            )
            if (
                applies
                and spec.in_form
                and not spec.view_only
                and value != usual[name]
                and value is not None
            ):
                parts.append(
                    join(
                        [spec.label, _setting_text(spec.kind, value, self.solution.document)],
                        "colon",
                    )
                )
        return tr("Settings: {settings}.", settings=join(parts, "dot")) if parts else ""


def _sideways(table: TableFigure) -> TableFigure:
    """A short, narrow table with a line for each column, as books print one."""
    if (
        len(table.rows) > 12
        or len(table.headers) > 4
        or any(not isinstance(c, str) or len(c) > 6 for row in table.rows for c in row.cells[:-1])
    ):
        return table
    numbers, *lines = zip(table.headers, *(row.cells for row in table.rows), strict=True)
    return TableFigure.of(table.key, table.title, numbers, map(TableRow, lines))


def _setting_text(kind: object, value: Any, document: Document) -> Text:
    if isinstance(kind, Choice):
        return kind.options[value]
    if isinstance(kind, Flag):
        return tr("Yes") if value else tr("No")
    if isinstance(value, dict):
        return join(
            (_setting_text(None, each, document) for each in value.values() if each is not None),
            "space",
        )
    if isinstance(value, list):
        return join((_setting_text(None, each, document) for each in value), "comma")
    return document.dataset.display(str(value))


def with_exercises() -> list[Lesson[Any, Any]]:
    return [lesson for lesson in LESSONS if lesson.quiz.exercise]


def invented_sheets(
    lesson: Lesson[Any, Any],
    count: int,
    seed: int,
    progress: Callable[[float], None] = lambda _: None,
) -> list[Sheet]:
    """A sheet depends only on the seed and on those before it, so asking for more changes none."""
    if lesson.quiz.exercise is None:
        raise UserError(
            tr(
                "This lesson has no variants, but can make one sheet from an example or a table. "
                "These have them: {names}.",
                names=join(each.id for each in with_exercises()),
            )
        )
    for what, value, low, high in (
        (tr("The number of variants"), count, 1, MOST_VARIANTS),
        (tr("The seed"), seed, 0, MOST_SEED),
    ):
        if not low <= value <= high:
            raise UserError(
                tr("{what} must be from {low} to {high}.", what=what, low=str(low), high=str(high))
            )
    sheets, seen = list[Sheet](), set[str]()
    for number in range(1, count + 1):
        for solution in _fair_problems(
            lesson, np.random.RandomState([seed, number]), partial(progress, (number - 1) / count)
        ):
            sheet = Sheet(solution, number, seed)
            # Two sheets with the same answers could be copied, however their tables differ.
            answers = say(join(right_answer(item.question) for item in sheet.items), "en")
            if answers not in seen and not any(is_tied(item.question) for item in sheet.items):
                seen.add(answers)
                sheets.append(sheet)
                break
        else:
            raise UserError(
                tr("Only {n} different variants could be found. Ask for fewer.", n=len(sheets))
            )
    return sheets


def _fair_problems(
    lesson: Lesson[Any, Any], random: np.random.RandomState, check: Callable[[], None]
) -> Iterator[Solution]:
    exercise = lesson.quiz.exercise
    assert exercise is not None
    for _ in range(_MOST_TRIES):
        check()
        dataset, settings = exercise.invent(random)
        try:
            solution = Solution.of(Document.from_table(lesson, dataset).edited(Edit(settings)))
        except UserError:  # such as a draw with one class
            continue
        if exercise.is_fair(solution.at(len(solution.outline) - 1).moment()):
            yield solution
