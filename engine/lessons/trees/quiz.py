"""The tree lesson's questions, by which a student grows the whole tree."""

from collections.abc import Iterator
from dataclasses import replace
from operator import truediv

import numpy as np

from ...algorithms.nodes import Stop
from ...algorithms.splits import Split
from ...algorithms.tree import commonest
from ...algorithms.tree_use import deciding_counts
from ...content.gestures import Edit
from ...content.question import Option, Question, choice, for_paper, number, worked
from ...messages import Text, join, tr
from ..common_questions import (
    class_options,
    gain_question,
    gini_index_question,
    impurity_question,
    threshold_question,
    winning_class,
)
from ..quiz import Ask, Quiz
from .exercise import EXERCISE
from .moment import Moment
from .outline import Stage
from .prediction import journey_of
from .quiz_figures import veiled_figures, veiled_rows

_MOST_LEAVES_OFFERED = 40


def _place(moment: Moment) -> Text:
    return tr("At this node") if moment.index else tr("At the root")


def _tally(moment: Moment) -> Text:
    if not moment.node.counts.any():
        return tr("No training row reaches it.")
    return tr("The rows here are {tally}.", tally=moment.names.tally(moment.node.counts))


def _fate(moment: Moment) -> Question:
    """The same words for a leaf and for a node that splits, so that they tell nothing."""
    node = moment.node
    stops = node.scores is None
    going_on = Option(
        "split", tr("Look for a split"), "only_pure" * (stops and node.stop is not Stop.PURE)
    )
    leaves = (
        replace(o, label=tr("A leaf, “{label}”", label=o.label))
        for o in class_options(moment.names)
    )
    tied = np.flatnonzero(commonest(deciding_counts(moment.model.tree, moment.index))).tolist()
    return choice(
        "fate",
        tr("What becomes of this node?"),
        tr(
            "A node is a leaf if it is pure or empty, if no attribute separates its rows, or at a "
            "limit. It takes its commonest class or, if it is empty, its parent's."
        ),
        (going_on, *leaves),
        [node.label, *tied] if stops else ["split"],
        _tally(moment),
    )


def _rows(moment: Moment) -> Iterator[Question]:
    if moment.index:
        yield _fate(moment)
    prompt = (
        tr("{place}, what is the Gini impurity?", place=_place(moment))
        if moment.uses_gini
        else tr("{place}, what is the entropy, in bits?", place=_place(moment))
    )
    parent = moment.node.parent
    above = None if parent is None else float(moment.model.tree.nodes[parent].counts.sum())
    yield impurity_question(
        prompt, moment.model.rules.splits.impurity, moment.node.counts, _tally(moment), parent=above
    )


def _leaf(moment: Moment) -> Iterator[Question]:
    node = moment.node
    if node.scores is None:
        yield _fate(moment)
        return
    prompt = tr("Which class does this leaf predict?")
    hint = tr("It predicts its commonest class.")
    yield winning_class(prompt, hint, moment.names, node.counts, node.label, _tally(moment))


def _score(moment: Moment, split: Split, subject: Text, *given: Text) -> Question:
    working = moment.working_for(split)
    prompt = tr(
        "{place}, what is the {quantity} of {test}?",
        place=_place(moment),
        quantity=moment.cut_score_name,
        test=subject,
    )
    if moment.uses_gini:
        return gini_index_question(prompt, working, moment.cut_score(working), *given)
    before = tr("Before the split, the entropy is {value}.", value=moment.show(working.before))
    return gain_question(prompt, working, *given, before)


def _has_cuts(moment: Moment) -> bool:
    return Stage.CUTS in moment.model.outline.stages[moment.attribute]


def _cuts(moment: Moment) -> Iterator[Question]:
    best, name = moment.contest.split(moment.attribute), moment.names.attribute(moment.attribute)
    if best.threshold is not None:
        hint = tr(
            "Try the thresholds where the class changes, and keep the one that leaves the "
            "sides least mixed."
        )
        if len(moment.cuts.gains) > 1:
            yield threshold_question(name, hint, moment.cuts, best.threshold)
    else:
        cuts = moment.categories
        yield choice(
            "value",
            tr("Which value of {name} should stand alone?", name=name),
            tr("Score each value against all the others together."),
            (
                Option(str(c), moment.names.category(moment.attribute, c))
                for c in cuts.categories.tolist()
            ),
            [best.category, *cuts.categories[cuts.best].tolist()],
        )
    cut = tr("That split is {test}.", test=moment.names.question(best))
    yield _score(moment, best, tr("the best split on {name}", name=name), cut)


def _try(moment: Moment) -> Iterator[Question]:
    # The step before has shown the best cut's score.
    if moment.is_trial or not _has_cuts(moment):
        yield _score(
            moment, moment.split, tr("{attribute}", attribute=moment.names.question(moment.split))
        )


def _ratio(moment: Moment) -> Iterator[Question]:
    working, name = moment.working, moment.names.attribute(moment.attribute)
    gain = moment.net_gain(working)
    yield number(
        "ratio",
        tr(
            "{place}, what is the {quantity} of {test}?",
            place=_place(moment),
            quantity=moment.score_name,
            test=tr("{attribute}", attribute=name),
        ),
        tr("Divide the gain by the split information, which is the entropy of the branch sizes."),
        worked(moment.score(working), truediv, gain, working.split_information),
        tr("Its gain is {value}.", value=moment.show(gain))
        if gain == working.gain
        else tr(
            "After J48's penalty for choosing a threshold, its gain is {value}.",
            value=moment.show(gain),
        ),
        undivided=gain,
        class_entropy=gain / working.before if working.before else None,
        natural_log=moment.score(working) / np.log(2),
    )


def _compare(moment: Moment) -> Iterator[Question]:
    contest, node = moment.contest, moment.node
    candidates, tied = contest.candidates.tolist(), np.flatnonzero(contest.tied).tolist()
    if len(candidates) < 2:
        return
    worst = min(candidates, key=lambda a: contest.gains[a])

    def following(attribute: int) -> Edit | None:
        if attribute not in tied or node.split is None or node.split.attribute == attribute:
            return None
        return (
            moment.yielding()
            if attribute == contest.winner
            else moment.overruling(Split(attribute))
        )

    yield choice(
        "attribute",
        tr("{place}, which attribute wins?", place=_place(moment)),
        tr("The lowest Gini index wins.")
        if moment.uses_gini
        else tr("Of those whose gain is at least the average, the highest gain ratio wins.")
        if moment.filters_by_gain
        else tr("The highest {quantity} wins.", quantity=moment.score_name),
        (
            Option(str(a), moment.names.attribute(a), "most_mixed" * (a == worst), following(a))
            for a in candidates
        ),
        [contest.winner, *tied],
    )


def _leaves(moment: Moment) -> Iterator[Question]:
    yield for_paper(
        number(
            "leaves",
            tr("Grow the whole tree, and draw it. How many leaves has it?"),
            tr("Treat each branch as you treated the root, until it is pure."),
            len(moment.model.tree.leaves),
        )
    )


def _predict(moment: Moment) -> Iterator[Question]:
    journey, tree, names = journey_of(moment), moment.model.tree, moment.names
    display = moment.model.dataset.display
    values = join(
        (
            join([names.attribute(a), "=", display(cell) if cell else "?"], "space")
            for a, cell in enumerate(journey.cells[:8])
        ),
        "comma",
    )
    row = (
        values
        if len(journey.cells) <= 8 or journey.row is None
        else tr("row {row}", row=str(journey.row + 1))
    )
    hint = tr("Start at the root, and at each node follow the branch that fits the row.")
    can_click = (
        len(journey.ends) == 1
        and journey.ends[0].node in tree.leaves
        and 1 < len(tree.leaves) <= _MOST_LEAVES_OFFERED
    )
    if can_click:
        yield choice(
            "leaf",
            tr("Which leaf does this row reach?"),
            hint,
            (Option(f"node/{tree.nodes[leaf].path}", names.premise(leaf)) for leaf in tree.leaves),
            [f"node/{tree.nodes[journey.ends[0].node].path}"],
            row,
        )
    prompt = tr("Which class does the tree give to {row}?", row=row)
    question = winning_class(prompt, hint, names, journey.probabilities, journey.label)
    yield replace(question, paper_only=can_click)


_NODE = r"node/[^/]+"
QUIZ = Quiz(
    {
        **{
            rf"{_NODE}/{stage}(/.*)?": Ask(questions, draw=veiled_figures, rows=veiled_rows)
            for stage, questions in (
                (Stage.ROWS, _rows),
                (Stage.CUTS, _cuts),
                (Stage.TRY, _try),
                (Stage.RATIO, _ratio),
                (Stage.COMPARE, _compare),
                (Stage.LEAF, _leaf),
            )
        },
        Stage.RULES: Ask(_leaves),
        Stage.PREDICT: Ask(_predict, draw=veiled_figures),
    },
    r"node/0/.*|rules#leaves|predict#class",
    EXERCISE,
    ahead=("tree/waiting",),
)
