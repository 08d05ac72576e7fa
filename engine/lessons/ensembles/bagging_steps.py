"""The steps of the bagging lesson."""

from collections.abc import Callable
from dataclasses import replace
from math import exp

import numpy as np

from ...algorithms.regression_tree import RegressionTree
from ...content.figures import TableFigure, TableRow
from ...content.gestures import Action, Edit
from ...content.latex import fraction
from ...content.numbers import percent
from ...content.step import ROUNDING_ALLOWANCE, CodeLine, Equation, Formula, Question, RowSet, Step
from ...messages import Text, first_few, join, sentences, tr, trn
from ..names import row_numbers
from .bagging_model import LEARNER_TITLES, MOST_ROWS_COMPARED, Moment
from .members import describe

PSEUDOCODE = (
    CodeLine(0, tr("for each member t:")),
    CodeLine(1, tr("draw m of the m rows at random, with repeats")),
    CodeLine(1, tr("fit the learner to that sample")),
    CodeLine(0, tr("to predict, let them vote, or average them")),
    CodeLine(0, tr("judge each row by the members that left it out")),
)
_MOST_LISTED = 20


def _step(
    moment: Moment,
    title: Text,
    narration: Text,
    *working: Formula | TableFigure,
    rows: RowSet | None = None,
) -> Step:
    return Step(
        key=moment.key,
        where=tr("member {n} of {total}", n=moment.turn, total=moment.model.size)
        if moment.turn
        else LEARNER_TITLES[moment.settings.learner],
        title=title,
        narration=narration,
        working=working,
        rows=rows,
        code_line={"start": 0, "sample": 1, "model": 2, "vote": 3}.get(moment.stage, 4),
    )


def leaf_output(moment: Moment) -> Callable[[int], Text] | None:
    member = moment.model.trees[moment.member]
    return (
        (lambda node: moment.show(member.outputs[node]))
        if isinstance(member, RegressionTree)
        else None
    )


def start_step(moment: Moment) -> Step:
    size = len(moment.model.training)
    never = (1 - 1 / size) ** size
    chance = Equation.of(
        r"P_{\mathrm{out}}",
        rf"\left(1 - {fraction('1', 'm')}\right)^m",
        rf"\left(1 - {fraction('1', str(size))}\right)^{{{size}}}",
        moment.answer(never),
    )
    narration = sentences(
        tr(
            "A vote needs members that differ, but we have only one table. Bagging, short for "
            "bootstrap aggregating, gives each member its own sample: {n} rows drawn at random, "
            "each put back before the next draw.",
            n=size,
        ),
        tr("Some rows then come up twice or more, and some never."),
    )
    limit = tr(
        "For a large table this tends to 1/e = {out}, so a sample holds about {inside} of the "
        "different rows.",
        out=moment.show(exp(-1)),
        inside=percent(1 - exp(-1)),
    )
    step = _step(
        moment,
        tr("Many samples from one table"),
        narration,
        Formula.of(tr("The chance that a row is never drawn"), chance, result=True),
    )
    question = Question(
        tr("What is the chance that a row is never drawn?"),
        (never,),
        ROUNDING_ALLOWANCE,
        (("drawn", 1 - never),),
    )
    return replace(step, asides=(limit, *moment.model.notes), question=question)


def sample_step(moment: Moment) -> Step:
    model, sample = moment.model, moment.model.bag.samples[moment.member]
    times = np.bincount(sample, minlength=model.dataset.row_count)[model.training]
    rows = (
        TableRow(
            (
                str(count),
                str((times == count).sum()),
                row_numbers(model.training[times == count])
                if len(times) <= 30
                else percent(float(np.mean(times == count))),
            ),
            count == 0,
        )
        for count in np.unique(times).tolist()
    )
    table = TableFigure.of(
        "times", tr("How often each row came up"), (tr("times"), tr("rows"), ""), rows, "rrl"
    )
    out = int((times == 0).sum())
    narration = sentences(
        tr(
            "The sample is rows {rows}.",
            rows=join((str(row + 1) for row in sample.tolist()), "comma"),
        )
        if len(sample) <= _MOST_LISTED
        else tr(
            "We draw {n} rows at random, with repeats; {distinct} different rows come up.",
            n=len(sample),
            distinct=len(times) - out,
        ),
        trn(
            "That leaves out {n} row, which is “out of bag” for this member.",
            "That leaves out {n} rows, which are “out of bag” for this member.",
            out,
        )
        if out
        else tr("This time no row is left out."),
    )
    share = Equation.of(
        r"\mathrm{oob}", fraction(str(out), str(len(times))), moment.show(out / len(times))
    )
    return _step(
        moment,
        tr("Draw sample {n}", n=moment.turn),
        narration,
        table,
        Formula.of(tr("The share left out"), share),
        rows=moment.sample_rows,
    )


def model_step(moment: Moment) -> Step:
    model, bag, member = moment.model, moment.model.bag, moment.member
    fitted: Text = tr("The learner is fitted to this sample alone.")
    asides: list[Text] = []
    if model.trees:
        tree = model.trees[member].tree
        fitted = tr(
            "This sample alone gives this rule: {rule}.",
            rule=describe(tree, moment.names, leaf_output(moment)),
        )
        if (
            moment.for_classes
            and tree.depth <= 1
            and len({tree.nodes[leaf].label for leaf in tree.leaves}) == 1
        ):
            asides.append(
                tr(
                    "Both sides give the same class, by majority or by a tie, so this member "
                    "always gives that answer."
                )
                if tree.depth
                else tr(
                    "Nothing in this sample can be split, so this member always gives one answer."
                )
            )
    sets = (
        (tr("its sample"), bag.samples[member]),
        (tr("out of bag"), np.flatnonzero(bag.out_of_bag[member])),
    )
    losses = [
        (name, bag.losses(bag.answers[member, rows], rows)) for name, rows in sets if len(rows)
    ]
    errors = (
        Equation.of(
            "E",
            fraction(moment.term(each.sum()), str(len(each))),
            moment.show(each.mean()),
            label=name,
        )
        for name, each in losses
    )
    narration = sentences(
        fitted,
        tr("A row that was drawn twice counts twice. The rows left out give it a fair test."),
    )
    formula = Formula.of(
        tr("Its error rate") if moment.for_classes else tr("Its mean squared error"),
        *errors,
        result=True,
    )
    return replace(
        _step(
            moment, tr("Fit member {n}", n=moment.turn), narration, formula, rows=moment.sample_rows
        ),
        asides=tuple(asides),
    )


def _signed_sums(moment: Moment) -> tuple[TableFigure, ...]:
    """For a small table of two classes, as Tan sets it out."""
    model = moment.model
    if not moment.for_classes or model.data.class_count != 2 or len(model.training) > 12:
        return ()
    tally = model.bag.tally(model.bag.answers[: moment.count])[model.training]
    sums = TableRow(tuple(f"{first - second:.0f}" for first, second in tally))
    title = tr(
        "Votes for “{first}” less those for “{second}”, by row",
        first=moment.said(0),
        second=moment.said(1),
    )
    return (
        TableFigure.of(
            "sums", title, (str(row + 1) for row in model.training), [sums], "r" * len(tally)
        ),
    )


def vote_step(moment: Moment) -> Step:
    answers = moment.model.answers[: moment.count, moment.row]
    narration = sentences(
        tr("Every member has one vote, however good it is.")
        if moment.for_classes
        else tr("The ensemble predicts the plain average of its members."),
        moment.verdict(answers),
        tr("Click another point or row to follow it."),
    )
    votes = replace(
        moment.votes(answers, tr("Row {row}, by the T members so far", row=str(moment.row + 1))),
        result=False,
    )
    title = tr("Add it to the vote") if moment.for_classes else tr("Add it to the average")
    return _step(
        moment,
        title,
        narration,
        votes,
        *_signed_sums(moment),
        *moment.out_of_bag_formula(),
        rows=moment.one_row,
    )


def oob_step(moment: Moment) -> Step:
    model = moment.model
    unseen = model.bag.out_of_bag[:, moment.row]
    answers = model.answers[unseen, moment.row]
    idea = tr(
        "Judge each row only by the members that never saw it. That tests the ensemble on unseen "
        "rows, with no row set aside."
    )
    if not unseen.any():
        narration = sentences(
            idea,
            tr(
                "Row {row} is out of bag for no member, so it is not judged. Click another.",
                row=str(moment.row + 1),
            ),
        )
        return _step(
            moment,
            tr("A test that costs nothing"),
            narration,
            *moment.out_of_bag_formula(),
            rows=moment.one_row,
        )
    narration = sentences(
        idea,
        trn(
            "{n} member left out row {row}: {members}.",
            "{n} members left out row {row}: {members}.",
            len(answers),
            row=str(moment.row + 1),
            members=first_few((str(t + 1) for t in np.flatnonzero(unseen)), 12),
        ),
        moment.verdict(answers),
    )
    votes = replace(
        moment.votes(answers, tr("Row {row}, by those members", row=str(moment.row + 1))),
        result=False,
    )
    step = _step(
        moment,
        tr("A test that costs nothing"),
        narration,
        votes,
        *moment.out_of_bag_formula(),
        rows=moment.one_row,
    )
    return replace(
        step,
        asides=(
            tr(
                "Only about a third of the members judge each row, so with few members this error "
                "is too gloomy."
            ),
        ),
    )


def stability_step(moment: Moment) -> Step:
    rivals = moment.model.rivals
    gains = {name: bag.lone_error - bag.out_of_bag_errors[-1] for name, bag in rivals.items()}
    rows = (
        TableRow(
            (
                LEARNER_TITLES[name],
                *map(moment.error, (bag.lone_error, bag.out_of_bag_errors[-1], gains[name])),
            ),
            name == moment.settings.learner,
            Edit({"learner": name}),
        )
        for name, bag in rivals.items()
    )
    table = TableFigure.of(
        "stability",
        tr("Out-of-bag error, on the same samples"),
        (tr("learner"), tr("one member"), tr("bagged"), tr("saved")),
        rows,
    )
    verdict: Text = tr(
        "Learners are compared only on up to {n} rows and 100 columns or categories. Choose "
        "another learner to compare.",
        n=MOST_ROWS_COMPARED,
    )
    if len(rivals) > 1:
        best = max(gains, key=lambda name: np.nan_to_num(gains[name]))
        verdict = (
            tr("Here {name} gains most. Click a learner to bag it.", name=LEARNER_TITLES[best])
            if gains[best] > 0
            else tr("Here none of them gains. With so few rows or members, these errors are rough.")
        )
    narration = sentences(
        tr(
            "Bagging removes only the error that changes from sample to sample: variance. A deep "
            "tree is unstable, so there is much variance to remove. A linear model hardly "
            "changes, so its members agree, and their vote repeats their mistakes."
        ),
        verdict,
    )
    return _step(moment, tr("Which learners gain?"), narration, table)


def done_step(moment: Moment) -> Step:
    model = moment.model
    training, out_of_bag, test = (errors[-1] if len(errors) else np.nan for errors in model.errors)
    rows = [
        TableRow((name, moment.error(value)))
        for name, value in (
            (tr("one member, out of bag"), model.bag.lone_error),
            (tr("ensemble, out of bag"), out_of_bag),
            (tr("ensemble, test rows"), test),
            (tr("ensemble, training rows"), training),
        )
        if not np.isnan(value)
    ]
    narration = sentences(
        trn("The ensemble has {n} member.", "The ensemble has {n} members.", model.size),
        tr(
            "Its error on the training rows is {error}, but those are no fair test.",
            error=moment.error(training),
        ),
        ""
        if np.isnan(out_of_bag)
        else tr(
            "The out-of-bag error is {together}, against {alone} for one member.",
            together=moment.error(out_of_bag),
            alone=moment.error(model.bag.lone_error),
        ),
        tr(
            "So here the ensemble is no better. With few rows, and few members judging each, "
            "these errors are rough."
        )
        if out_of_bag >= model.bag.lone_error
        else "",
        tr("The members are built independently, so more of them cost time but do not overfit."),
    )
    table = TableFigure.of(
        "summary",
        tr("Error rate") if moment.for_classes else tr("Mean squared error"),
        (),
        rows,
        "lr",
    )
    step = _step(moment, tr("The finished ensemble"), narration, table, *_signed_sums(moment))
    asides = (
        (
            tr(
                "As in Breiman's paper, each member casts a vote. scikit-learn averages their "
                "probabilities."
            ),
        )
        if moment.for_classes
        else ()
    )
    can_test = not (len(model.held_out) or moment.settings.samples or moment.settings.holdout)
    return replace(
        step,
        asides=asides,
        actions=(Action(tr("Hold out 30% to test it"), Edit({"holdout": 0.3})),)
        if can_test
        else (),
    )
