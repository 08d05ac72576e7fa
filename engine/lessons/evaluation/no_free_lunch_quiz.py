"""The no-free-lunch lesson's questions."""

from collections.abc import Iterator
from dataclasses import replace
from math import prod

from ...content.figures import Pane, TableFigure
from ...content.question import Option, Question, choice, number
from ...messages import join, tr
from ..quiz import Ask, Quiz
from .no_free_lunch_figures import space
from .no_free_lunch_model import Moment

_MOST_CHECKED_BY_EYE = 70


def _size(moment: Moment) -> Iterator[Question]:
    counts, size = list(moment.model.value_counts), len(moment.model.hypotheses)
    yield number(
        "size",
        tr("How many hypotheses are there?"),
        tr("Multiply the choices for each attribute, and remember * and ∅."),
        size,
        tr(
            "A hypothesis names one value for each attribute, or * for “any”. One more, ∅, says "
            "that no row is positive. The attributes have {counts} values.",
            counts=join(map(str, counts)),
        ),
        no_empty=size - 1,
        no_wildcard=prod(counts) + 1,
    )


def _blank_space(moment: Moment, _: Question) -> tuple[Pane, ...]:
    dots, table = space(moment)
    assert isinstance(table.figure, TableFigure)
    some = replace(
        table.figure, title=tr("Some of the hypotheses"), rows=table.figure.rows[:5], omitted=0
    )
    return dots, replace(table, figure=some)


def _left(moment: Moment) -> Iterator[Question]:
    model = moment.model
    row, before = int(model.rows[moment.done - 1]), int((model.lifetimes >= moment.done - 1).sum())
    if 1 < before <= _MOST_CHECKED_BY_EYE:
        yield number(
            "left",
            tr("How many hypotheses are left after row {row}?", row=str(row + 1)),
            tr("A hypothesis must cover every positive row, and no negative one."),
            len(moment.alive),
            tr("This row is “{label}”.", label=moment.names.label(int(model.data.labels[row]))),
        )


def _total(moment: Moment) -> Iterator[Question]:
    a, b = moment.errors.sum(axis=1).round(9)
    yield choice(
        "winner",
        tr(
            "Summed over every possible target, which of two learners makes fewer errors on "
            "unseen inputs?"
        ),
        tr("Take one unseen input. How many of the targets say 0 there, and how many say 1?"),
        (
            Option("a", tr("Learner a, which copies the nearest label"), "free_lunch"),
            Option("b", tr("Learner b, which guesses"), "free_lunch"),
            Option("neither", tr("Neither")),
        ),
        ["neither" if a == b else "a" if a < b else "b"],
    )


QUIZ = Quiz(
    {
        "start": Ask(_size, ("space/*",), draw=_blank_space),
        r"row/\d+": Ask(_left, before=True),
        "total": Ask(_total, before=True),
    },
    ".*",
)
