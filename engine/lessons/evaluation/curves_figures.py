"""The four linked plots: scores, ROC, precision-recall and cost."""

from dataclasses import replace

import numpy as np

from ...algorithms.curves import Curve
from ...content.figures import (
    Area,
    Axis,
    Field,
    Figure,
    FormFigure,
    Handle,
    Line,
    Mark,
    Note,
    Pane,
    Plot,
    Points,
    Swatch,
    Tone,
)
from ...content.gestures import Slot
from ...data.dataset import Floats, Ints, Recipe
from ...messages import Text, tr
from ..plotting import axis_around, thinned, thinning_caption
from .curves_model import Moment, Scoring

_TONES = (Tone.INK, Tone.ROSE, Tone.TEAL, Tone.OLIVE, Tone.BROWN, Tone.FAINT)
_MOST_DOTS, _MOST_COST_LINES, _MOST_GRID_LINES = 60, 60, 25
_UNIT = np.array([0.0, 1.0])


def figures(moment: Moment) -> tuple[Pane, ...]:
    recipe = moment.model.dataset.recipe
    if (
        moment.stage == "start"
        and recipe
        and recipe.shape == "scores"
        and not moment.model.from_learners
    ):
        whole = replace(moment, position=replace(moment.position, stage="done"))
        return (
            Pane(_without_point(_roc(whole)), top=0.45, width=0.5, height=0.55),
            Pane(_without_point(_precision_recall(whole)), 0.5, 0.45, 0.5, 0.55),
            Pane(_distributions(recipe), height=0.45),
        )
    corner: Figure = _cost_form(moment) if moment.stage == "cost" else _scores(moment)
    return (
        Pane(
            _class_curves(moment) if moment.stage == "classes" else _roc(moment), 0.5, 0, 0.5, 0.5
        ),
        Pane(corner, 0, 0, 0.5, 0.5),
        Pane(_precision_recall(moment), 0, 0.5, 0.5, 0.5),
        Pane(_cost(moment), 0.5, 0.5, 0.5, 0.5),
    )


def _without_point(plot: Plot) -> Plot:
    return replace(plot, marks=tuple(m for m in plot.marks if m.key not in ("here", "label")))


def _unit_axis(label: Text) -> Axis:
    return Axis(label, -0.04, 1.04)


def _tone(moment: Moment, scoring: Scoring) -> Tone:
    return _TONES[moment.model.scorings.index(scoring)]


def _others(moment: Moment) -> list[Scoring]:
    return [s for s in moment.model.scorings if s is not moment.scoring]


def _legend(moment: Moment) -> tuple[Swatch, ...]:
    shown = moment.model.scorings if _others(moment) else ()
    return tuple(Swatch(_tone(moment, each), each.title, stroke="solid") for each in shown)


def _drawn(curve: Curve) -> Ints:
    return np.union1d(thinned(len(curve.tp)), curve.hull)


def _trace(moment: Moment, x: Floats, y: Floats, drawn: Ints, stepped: bool = False) -> list[Mark]:
    """The followed curve as far as it is built, the rest of it in grey, and points to click."""

    def line(key: str, points: Ints, tone: Tone, width: float) -> Line:
        return Line(
            key, *(_steps(x[points], y[points]) if stepped else (x[points], y[points])), tone, width
        )

    point, tone = moment.point, _tone(moment, moment.scoring)
    built = np.union1d(drawn[drawn <= point], [point]) if moment.building else drawn
    here = np.array([point] if point >= drawn[0] else [], dtype=np.intp)
    few = len(drawn) <= _MOST_DOTS
    return [
        *([line("ahead", drawn, Tone.BORDER, 2)] if moment.building else []),
        line("curve", built[built >= drawn[0]], tone, 2),
        Points(
            "targets",
            x[drawn],
            y[drawn],
            Tone.ACCENT,
            14,
            pick=(moment.slot, moment.stops[drawn]),
            unseen=True,
        ),
        Points(
            "dots",
            x[built[built >= drawn[0]]] if few else x[:0],
            y[built[built >= drawn[0]]] if few else y[:0],
            tone,
            4,
        ),
        Points("here", x[here], y[here], Tone.ACCENT, 12),
    ]


def _steps(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Each precision holds back to the recall before it, as average precision counts it."""
    return np.repeat(np.append(0, x), 2)[1:-1], np.repeat(y, 2)


def _under(x: Floats, y: Floats) -> Area:
    return Area(
        "area", np.concatenate([x[:1], x, x[-1:]]), np.concatenate([[0], y, [0]]), Tone.ACCENT
    )


def _roc(moment: Moment) -> Plot:
    curve, stage, drawn = moment.curve, moment.stage, _drawn(moment.curve)
    marks: list[Mark] = [Line("chance", _UNIT, _UNIT, Tone.FAINT, 1, dashed=True)]
    if stage in ("auc", "pairs"):
        marks.append(_under(curve.fpr[drawn], curve.tpr[drawn]))
    if stage == "pairs" and max(curve.positives, curve.negatives) <= _MOST_GRID_LINES:
        for key, count in (("columns", curve.negatives), ("rows", curve.positives)):
            at = np.repeat(np.linspace(0, 1, count + 1), 3)
            ends = np.tile([0, 1, np.nan], count + 1)
            x, y = (at, ends) if key == "columns" else (ends, at)
            marks.append(Line(key, x, y, Tone.LINE, 0.6))
    for other in _others(moment):
        points = _drawn(other.curve)
        marks.append(
            Line(other.name, other.curve.fpr[points], other.curve.tpr[points], _tone(moment, other))
        )
    if stage in ("hull", "envelope"):
        x, y = curve.fpr[curve.hull], curve.tpr[curve.hull]
        marks += [
            Line("hull", x, y, Tone.ACCENT, 1.6),
            Points("corners", x, y, Tone.ACCENT, 9, hollow=True),
        ]
    x0, y0 = float(curve.fpr[moment.point]), float(curve.tpr[moment.point])
    if stage == "cost":
        marks.append(
            Line(
                "iso-cost",
                *_across_the_square(x0, y0, moment.probability_cost),
                Tone.ACCENT,
                1.6,
                dashed=True,
            )
        )
    label = f"({moment.show_short(x0)}, {moment.show_short(y0)})"
    # In the corner that the curve keeps away from.
    across, up = (1, 0) if curve.auc >= 0.5 else (0, 1)
    marks += [
        *_trace(moment, curve.fpr, curve.tpr, drawn),
        Note("label", across, up, label, Tone.ACCENT, (across, 1 - up)),
    ]
    return Plot(
        key="roc",
        title="ROC"
        if moment.building or stage == "threshold"
        else f"ROC · AUC {moment.show(curve.auc)}",
        legend=_legend(moment),
        x=_unit_axis(tr("false positive rate")),
        y=_unit_axis(tr("true positive rate")),
        marks=tuple(marks),
    )


def _across_the_square(x: float, y: float, cost: float) -> tuple[Floats, Floats]:
    """The iso-cost line through a point: it runs `cost` across for every 1 − `cost` up."""
    moving = [(at, speed) for at, speed in ((x, cost), (y, 1 - cost)) if speed > 0]
    reach = np.array(
        [max(-at / speed for at, speed in moving), min((1 - at) / speed for at, speed in moving)]
    )
    return x + cost * reach, y + (1 - cost) * reach


def _class_curves(moment: Moment) -> Plot:
    each = moment.scoring.each_class
    assert each is not None
    marks: list[Mark] = [Line("chance", _UNIT, _UNIT, Tone.FAINT, 1, dashed=True)]
    marks += [
        Line(f"class {k}", c.fpr[_drawn(c)], c.tpr[_drawn(c)], k, 2)
        for k, c in enumerate(each.curves)
    ]
    return replace(
        _roc(moment), title=tr("ROC of each class"), legend=moment.names.legend, marks=tuple(marks)
    )


def _precision_recall(moment: Moment) -> Plot:
    curve, drawn = moment.curve, _drawn(moment.curve)[1:]
    marks: list[Mark] = [
        Line("chance", _UNIT, np.full(2, moment.table_prior), Tone.FAINT, 1, dashed=True)
    ]
    if moment.stage == "pr":
        even = np.array([curve.break_even])
        marks += [
            _under(*_steps(curve.tpr[drawn], curve.precision[drawn])),
            Line("equal", _UNIT, _UNIT, Tone.ACCENT, 1, dashed=True),
            Points("even", even, even, Tone.ACCENT, 13, hollow=True),
            Note("even", float(even[0]) - 0.06, float(even[0]) + 0.03, "BEP", Tone.ACCENT, (1, 1)),
        ]
    for other in _others(moment):
        points = _drawn(other.curve)[1:]
        marks.append(
            Line(
                other.name,
                *_steps(other.curve.tpr[points], other.curve.precision[points]),
                _tone(moment, other),
            )
        )
    return Plot(
        key="pr",
        title="P-R"
        if moment.building or moment.stage in ("threshold", "auc", "pairs", "hull")
        else f"P-R · AP {moment.show(curve.average_precision)}",
        x=_unit_axis(tr("recall")),
        y=_unit_axis(tr("precision")),
        marks=(*marks, *_trace(moment, curve.tpr, curve.precision, drawn, stepped=True)),
    )


def _cost(moment: Moment) -> Plot:
    curve, point = moment.curve, moment.point

    def lines(key: str, points: Ints, tone: Tone, width: float) -> Line:
        ends = np.column_stack(
            [curve.fpr[points], 1 - curve.tpr[points], np.full(len(points), np.nan)]
        )
        return Line(key, np.tile([0, 1, np.nan], len(points)), ends.ravel(), tone, width)

    shown = np.arange(len(curve.tp)) if len(curve.tp) <= _MOST_COST_LINES else curve.hull
    marks: list[Mark] = [
        lines("lines", shown[shown <= point] if moment.building else shown, Tone.LINE, 0.7)
    ]
    x, y = curve.envelope
    if moment.stage == "envelope":
        marks.append(_under(x, y))
    for each in () if moment.building else (*_others(moment), moment.scoring):
        marks.append(Line(f"envelope {each.name}", *each.curve.envelope, _tone(moment, each), 2))
    marks.append(lines("here", np.array([point]), Tone.ACCENT, 2.2))
    if moment.stage == "cost":
        at = np.array([moment.probability_cost])
        marks += [
            Line("now", np.repeat(at, 2), _UNIT, Tone.ACCENT, 1.2, dashed=True),
            Points("now", at, curve.costs(at[0])[[point]], Tone.ACCENT, 12),
        ]
    # Good scores hug the floor, so the axis closes in on them.
    top = min(max(0.2, *(4 * float(s.curve.envelope[1].max()) for s in moment.model.scorings)), 1)
    # Anywhere along a line picks its threshold.
    along = np.tile(np.linspace(0, 1, 21), len(shown))
    owners = np.repeat(shown, 21)
    heights = (1 - curve.tpr[owners]) * along + curve.fpr[owners] * (1 - along)
    marks.append(
        Points(
            "targets",
            along,
            heights,
            Tone.ACCENT,
            14,
            pick=(moment.slot, moment.stops[owners]),
            unseen=True,
        )
    )
    return Plot(
        key="cost",
        title=tr("Cost curve"),
        caption="" if len(shown) == len(curve.tp) else tr("Lines of the hull only"),
        x=_unit_axis(tr("probability cost")),
        y=Axis(tr("normalised cost"), -0.04 * top, 1.04 * top),
        marks=tuple(marks),
    )


def _scores(moment: Moment) -> Plot:
    model, c, threshold = moment.model, moment.confusion, float(moment.stops[moment.point])
    axis, places = axis_around(tr("score"), moment.stops[::-1], 0.16), thinned(len(model.rows))
    rows, scores = model.rows[places], moment.scoring.scores[places]
    # Spread out within the lane, so that tied and crowded rows can be seen.
    crowded = len(rows) > _MOST_DOTS or len(moment.curve.thresholds) < len(rows)
    heights = model.is_positive[places] + crowded * 0.36 * (places * 0.618034 % 1 - 0.5)
    marks: list[Mark] = [
        Area(
            "called",
            np.array([threshold, axis.high, axis.high, threshold]),
            np.array([-0.7, -0.7, 2, 2]),
            Tone.ACCENT_SOFT,
        )
    ]
    for label in range(model.data.class_count):
        chosen = model.data.labels[rows] == label
        marks.append(
            Points(
                f"class {label}",
                scores[chosen],
                heights[chosen],
                label,
                9 if len(rows) <= _MOST_DOTS else 5,
                pick=(moment.slot, scores[chosen]),
            )
        )
    for name, count, side, height in (
        ("FN", c.fn, 0, 1.45),
        ("TP", c.tp, 1, 1.45),
        ("TN", c.tn, 0, -0.45),
        ("FP", c.fp, 1, -0.45),
    ):
        marks.append(
            Note(
                name,
                (axis.low, axis.high)[side],
                height,
                f" {name} {count:,} ",
                Tone.MUTED,
                (side, 0.5),
            )
        )
    marks.append(
        Handle(
            "threshold",
            "x",
            threshold,
            moment.show_score(moment.point),
            moment.stops[::-1],
            moment.slot,
        )
    )
    negative = (
        moment.names.label(1 - model.positive) if model.data.class_count == 2 else tr("others")
    )
    return Plot(
        key="scores",
        title=tr("Scores"),
        hint=tr("Drag the threshold"),
        caption=thinning_caption(len(model.rows)),
        x=axis,
        y=Axis("", -0.7, 2, named_ticks=((1, moment.names.label(model.positive)), (0, negative))),
        marks=tuple(marks),
    )


def _distributions(recipe: Recipe) -> Plot:
    x, marks = np.linspace(-3.5, 8.5, 200), list[Mark]()
    for label, mean, share in (
        (1, 0.0, 1 - recipe.positive_share),
        (0, recipe.separation, recipe.positive_share),
    ):
        y = share * np.exp(-((x - mean) ** 2) / 2)
        marks += [
            replace(_under(x, y), key=f"area {label}", colour=label),
            Line(f"bell {label}", x, y, label, 2),
        ]
    apart = tr("{value} apart", value=f"{recipe.separation:g}")
    share_label = tr("{value} positive", value=f"{100 * recipe.positive_share:g}%")
    marks += [
        Handle(
            "share",
            "y",
            recipe.positive_share,
            share_label,
            np.arange(1, 100) / 100,
            Slot("data.positive_share"),
            (0.8, 1),
        ),
        Handle(
            "separation", "x", recipe.separation, apart, np.arange(51) / 10, Slot("data.separation")
        ),
    ]
    return Plot(
        key="distributions",
        title=tr("Where the scores come from"),
        hint=tr("Drag either line"),
        legend=(Swatch(0, "p"), Swatch(1, "n")),
        x=Axis(tr("score"), -3.5, 8.5),
        y=Axis(tr("relative frequency"), -0.06, 1.2, ticks_from=0),
        marks=tuple(marks),
    )


def _cost_form(moment: Moment) -> FormFigure:
    settings = moment.settings
    costs, kinds = settings.to_json()["costs"], (tr("positive"), tr("negative"))

    def cell(truth: int, answer: int) -> Field | Text:
        if truth == answer:
            return "0"
        name = tr("Cost of a false positive") if truth else tr("Cost of a false negative")
        return Field(
            name, f"{costs[truth][answer]:.10g}", (), Slot("costs", costs, (truth, answer))
        )

    prior = Field(
        settings.specs()["prior"].label,
        "" if settings.prior is None else f"{settings.prior:.10g}",
        (),
        Slot("prior"),
        moment.show_short(moment.table_prior),
    )
    return FormFigure(
        key="costs",
        title=tr("Cost matrix"),
        hint=tr("Type your own"),
        matrix=(
            ("", tr("called positive"), tr("called negative")),
            *((kind, cell(truth, 0), cell(truth, 1)) for truth, kind in enumerate(kinds)),
        ),
        fields=(prior,),
    )
