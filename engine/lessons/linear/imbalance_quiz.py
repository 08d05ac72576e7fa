"""The imbalance lesson's questions."""

from collections.abc import Iterator

import numpy as np

from ...content.question import Question, number, worked
from ...messages import Text, tr
from ..common_questions import precision_and_recall
from ..names import DataNames
from ..quiz import Ask, Quiz
from .imbalance_model import Moment


def _sizes(moment: Moment) -> Text:
    rare, common = moment.model.counts
    return tr(
        "Of the training rows, {rare} are positive and {common} are negative.",
        rare=rare,
        common=common,
    )


def _accuracy(moment: Moment) -> Iterator[Question]:
    rare, common = moment.model.counts
    yield number(
        "accuracy",
        tr("What is the training accuracy of calling every row negative?"),
        tr("It is right about every negative row, and about no other."),
        common / (rare + common),
        _sizes(moment),
        complement=rare / (rare + common),
    )


def _plain(moment: Moment) -> Iterator[Question]:
    c = moment.confusion("plain")
    return precision_and_recall(
        c, tr("With no remedy"), f"TP = {c.tp:,}, FN = {c.fn:,}, FP = {c.fp:,}, TN = {c.tn:,}"
    )


def _rescale(moment: Moment) -> Iterator[Question]:
    rare, common = moment.model.counts
    yield number(
        "threshold",
        tr("After rescaling, above what probability is a row called positive?"),
        tr("Call it positive when p/(1 − p) is above m⁺/m⁻. Solve that for p."),
        worked(rare / (rare + common), lambda odds: odds / (1 + odds), rare / common),
        _sizes(moment),
        odds=rare / common,
    )


def _point(moment: Moment) -> Iterator[Question]:
    model, made, place = moment.model, moment.model.synthesis, int(moment.part) - 1
    ends, share = (
        model.two.values[:, [made.seeds[place], made.partners[place]]],
        float(made.shares[place]),
    )
    known = [
        a
        for a, column in enumerate(model.features)
        if column.is_numeric and not np.isnan(ends[a]).any()
    ]
    for attribute in known[:1]:
        seed, partner = ends[attribute].tolist()
        yield number(
            "point",
            tr(
                "What is “{name}” for SMOTE's point {n}?",
                name=DataNames(model).attribute(attribute),
                n=moment.part,
            ),
            tr("Start at the rare row, and add u times the way to its neighbour."),
            worked(
                float(made.data.values[attribute, model.dataset.row_count + place]),
                lambda a, b: a + share * (b - a),
                seed,
                partner,
            ),
            tr(
                "The rare row has {seed}, and its neighbour {partner}. The random share is u = "
                "{share}.",
                seed=moment.show(seed),
                partner=moment.show(partner),
                share=f"{share:g}",
            ),
        )


QUIZ = Quiz(
    {
        "start": Ask(_accuracy),
        "plain": Ask(_plain, ("recalls/*",)),
        "rescale": Ask(_rescale, ("scores/threshold",)),
        r"point/\d+": Ask(_point, ("regions/newest", "regions/made")),
    },
    r"(?!point/[2-9]).*",
)
