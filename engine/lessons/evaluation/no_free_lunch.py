"""The `no-free-lunch` lesson: why rows alone never settle what to predict."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...algorithms.hypotheses import target_weights, two_curves
from ...content.gestures import Action, Edit
from ...content.latex import added, fraction
from ...content.step import CodeLine, Equation, Formula, Step, lit
from ...data.dataset import Dataset
from ...data.source import Progress
from ...messages import Text, tr
from ..lesson import Example
from ..readings import covered_in
from ..scripted import Scene, ScriptedLesson
from . import no_free_lunch_figures as figures
from .no_free_lunch_model import (
    MOST_ROWS_WORKED,
    SEEN,
    TARGETS,
    LunchSettings,
    Moment,
    Space,
    search_space,
)
from .no_free_lunch_quiz import QUIZ


def _start(moment: Moment) -> Step:
    model = moment.model
    first, *others = (f"({count} + 1)" for count in model.value_counts)
    factors = [first, *(rf"\cdot {factor}" for factor in others)]
    return moment.tell(
        tr("Learning is a search"),
        [
            tr(
                "Which rows are “{label}”? Allow only rules that name one value for each "
                "attribute (that is, each feature), or * for “any”. Add one more, ∅, which says "
                "that no row is. That is the hypothesis space, and learning is looking through it "
                "for rules that fit the rows.",
                label=moment.names.label(model.positive),
            )
        ],
        Formula.of(
            tr("The size of the space"),
            Equation.of("|H|", (*factors, r"+\,1"), moment.answer(len(model.hypotheses))),
            result=True,
        ),
    )


def _row(moment: Moment) -> Step:
    model, row = moment.model, int(moment.model.rows[moment.done - 1])
    before, after = int((model.lifetimes >= moment.done - 1).sum()), len(moment.alive)
    label = moment.names.label(int(model.data.labels[row]))
    return moment.tell(
        tr("Check them against row {row}", row=str(row + 1)),
        [
            tr(
                "This row is “{label}”, so every hypothesis that does not cover it is ruled out.",
                label=label,
            )
            if model.data.labels[row] == model.positive
            else tr(
                "This row is “{label}”, so every hypothesis that covers it is ruled out.",
                label=label,
            ),
            tr("A hypothesis covers a row if each of its entries is * or the row's own value.")
            if moment.done == 1
            else "",
            tr("Here that removes none.") if before == after else "",
        ],
        Formula.of(
            tr("Those that still fit"),
            Equation.of("n", f"{before} - {before - after}", moment.answer(after)),
            result=True,
        ),
        rows=lit(np.array([row]), tr("This row")),
    )


def _version(moment: Moment) -> Step:
    count = len(moment.alive)
    outcome = {
        0: tr(
            "Here it is empty. No single rule of this kind fits every row: the space was too "
            "small to hold the truth, or some rows are wrong."
        ),
        1: tr(
            "Here one is left, but only because we allowed so few kinds of rule. That choice is a "
            "bias too."
        ),
    }.get(
        count,
        tr(
            "Here it has {n}. They agree on every row that we have, and differ on some that we "
            "have not. The rows cannot choose among them; only a preference can, such as for the "
            "most general.",
            n=count,
        ),
    )
    return moment.tell(
        tr("The version space"),
        [tr("The hypotheses that fit all the rows are the version space."), outcome],
        told_by=("left",),
    )


def _bias(moment: Moment) -> Step:
    x = moment.settings.x
    smooth, wavy = (float(y[0]) for y in two_curves(figures.POINTS, np.array([x]), figures.BENDS))
    return moment.tell(
        tr("Every learner has a preference"),
        [
            tr(
                "Both curves fit these five points perfectly, yet they differ in between. Most of "
                "us prefer the smoother A, by Occam's razor. That preference is an inductive "
                "bias: it comes from us, and not from the points. Is it right? If the truth were "
                "B, then B would win."
            )
        ],
        Formula.of(
            tr("At the line"),
            Equation.of("A(x)", "4 - (x - 3)^2/2", moment.show(smooth)),
            Equation.of(
                "B(x)", ("A(x)", rf"+\,{figures.BENDS}\,\mathrm{{sin}}(2\pi x)"), moment.show(wavy)
            ),
        ),
    )


def _targets(moment: Moment) -> Step:
    return moment.tell(
        tr("A world small enough to list"),
        [
            tr(
                "There are six inputs, and we have seen the labels of three. Each unseen one may "
                "be 0 or 1, so eight target functions fit what we know. Learner a copies the "
                "nearest label that it has seen. Learner b is you."
            ),
            tr("Click your answers, and try to beat learner a."),
        ],
        Formula.of(tr("The possible truths"), Equation.of("n", "2^3", str(len(TARGETS)))),
        told_by=("targets",),
    )


def _total(moment: Moment) -> Step:
    sums = (
        Equation.of(
            rf"\sum_f\,E_{name}",
            added([fraction(str(round(3 * e)), "3") for e in errors]),
            moment.answer(errors.sum()),
        )
        for name, errors in zip("ab", moment.errors, strict=True)
    )
    return moment.tell(
        tr("No free lunch"),
        [
            tr(
                "Score each learner on the unseen inputs, against every target. The totals are "
                "equal, whatever you answer. Swap the order of the sums to see why: at each "
                "input, half of the targets say 0 and half say 1, so any answer h(x) is wrong for "
                "exactly half."
            )
        ],
        Formula.of(tr("Total error off the training set"), *sums, result=True),
        Formula.of(
            tr("For any learner"),
            Equation.of(
                r"\sum_f\,E",
                r"\sum_f\,\sum_x\,P(x)\,[h(x)\neq f(x)]",
                r"\sum_x\,P(x)\,\sum_f\,[h(x)\neq f(x)]",
                rf"\sum_x\,P(x)\cdot {len(TARGETS)}/2",
                str(len(TARGETS) // 2),
            ),
        ),
    )


def _weights(moment: Moment) -> Step:
    s = moment.settings.smoothness
    weights, (a, b) = target_weights(TARGETS, SEEN[-1], s), moment.expected(s)
    sums = (
        Equation.of(
            f"E_{name}",
            r"\sum_f\,P(f)\,E",
            added([moment.show(term) for term in weights * errors if term] or ["0"]),
            moment.answer(weights @ errors),
        )
        for name, errors in zip("ab", moment.errors, strict=True)
    )
    outcome = (
        tr("Here the two tie.")
        if abs(a - b) < 1e-9
        else tr("Here learner a wins.")
        if a < b
        else tr("Here you win.")
    )
    return moment.tell(
        tr("But the world is not uniform"),
        [
            tr(
                "The theorem gave every target the same weight. Suppose instead that each label "
                "repeats the one before it with chance s. Above ½, smooth targets are likelier, "
                "which suits copying. Below ½, they are rarer."
            ),
            outcome,
        ],
        Formula.of(tr("Expected error"), *sums, result=True),
        actions=[
            Action(f"s = {value:g}", Edit({"smoothness": value}))
            for value in (0.2, 0.5, 0.8)
            if value != s
        ],
    )


def _done(moment: Moment) -> Step:
    return moment.tell(
        tr("What the theorem does and does not say"),
        [
            tr(
                "It counts only inputs outside the training set, and takes all targets as equally "
                "likely. Real problems are not like that, so some learners do beat others. But "
                "they win because their inductive bias suits the problem. “Which learner is "
                "best?” has no answer until you say at what."
            )
        ],
    )


_SCENES: dict[str, Scene[Moment]] = {
    "start": Scene(_start, figures.space, 0),
    "row": Scene(_row, figures.space, 1, tr("rows")),
    "version": Scene(_version, figures.space, 1),
    "bias": Scene(_bias, figures.curves, 2, tr("preference")),
    "targets": Scene(_targets, figures.targets, 3),
    "total": Scene(_total, figures.targets, 3, tr("theorem")),
    "weights": Scene(_weights, figures.weights, 3),
    "done": Scene(_done, figures.weights, 3, tr("done")),
}
_EXAMPLES = {
    "watermelon_1": Example(
        "watermelon_1",
        tr(
            "Zhou counts three values for each attribute, which gives 65. Early printings have 3, "
            "2 and 2, which gives 37."
        ),
        {"values": [3, 3, 3]},
    ),
    "weather_nominal": Example("weather_nominal", tr("No single rule fits these rows.")),
}


class NoFreeLunchLesson(ScriptedLesson[LunchSettings, Space, Moment]):
    id = "no-free-lunch"
    chapter = tr("Evaluation")
    title = tr("No free lunch")
    question = tr("Why can no learner be the best at everything?")
    keywords = tr("NFL, Occam's razor")
    readings = covered_in(zhou="1.3 1.4")
    settings = LunchSettings
    examples = _EXAMPLES
    moment_type = Moment
    scenes = _SCENES
    pseudocode = (
        CodeLine(0, tr("list every hypothesis")),
        CodeLine(0, tr("drop those that a row contradicts")),
        CodeLine(0, tr("choose among the rest by a preference")),
        CodeLine(0, tr("score that choice against every possible truth")),
    )
    picture = ("watermelon_1", "bias", "curves")
    key_steps = "start|version|bias|total|done"
    quiz = QUIZ

    def fit(self, dataset: Dataset, settings: LunchSettings, progress: Progress) -> Space:
        return search_space(dataset, settings)

    def parts(self, model: Space) -> Mapping[str, Sequence[object]]:
        """Rows are worked until no hypothesis is left."""
        return {
            "row": range(1, min(len(model.rows), model.lifetimes.max() + 1, MOST_ROWS_WORKED) + 1)
        }

    def notes(self, model: Space, settings: LunchSettings) -> tuple[Text, ...]:
        return model.notes

    def result(self, model: Space, settings: LunchSettings) -> dict[str, Any]:
        moment = self.at(model, settings, "done")
        return {
            "hypotheses": len(model.hypotheses),
            "left": [int((model.lifetimes > done).sum()) for done in range(len(model.rows))],
            "version_space": list(map(model.named, moment.alive.tolist())),
            "total_errors": moment.errors.sum(axis=1).tolist(),
            "expected_errors": moment.expected(settings.smoothness).tolist(),
        }
