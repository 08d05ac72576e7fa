"""Tables of ranks, and the two ways to draw a critical difference."""

import numpy as np

from ...algorithms.significance import Ranking
from ...content.figures import Axis, Line, Mark, Note, Plot, Points, TableFigure, TableRow, Tone
from ...content.gestures import Edit
from ...content.numbers import decimal, weight
from ...messages import Text, tr
from .friedman_model import Moment
from .verdicts import LEVELS, alpha_handle

MOST_ROWS_WORKED = 30


def rank_table(moment: Moment) -> TableFigure:
    model = moment.model
    ranked = 0 if moment.scene == "start" else int(moment.part or len(model.rows))
    rows = [
        TableRow(
            (name, *(weight(rank) if place < ranked else "?" for rank in ranks)),
            moment.part == str(place + 1),
            Edit(step=f"rank/{place + 1}"),
        )
        for place, (name, ranks) in enumerate(
            zip(model.row_names[:MOST_ROWS_WORKED], model.ranking.ranks, strict=False)
        )
    ]
    if moment.scene not in ("start", "rank"):
        rows.append(TableRow((tr("mean rank"), *map(moment.show, model.ranking.means)), True))
    return TableFigure.of(
        "ranks", tr("Ranks"), (tr("data set"), *model.titles), rows, total=len(model.rows)
    )


def rank_lines(moment: Moment) -> Plot:
    """A lane for each algorithm, with a dot for each data set."""
    model, (n, k) = moment.model, moment.model.values.shape
    count = min(0 if moment.scene == "start" else int(moment.part or n), 100)
    lanes = -np.arange(k) + np.linspace(0.25, -0.25, min(n, 100))[:count, None]
    ranks = model.ranking.ranks[:count]
    marks: list[Mark] = [
        Line("middle", np.full(2, (k + 1) / 2), np.array([-k, 1.0]), Tone.FAINT, 1, dashed=True),
        Points("ranks", ranks.ravel(), lanes.ravel(), Tone.TEAL, 8),
    ]
    if moment.scene == "rank":
        marks.append(Points("newest", ranks[-1], lanes[-1], Tone.ACCENT, 15, hollow=True))
    elif count:
        marks.append(Points("means", model.ranking.means, -np.arange(float(k)), Tone.ACCENT, 15))
    return Plot(
        key="dots",
        title=tr("A dot for each data set"),
        caption=tr("If all were equally good, each would average the dashed line"),
        x=Axis(tr("rank"), 0.5, k + 0.5, whole=True),
        y=Axis(
            "", 0.4 - k, 0.6, named_ticks=tuple((-float(a), t) for a, t in enumerate(model.titles))
        ),
        marks=tuple(marks),
    )


def interval_plot(moment: Moment) -> Plot:
    """Zhou's figure 2.8: bars one critical difference long, which overlap unless two differ."""
    model, alpha = moment.model, moment.settings.alpha
    means, k = model.ranking.means, len(model.names)
    half, best = model.ranking.critical_difference(alpha) / 2, float(means.min())
    places = [best + model.ranking.critical_difference(level) / 2 for level in LEVELS]
    reach, lanes = max(half, places[-1] - best) + 0.2, -np.arange(float(k))
    ends = np.column_stack([means - half, means + half, np.full(k, np.nan)])
    return Plot(
        key="intervals",
        title=tr("Bars that do not overlap differ"),
        hint=tr("Drag the line"),
        x=Axis(tr("mean rank"), best - reach, float(means.max()) + reach),
        y=Axis("", 0.4 - k, 0.9, named_ticks=tuple(zip(lanes.tolist(), model.titles, strict=True))),
        marks=(
            Line("bars", ends.ravel(), np.repeat(lanes, 3), Tone.TEAL, 4),
            Points("means", means, lanes, Tone.INK, 11),
            alpha_handle(alpha, best + half, places),
        ),
    )


def difference_diagram(ranking: Ranking, titles: tuple[Text, ...], alpha: float) -> Plot:
    """Demšar's: a bar joins those that cannot be told apart."""
    k, groups = len(titles), ranking.groups(alpha)
    order = np.argsort(ranking.means, stable=True).tolist()
    gap, marks = ranking.critical_difference(alpha), list[Mark]()
    top = len(groups) + 1.0
    for place, each in enumerate(order):
        x, y = float(ranking.means[each]), top + k - 1 - place
        marks.append(Line(f"stem {each}", np.full(2, x), np.array([0, y]), Tone.FAINT, 1.4))
        marks.append(Points(f"tip {each}", np.array([x]), np.array([y]), Tone.INK, 8))
        marks.append(Note(f"name {each}", x + 0.012 * k, y, titles[each], Tone.INK, (0, 0.5)))
    for place, group in enumerate(groups):
        ends = ranking.means[[group[0], group[-1]]] + np.array([-0.02, 0.02]) * k
        marks.append(Line(f"group {place}", ends, np.full(2, place + 0.8), Tone.ACCENT, 5))
    marks.append(Line("ruler", np.array([1, 1 + gap]), np.full(2, top + k), Tone.TEAL, 3))
    marks.append(Note("ruler", 1, top + k + 0.1, f"CD = {decimal(gap, 3)}", Tone.TEAL, (0, 1)))
    return Plot(
        key="diagram",
        title=tr("Critical difference diagram"),
        caption=tr("A thick bar joins those that cannot be told apart"),
        x=Axis(tr("mean rank"), 1 - 0.1 * k, max(1.3 * k, 1.1 + gap), ticks_from=1, ticks_to=k),
        y=Axis("", 0, 1.15 * (top + k) + 0.5, named_ticks=()),
        marks=tuple(marks),
    )
