"""The figures of AdaBoost."""

from collections import Counter

import numpy as np

from ...algorithms.tree_use import predict
from ...content.figures import (
    Axis,
    Bar,
    BarFigure,
    Figure,
    GridFigure,
    Line,
    Mark,
    NodeState,
    Note,
    Pane,
    Plot,
    Points,
    Swatch,
    TableFigure,
    TableRow,
    Tone,
    TreeFigure,
    TreeNode,
)
from ...content.gestures import Edit
from ...data.dataset import Flags
from ...messages import Text, join, tr
from ..plotting import axis_around, thinned, thinning_caption
from ..regions import Slice
from .adaboost_ending import answers, training_margins
from .adaboost_model import Moment
from .adaboost_rounds import ensemble_mistakes, score_name

_MOST_BARS, _MOST_TABLE_ROWS, _MOST_DOTS, _MOST_TREE_NODES = 200, 60, 40, 200


def figures(moment: Moment) -> tuple[Pane, ...]:
    if moment.stage == "ledger":
        return Pane(_ledger(moment), height=0.58), Pane(_history(moment), top=0.58, height=0.42)
    view, support = _slice(moment), _support(moment)
    together = _ensemble_plot(moment, view) if view else _row_table(moment)
    strip = Pane(_strip(moment), top=0.85, height=0.15)
    if moment.position.turn is None and moment.stage != "start":
        return Pane(together, height=0.5), Pane(support, top=0.5, height=0.35), strip
    learner = _learner_plot(moment, view) if view else _learner_tree(moment)
    return (
        Pane(learner, width=0.5, height=0.5),
        Pane(together, left=0.5, width=0.5, height=0.5),
        Pane(support, top=0.5, height=0.35),
        strip,
    )


def _support(moment: Moment) -> Figure:
    if moment.stage == "search" and moment.cuts is not None:
        return _search_plot(moment)
    if moment.stage == "alpha":
        return _alpha_plot(moment)
    if moment.stage == "margins":
        return _margin_plot(moment)
    if moment.stage == "vote":
        return _vote_plot(moment)
    if moment.stage in ("ensemble", "done") and moment.voters:
        return _error_plot(moment)
    return _weights_plot(moment)


def _slice(moment: Moment) -> Slice | None:
    model = moment.model
    numeric = [a for a, column in enumerate(model.features) if column.is_numeric]
    if moment.settings.plot:
        places = {column.name: a for a, column in enumerate(model.features)}
        return Slice(model, tuple(places[name] for name in moment.settings.plot))
    if len(numeric) < min(len(model.features), 2):
        return None
    used = Counter[int]()
    for each in model.boosting.kept:
        used.update(node.split.attribute for node in each.learner.nodes if node.split)
    return Slice(model, tuple(sorted(sorted(numeric, key=lambda a: -used[a])[:2])))


def _scatter(moment: Moment, view: Slice, wrong: Flags | None, weighted: bool) -> list[Mark]:
    model, marks = moment.model, list[Mark]()
    count = len(model.training)
    places = thinned(count)
    x, y = view.positions(model.training[places])
    known = ~(np.isnan(x) | np.isnan(y))
    usual = 12 if count <= 30 else 7
    # Area is in proportion to weight.
    sizes = usual * np.sqrt(moment.weights[places] * count if weighted else np.ones(len(places)))
    sizes = np.clip(np.round(sizes), 3, 34 if count <= 30 else 24).astype(np.intp)
    rows = model.training[places]
    for label in range(model.data.class_count):
        chosen = known & (model.data.labels[rows] == label)
        marks.append(
            Points(f"class {label}", x[chosen], y[chosen], label, sizes[chosen], rows=rows[chosen])
        )
    if wrong is not None:
        chosen = known & wrong[places]
        marks.append(
            Points(
                "mistakes",
                x[chosen],
                y[chosen],
                Tone.INK,
                sizes[chosen] * 5 // 4 + usual // 3,
                hollow=True,
            )
        )
    if moment.focus.row is not None or moment.stage == "vote":
        at = view.positions(np.array([moment.row]))
        if not np.isnan(at).any():
            marks.append(Points("picked", at[0], at[1], Tone.ACCENT, 26, hollow=True))
    return marks


def _learner_plot(moment: Moment, view: Slice) -> Plot:
    learner, marks = moment.round.learner, list[Mark]()
    if moment.knows_learner:
        marks += view.regions(lambda v: predict(learner, v, np.arange(v.shape[1])), [learner])
    wrong = moment.round.wrong if moment.knows_learner and moment.stage != "search" else None
    split = learner.nodes[0].split
    unseen = moment.knows_learner and split and split.attribute not in view.attributes
    return Plot(
        key="learner",
        title=tr("Round {n}", n=moment.number),
        caption=tr("It asks about {name}", name=moment.names.attribute(split.attribute))
        if unseen and split
        else "",
        legend=moment.names.legend,
        x=view.axes[0],
        y=view.axes[1],
        marks=(*marks, *_scatter(moment, view, wrong, weighted=True)),
    )


def _ensemble_plot(moment: Moment, view: Slice) -> Plot:
    boosting, voters, marks = moment.model.boosting, moment.voters, list[Mark]()
    if voters:
        learners = [each.learner for each in boosting.kept[:voters]]
        marks += view.regions(lambda v: boosting.decide(boosting.votes(v, voters)), learners)
    return Plot(
        key="ensemble",
        title=tr("Ensemble of {n}", n=voters) if voters else tr("No ensemble yet"),
        caption=view.caption or thinning_caption(len(moment.model.training)),
        legend=(
            *(() if moment.position.turn or moment.stage == "start" else moment.names.legend),
            *([Swatch(Tone.INK, tr("wrong"), hollow=True)] if voters else []),
        ),
        x=view.axes[0],
        y=view.axes[1],
        marks=(
            *marks,
            *_scatter(moment, view, ensemble_mistakes(moment) if voters else None, weighted=False),
        ),
    )


def _learner_tree(moment: Moment) -> TreeFigure:
    names, tree = moment.names, moment.round.learner
    nodes = []
    for node in tree.nodes[: _MOST_TREE_NODES if moment.knows_learner else 1]:
        above = None if node.parent is None else tree.nodes[node.parent].split
        title = names.attribute(node.split.attribute) if node.split else names.label(node.label)
        nodes.append(
            TreeNode(
                node.parent,
                names.outcome(above, node.branch) if above else "",
                NodeState.DECIDED if moment.knows_learner else NodeState.WAITING,
                title if moment.knows_learner else "?",
                tuple(node.counts.tolist()),
                wide=node.split is not None,
                label=None if node.split or not moment.knows_learner else node.label,
            )
        )
    return TreeFigure(
        key="stump",
        title=tr("Round {n}", n=moment.number),
        caption=tr("{n} more not shown", n=rest)
        if (rest := len(tree.nodes) - _MOST_TREE_NODES) > 0
        else "",
        legend=names.legend,
        nodes=tuple(nodes),
        wide_titles=tuple(node.title for node in nodes if node.wide),
        passing_titles=(),
        narrow_titles=tuple(node.title for node in nodes if not node.wide),
    )


def _row_table(moment: Moment) -> TableFigure:
    model = moment.model
    rows = model.training[:_MOST_TABLE_ROWS]
    this = predict(moment.round.learner, model.data.values, rows)
    together = model.boosting.decide(
        model.boosting.votes(model.data.values[:, rows], moment.voters)
    )

    def verdict(known: bool, answer: int, row: int) -> Text:
        return (
            ""
            if not known
            else tr("right")
            if answer == model.data.labels[row]
            else join(["✗", tr("wrong")], "space")
        )

    return TableFigure(
        key="rows",
        title=tr("The rows"),
        headers=(tr("row"), tr("weight"), tr("learner"), tr("ensemble")),
        rows=tuple(
            TableRow(
                (
                    Swatch(int(model.data.labels[row]), str(row + 1)),
                    moment.show(weight),
                    verdict(moment.knows_learner, a, row),
                    verdict(moment.voters > 0, b, row),
                ),
                strong=row == moment.focus.row,
                pick=Edit(focus={"row": row}),
            )
            for row, weight, a, b in zip(
                rows.tolist(), moment.weights, this, together, strict=False
            )
        ),
        align="lrll",
        omitted=len(model.training) - len(rows),
    )


def _strip(moment: Moment) -> BarFigure:
    rounds = moment.model.boosting.rounds
    stage = moment.stage if moment.position.turn and moment.stage != "stop" else "ensemble"
    known = moment.voters + (moment.stage in ("alpha", "update"))
    bars = []
    for t in range(1, len(rounds) + 1, -(-len(rounds) // _MOST_BARS)):
        here, each = t == moment.position.turn, rounds[t - 1]
        about = join(
            [tr("Round {n}", n=t), f"ε {moment.show(each.error)}" if t <= known else ""], "dot"
        )
        colour = Tone.ACCENT if here else Tone.ACCENT_SOFT
        target = (
            "stop"
            if each.normaliser is None and stage in ("alpha", "update", "ensemble")
            else stage
        )
        bars.append(
            Bar(
                str(t),
                each.vote if t <= known else None,
                about,
                colour,
                here,
                Edit(step=f"round/{t}/{target}"),
            )
        )
    return BarFigure(
        key="rounds",
        title=tr("Each round's vote α"),
        hint=tr("Click a round to go to it"),
        bars=tuple(bars),
        longest=max(each.vote for each in rounds),
        upright=True,
    )


def _weights_plot(moment: Moment) -> Plot:
    model = moment.model
    places = thinned(len(model.training))
    rows, weights = model.training[places], moment.weights[places]
    x, gap = rows + 1.0, np.full(len(rows), np.nan)
    stems = np.column_stack([x, x, gap]).ravel(), np.column_stack([0 * x, weights, gap]).ravel()
    ends = np.array([0.4, model.dataset.row_count + 0.6])
    marks: list[Mark] = [
        Line("equal", ends, np.full(2, 1 / len(model.training)), Tone.FAINT, 1, dashed=True),
        Line("stems", *stems, Tone.LINE, 1.5 if len(rows) <= _MOST_DOTS else 1),
    ]
    for label in range(model.data.class_count):
        chosen = model.data.labels[rows] == label
        marks.append(
            Points(
                f"class {label}",
                x[chosen],
                weights[chosen],
                label,
                10 if len(rows) <= _MOST_DOTS else 6,
                rows=rows[chosen],
            )
        )
    return Plot(
        key="weights",
        title=tr("The weight of each row"),
        caption=thinning_caption(len(model.training)),
        x=Axis(tr("row"), ends[0], ends[1], whole=True),
        y=Axis(tr("weight"), 0, 1.15 * float(model.ledger.max())),
        marks=tuple(marks),
    )


def _search_plot(moment: Moment) -> Plot:
    cuts = moment.cuts
    assert cuts is not None
    scores, best = moment.contest.cut_scores(cuts.gains), np.flatnonzero(cuts.best)[:1]
    shown, x = np.union1d(thinned(len(scores)), best), cuts.positions
    dots = shown if len(shown) <= _MOST_DOTS else best
    top = 1.3 * float(scores.max()) or 1.0
    label = moment.names.threshold(cuts.attribute, cuts.thresholds[int(best[0])])
    return Plot(
        key="search",
        title=tr("Every threshold of the winning attribute"),
        x=axis_around(moment.names.attribute(cuts.attribute), cuts.values),
        y=Axis(score_name(moment), -0.06 * top, top, ticks_from=0),
        marks=(
            Line("curve", x[shown], scores[shown], Tone.ACCENT_SOFT, 2),
            Points("cuts", x[dots], scores[dots], Tone.ACCENT_SOFT, 7),
            Points("best", x[best], scores[best], Tone.ACCENT, 12),
            Note(
                "label",
                float(x[best[0]]),
                float(scores[best[0]]) + 0.05 * top,
                label,
                Tone.ACCENT,
                (0.5, 1),
            ),
        ),
    )


def _alpha_plot(moment: Moment) -> Plot:
    rules, classes, this = moment.model.rules, moment.model.data.class_count, moment.round
    limit = rules.error_limit(classes)
    errors = np.geomspace(min(0.01, this.error), limit, 120)
    alphas = np.array([rules.alpha(error, classes) for error in errors])
    return Plot(
        key="alpha",
        title=tr("The vote that each error earns"),
        x=Axis("ε", 0, 1.04 * limit),
        y=Axis("α", 0, 1.1 * float(alphas.max())),
        marks=(
            Line("curve", errors, alphas, Tone.ACCENT_SOFT, 2),
            Line(
                "guide",
                np.array([this.error, this.error, 0]),
                np.array([0, this.alpha, this.alpha]),
                Tone.ACCENT,
                1.2,
                dashed=True,
            ),
            Points("here", np.array([this.error]), np.array([this.alpha]), Tone.ACCENT, 12),
        ),
    )


def _round_axis(count: int) -> Axis:
    return Axis(tr("round"), 1 - 0.03 * count - 0.1, 1.03 * count + 0.1, ticks_from=1, whole=True)


def _error_plot(moment: Moment) -> Plot:
    model, count = moment.model, moment.voters
    series = [
        (key, name, tone, values)
        for key, name, tone, values in (
            ("bound", tr("bound ∏Z"), Tone.FAINT, model.bounds),
            ("test", tr("test"), Tone.ROSE, model.test_errors),
            ("training", tr("training"), Tone.ACCENT, model.training_errors),
        )
        if len(values)
    ]
    shown, marks = thinned(count), list[Mark]()
    dots = shown if len(model.training_errors) <= _MOST_DOTS else shown[-1:]
    for key, _, tone, values in series:
        marks.append(
            Line(key, shown.astype(np.float64) + 1, values[shown], tone, 2, dashed=key == "bound")
        )
        marks.append(Points(key, dots.astype(np.float64) + 1, values[dots], tone, 6))
    top = 1.1 * min(max(float(values.max()) for *_, values in series), 2) or 1.0
    return Plot(
        key="errors",
        title=tr("Error by round"),
        legend=tuple(Swatch(tone, name) for _, name, tone, _ in reversed(series)),
        x=_round_axis(len(model.training_errors)),
        y=Axis(tr("error"), -0.05 * top, top, ticks_from=0),
        marks=tuple(marks),
    )


def _vote_plot(moment: Moment) -> Plot:
    model, said = moment.model, answers(moment.model, moment.row)
    votes, t = np.array([each.vote for each in model.boosting.kept]), np.arange(1.0, len(said) + 1)
    totals = {
        k: np.cumsum(votes * (said == k))
        for k in range(model.data.class_count)
        if (said == k).any()
    }
    top, marks = 1.1 * max(float(total[-1]) for total in totals.values()), list[Mark]()
    for label, total in totals.items():
        cast = (said == label) & (len(said) <= _MOST_DOTS)
        marks += [
            Line(f"total {label}", t, total, label, 2),
            Points(f"cast {label}", t[cast], total[cast], label),
        ]
    return Plot(
        key="vote",
        title=tr("The vote on row {row}, adding up", row=str(moment.row + 1)),
        x=_round_axis(len(said)),
        y=Axis(tr("total α"), -0.05 * top, top, ticks_from=0),
        marks=tuple(marks),
    )


def _margin_plot(moment: Moment) -> Plot:
    model, values = moment.model, training_margins(moment.model)
    order = np.argsort(values, stable=True)
    shown = thinned(len(order))
    rows, x, y = model.training[order[shown]], values[order[shown]], (shown + 1) / len(order)
    marks: list[Mark] = [
        Line("zero", np.zeros(2), np.array([0, 1.08]), Tone.FAINT, 1, dashed=True),
        Line("curve", x, y, Tone.LINE, 1.5),
    ]
    for label in range(model.data.class_count):
        chosen = model.data.labels[rows] == label
        marks.append(
            Points(
                f"class {label}",
                x[chosen],
                y[chosen],
                label,
                9 if len(rows) <= _MOST_DOTS else 6,
                rows=rows[chosen],
            )
        )
    return Plot(
        key="margins",
        title=tr("The rows in order of margin"),
        caption=thinning_caption(len(order)),
        x=Axis(tr("margin"), -1.05, 1.05),
        y=Axis(tr("share of rows"), 0, 1.08),
        marks=tuple(marks),
    )


def _ledger(moment: Moment) -> GridFigure:
    model = moment.model
    return GridFigure(
        key="ledger",
        title=tr("Ledger"),
        hint=tr("Dt is the weight going into round t"),
        legend=moment.names.legend,
        rows=model.training,
        labels=model.data.labels[model.training],
        headers=tuple(f"D{t + 1}" for t in range(model.ledger.shape[1])),
        values=model.ledger,
        places=moment.settings.decimals,
        picked=moment.row,
    )


def _history(moment: Moment) -> Plot:
    model = moment.model
    count, places = model.ledger.shape[1], np.flatnonzero(model.training == moment.row)
    shown = thinned(count)
    t = shown.astype(np.float64) + 1
    marks: list[Mark] = [
        Line("equal", t, np.full(len(t), 1 / len(model.training)), Tone.FAINT, 1, dashed=True)
    ]
    legend = [Swatch(Tone.FAINT, tr("equal weight"))]
    if len(places):
        weights = model.ledger[places[0], shown]
        wrong = np.array([*(each.wrong[places[0]] for each in model.boosting.rounds), False])[shown]
        marks += [
            Line("history", t, weights, Tone.ACCENT, 2),
            Points("wrong", t[wrong], weights[wrong], Tone.INK, 9, hollow=True),
        ]
        legend.insert(0, Swatch(Tone.INK, tr("the learner got it wrong"), hollow=True))
    return Plot(
        key="history",
        title=tr("The weight of row {row}", row=str(moment.row + 1)),
        caption="" if len(places) else tr("It is not a training row, so it has none"),
        legend=tuple(legend),
        x=_round_axis(count),
        y=Axis(tr("weight"), 0, 1.15 * float(model.ledger.max())),
        marks=tuple(marks),
    )
