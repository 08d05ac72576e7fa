"""The pruning lesson's questions and exercises."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ...algorithms.cost_complexity import links
from ...algorithms.pruning import leaves_under
from ...algorithms.tree import Stop, commonest
from ...content.figures import Pane
from ...content.numbers import weight
from ...content.question import Option, Question, choice, for_paper, number, worked
from ...content.step import RowSet
from ...data.dataset import Dataset, Kind
from ...messages import Text, join, quoted, sentences, tr
from ..common_questions import YES_OR_NO
from ..invented import answers, table_of, weather
from ..quiz import Ask, Brief, Exercise, Quiz
from .names import Names
from .pruning_estimates import formula_aside
from .pruning_figures import tree_figure
from .pruning_model import pessimism
from .pruning_moment import Moment
from .pruning_settings import METHODS

_FEATURES = ("outlook", "temperature", "humidity", "windy")
_TRAINING, _VALIDATION = 10, 7
_MOST_LINKS_OFFERED = 12


def _at(moment: Moment, stage: str) -> Moment:
    return replace(moment, position=replace(moment.position, stage=stage))


def _node(names: Names, node: int) -> Text:
    return tr("the node “{path}”", path=names.premise(node)) if node else tr("the root")


def _becomes_leaf(node: Text, hint: Text, pruned: bool, *given: Text) -> Question:
    prompt = tr("Does {node} become a leaf?", node=node)
    return choice("leaf", prompt, hint, YES_OR_NO, ["yes" if pruned else "no"], *given)


def _tie_rule(moment: Moment) -> Text:
    settings = moment.settings
    simpler = (
        not settings.split_on_equal if moment.model.method == "pre" else settings.prune_on_equal
    )
    return (
        tr("If the accuracies are equal, the leaf wins.")
        if simpler
        else tr("If the accuracies are equal, the split wins.")
    )


def _class_ties(moment: Moment, nodes: list[int]) -> Text:
    tree = moment.model.grown.tree
    tied = next((tree.nodes[i] for i in nodes if commonest(tree.nodes[i].counts).sum() > 1), None)
    return (
        tr("Where the classes tie, a leaf says “{label}”.", label=moment.names.label(tied.label))
        if tied
        else ""
    )


def _decide(moment: Moment) -> Iterator[Question]:
    model, verdict = moment.model, moment.model.verdicts[moment.turn - 1]
    total, node = len(model.validation), _node(Names(model.grown), verdict.node)
    known, asked = (
        (verdict.as_leaf, verdict.as_split)
        if model.method == "pre"
        else (verdict.as_split, verdict.as_leaf)
    )
    yield number(
        "accuracy",
        tr("With {node} split, what would the whole tree's validation accuracy be?", node=node)
        if model.method == "pre"
        else tr(
            "With {node} made a leaf, what would the whole tree's validation accuracy be?",
            node=node,
        ),
        tr(
            "A leaf predicts its commonest training class. Only the validation rows that reach "
            "this node can change."
        ),
        asked / total,
        tr(
            "As it stands, the tree gets {right} of the {total} validation rows right.",
            right=known,
            total=total,
        ),
        _class_ties(moment, [verdict.node]),
        complement=1 - asked / total,
    )
    hint = sentences(tr("Keep whichever gets more validation rows right."), _tie_rule(moment))
    both = tr(
        "With its split, the tree gets {split} validation rows right, and with a leaf {leaf}.",
        split=verdict.as_split,
        leaf=verdict.as_leaf,
    )
    yield _becomes_leaf(node, hint, verdict.pruned, both, _tie_rule(moment))


def _weigh(moment: Moment) -> Iterator[Question]:
    this, rule = moment.model.estimates[moment.turn - 1], pessimism(moment.settings)
    before = moment.after(moment.turn - 1, this.node)
    assert before.current is not None
    counts, node = (
        before.whole.tree.nodes[before.current].counts,
        _node(Names(before.whole), before.current),
    )
    size, errors = float(counts.sum()), float(counts.sum() - counts.max())
    rate = rule.rate(errors, size)
    yield number(
        "errors",
        tr("As one leaf, how many errors, N × e, would we expect of {node}?", node=node),
        tr("Find e from E and N, as the step before did for a leaf, and multiply by N."),
        worked(this.as_leaf, lambda f, e: size * (f + e), errors / size, rate),
        tr(
            "It would get E = {errors} of its N = {size} training rows wrong.",
            errors=weight(errors),
            size=weight(size),
        ),
        formula_aside(rule),
        observed=errors,
        rate=rate,
    )
    expected = tr(
        "As it is, the subtree expects {subtree} errors, and as a leaf {leaf}.",
        subtree=moment.show(this.as_subtree),
        leaf=moment.show(this.as_leaf),
    )
    raised = (
        ""
        if this.as_raised is None
        else tr(
            "With its largest branch raised, it expects {errors}.",
            errors=moment.show(this.as_raised),
        )
    )
    hint = tr("The fewest expected errors win, but J48 takes the simpler tree if it is within 0.1.")
    yield _becomes_leaf(node, hint, this.outcome == "replace", expected, raised)


def _link(moment: Moment) -> Iterator[Question]:
    model, state, show = moment.model, moment.state, moment.show
    assert model.costs is not None
    now, subtree, nodes = (
        links(model.grown.tree, state.cut, model.costs),
        model.sequence[moment.turn],
        model.grown.tree.nodes,
    )
    hint = tr(
        "For each split, g(t) is the cost as a leaf less the cost of the subtree, over the number "
        "of leaves less one. The smallest is cut."
    )
    if 1 < len(now.nodes) <= _MOST_LINKS_OFFERED:
        yield choice(
            "node",
            tr("Which is the weakest link?"),
            hint,
            (
                Option(f"node/{nodes[i].path}", moment.names.premise(i) if i else tr("root"))
                for i in now.nodes.tolist()
            ),
            (f"node/{nodes[i].path}" for i in subtree.pruned),
            tr("It is the split that saves least for each leaf that it adds."),
        )
    at = int(np.flatnonzero(now.nodes == state.current)[0])
    leaf, whole, leaves = float(now.as_leaf[at]), float(now.as_subtree[at]), int(now.leaves[at])
    yield number(
        "alpha",
        tr("At what α is link {n} cut?", n=moment.turn),
        hint,
        worked(subtree.alpha, lambda leaf, whole: (leaf - whole) / (leaves - 1), leaf, whole),
        tr(
            "Its {n} leaves cost {subtree} together, and as one leaf it would cost {leaf}.",
            n=leaves,
            subtree=show(whole),
            leaf=show(leaf),
        ),
        leaves=(leaf - whole) / leaves,
    )


def _link_figures(moment: Moment, question: Question) -> tuple[Pane, ...]:
    """The tree alone, since the sequence of trees tells what is cut."""
    state = replace(moment.state, current=None) if question.name == "node" else moment.state
    return (Pane(tree_figure(moment, state)),)


def _rule(moment: Moment) -> Iterator[Question]:
    attempt = moment.model.attempts[moment.turn - 1]
    tests = [quoted(moment.names.condition(*test)) for test in attempt.rule.tests]
    estimates = [attempt.rule.estimate, *(other.estimate for other in attempt.without)]
    labels = [tr("Keep every condition"), *(tr("Drop {test}", test=test) for test in tests)]
    own = 0 if attempt.dropped is None else attempt.dropped + 1
    tied = [place for place, e in enumerate(estimates) if abs(e - estimates[own]) < 1e-10]
    counts = (
        tr(
            "Without {test}, E = {errors} and N = {size}.",
            test=test,
            errors=other.wrong,
            size=other.covered,
        )
        for test, other in zip(tests, attempt.without, strict=True)
    )
    if tests:
        yield choice(
            "drop",
            tr(
                "Which condition should the rule “{rule}” lose, if any?",
                rule=join((moment.names.condition(*test) for test in attempt.rule.tests), "all"),
            ),
            tr(
                "The lowest pessimistic error rate wins. Fewer errors lower it, and so do more "
                "rows."
            ),
            (Option(str(place), label) for place, label in enumerate(labels)),
            [own, *tied],
            tr(
                "It covers N = {size} training rows, and gets E = {errors} wrong.",
                errors=attempt.rule.wrong,
                size=attempt.rule.covered,
            ),
            *counts,
        )


def _done(moment: Moment) -> Iterator[Question]:
    if moment.model.rules is None:
        yield for_paper(
            number(
                "leaves",
                tr("How many leaves has the pruned tree?"),
                tr("Each node that was made a leaf counts as one."),
                moment.final.leaves,
            )
        )


def _all_rows(moment: Moment) -> RowSet | None:
    return moment.step("", "").rows


def _invent(random: np.random.RandomState) -> tuple[Dataset, dict[str, Any]]:
    size = _TRAINING + _VALIDATION
    days = weather(random, size, _FEATURES)
    # Mostly decided by one attribute, so that some splits are sound and some fit noise.
    telling = days[_FEATURES[random.randint(len(_FEATURES))]]
    noise = answers(random, size, 4)
    play = [
        "yes" if (cell == telling[0]) != (flip == "yes") else "no"
        for cell, flip in zip(telling, noise, strict=True)
    ]
    settings = {"validation": list(range(_TRAINING + 1, size + 1))}
    return table_of({**days, "play": play}, Kind.CATEGORICAL, "weather_nominal"), settings


def _is_fair(moment: Moment) -> bool:
    verdicts, tree = moment.model.verdicts, moment.model.grown.tree
    return (
        len(verdicts) == 3
        and all(each.as_split != each.as_leaf for each in verdicts)
        and any(each.pruned for each in verdicts)
        and len(leaves_under(tree, moment.final.cut)) > 1
        and all(
            node.stop is not Stop.EMPTY and commonest(node.counts).sum() == 1 for node in tree.nodes
        )
    )


def _brief(moment: Moment) -> Brief:
    grown, rows = _at(moment, "grown"), _all_rows(moment)
    tree = tree_figure(grown, grown.state)
    method = moment.model.method
    text = sentences(
        tr(
            "This tree was grown from the training rows. Prune it. The method is: {method}.",
            method=METHODS[method],
        ),
        tr(
            "Take the nodes in the order of the questions, and carry out each decision before the "
            "next."
        ),
        _tie_rule(moment) if moment.model.verdicts else "",
        _class_ties(moment, [each.node for each in moment.model.verdicts]),
        formula_aside(pessimism(moment.settings)) if method in ("pessimistic", "rules") else "",
    )
    return Brief(text, (tree,), beside=rows.beside if rows else None)


QUIZ = Quiz(
    {
        r"node/[^/]+/decide": Ask(_decide, before=True),
        r"node/[^/]+/weigh": Ask(_weigh, before=True),
        r"link/\d+": Ask(_link, draw=_link_figures, hides_place=True, rows=_all_rows),
        r"rule/.*": Ask(_rule, ("rules/*",), rows=_all_rows),
        "done": Ask(_done),
    },
    r".*#(accuracy|errors|leaf|alpha|leaves|drop)",
    Exercise(_invent, _is_fair, _brief, also_worked=r"node/.*"),
)
