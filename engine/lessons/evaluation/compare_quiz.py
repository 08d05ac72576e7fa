"""The comparison lesson's questions."""

from collections.abc import Iterator

import numpy as np

from ...algorithms.ties import is_best
from ...content.figures import TableFigure, TableRow
from ...content.question import Option, Question, choice, number, worked
from ...messages import join, tr
from ..quiz import Ask, Quiz
from .compare_model import Moment
from .verdicts import verdict_question


def _mean(moment: Moment) -> Iterator[Question]:
    entrant = moment.met[-1]
    yield number(
        "mean",
        tr("What is the cross-validated error of {name}?", name=entrant.title),
        tr("Average the folds' errors."),
        worked(float(entrant.errors.mean()), np.mean, entrant.errors),
        tr("The folds' errors are {errors}.", errors=join(map(moment.show, entrant.errors))),
        total=float(entrant.errors.sum()),
    )


def _best(moment: Moment) -> Iterator[Question]:
    met = moment.met
    fair, own = np.array([(each.errors.mean(), each.own_error) for each in met]).T
    rows = (
        TableRow((e.title, moment.show(e.own_error), moment.show(e.errors.mean()))) for e in met
    )
    yield choice(
        "best",
        tr("Which learner should we expect to do best on new rows?"),
        tr("Only rows that a learner never saw are a fair test."),
        (
            Option(e.name, e.title, "training_error" * bool(flatters))
            for e, flatters in zip(met, is_best(-own), strict=True)
        ),
        (e.name for e, wins in zip(met, is_best(-fair), strict=True) if wins),
        TableFigure.of("scores", tr("Error rate"), ("", tr("training"), tr("test")), rows),
    )


def _verdict(moment: Moment) -> Iterator[Question]:
    name = tr("Paired t test") if len(moment.met) == 2 else tr("Friedman's test")
    return verdict_question(moment, moment.model.test, name, tr("the algorithms are equally good"))


QUIZ = Quiz(
    {
        "learner/.*": Ask(_mean, before=True),
        "scores": Ask(_best, ("errors/mean *", "errors/spread *")),
        "test": Ask(_verdict, before=True),
    },
    r"(learner/.*|test)#.*",
)
