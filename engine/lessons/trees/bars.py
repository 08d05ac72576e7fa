"""Bar charts of one node: the attributes' scores, and a leaf's classes."""

import numpy as np

from ...algorithms.splits import Split
from ...algorithms.tree_use import deciding_counts
from ...content.figures import Bar, BarFigure, Tone
from ...content.gestures import Edit
from ...messages import Text, join, tr
from .moment import Moment
from .outline import Stage, node_key

_MOST_BARS, _MOST_BARS_WITH_UNDRAWN = 40, 13


def score_bars(moment: Moment) -> BarFigure:
    contest, place, node = moment.contest, moment.place, moment.node
    candidates = contest.candidates.tolist()
    undrawn = [] if node.offered is None else np.flatnonzero(~node.offered).tolist()
    compared = place.stage in (Stage.COMPARE, Stage.SPLIT, Stage.LEAF)
    scored_until = len(contest.gains) if compared else place.attribute or 0
    scored_now = Stage.RATIO if moment.settings.criterion == "gain_ratio" else Stage.TRY
    scored_until += place.stage is scored_now
    marked = contest.winner if place.stage is Stage.COMPARE else place.attribute
    if place.stage is Stage.SPLIT:
        marked = moment.attribute
    scores, merits, tied = contest.scores.copy(), contest.merits, node.tied
    longest = float(np.nanmax(scores))
    if place.stage is Stage.SPLIT:
        # The user may have moved the threshold away from this attribute's best.
        scores[moment.attribute] = moment.score(moment.working)

    def remark(attribute: int) -> Text:
        if not compared:
            return ""
        if node.overruled and place.stage is Stage.SPLIT and attribute == marked:
            return tr("yours")
        if np.isnan(merits[attribute]):
            return tr("low gain")
        return tr("tie") if attribute in tied else ""

    def choosing(attribute: int) -> Edit:
        if attribute == contest.winner and node.split:
            return (
                moment.yielding() if node.overruled else Edit(step=node_key(node.path, Stage.SPLIT))
            )
        return moment.overruling(Split(attribute))

    def bar(attribute: int) -> Bar:
        name, strong = moment.names.attribute(attribute), attribute == marked
        if attribute in undrawn:
            return Bar(name, None, tr("not drawn"))
        if attribute >= scored_until:
            return Bar(name, None, tr("not scored yet"), strong=strong)
        text = join([moment.show(scores[attribute]), remark(attribute)], "dot")
        colour = Tone.ACCENT if strong else Tone.ACCENT_SOFT
        if compared and np.isnan(merits[attribute]):
            colour = Tone.BORDER
        return Bar(name, float(scores[attribute]), text, colour, strong, choosing(attribute))

    if len(contest.gains) <= _MOST_BARS_WITH_UNDRAWN:
        candidates = sorted([*candidates, *undrawn])
    start = candidates.index(marked or 0) // _MOST_BARS * _MOST_BARS if marked in candidates else 0
    shown = candidates[start : start + _MOST_BARS]
    return BarFigure(
        key="scores",
        title={
            "gain": tr("Information gain"),
            "gain_ratio": tr("Gain ratio"),
            "gini": tr("Gini index (lower is better)"),
        }[moment.settings.criterion],
        hint=tr("Click a bar to split on it instead") if scored_until > candidates[0] else "",
        caption=tr("{n} more not shown", n=rest) if (rest := len(candidates) - len(shown)) else "",
        bars=tuple(map(bar, shown)),
        longest=max(longest, float(np.nanmax(scores))),
    )


def class_bars(moment: Moment) -> BarFigure:
    counts, node = deciding_counts(moment.model.tree, moment.index), moment.node
    decided = moment.place.stage is Stage.LEAF
    listed = range(len(counts)) if len(counts) <= 6 else np.flatnonzero(counts).tolist()
    return BarFigure(
        key="classes",
        title=tr("Rows of each class")
        if node.counts.any()
        else tr("Rows of each class, in the parent"),
        bars=tuple(
            Bar(
                moment.names.label(label),
                float(counts[label]),
                moment.show_weight(counts[label]),
                label,
                strong=decided and label == node.label,
            )
            for label in listed
        ),
        longest=float(counts.max()),
    )
