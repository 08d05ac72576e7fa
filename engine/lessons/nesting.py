"""Showing one lesson's steps inside another's. They can be looked through, but not edited."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from ..content.figures import (
    BarFigure,
    Figure,
    Handle,
    Line,
    Pane,
    Plot,
    TableFigure,
    Tone,
    TreeFigure,
)
from ..content.gestures import Edit
from ..content.step import Step

PartT = TypeVar("PartT")


def _moved(edit: Edit | None, prefix: str) -> Edit | None:
    if edit is None or edit.settings:
        return None
    return replace(edit, step=edit.step and f"{prefix}/{edit.step}")


def _nested(part: PartT, prefix: str) -> PartT:
    moved: Figure
    match part:
        case TreeFigure():
            moved = replace(
                part, nodes=tuple(replace(n, pick=_moved(n.pick, prefix)) for n in part.nodes)
            )
        case BarFigure():
            moved = replace(
                part, bars=tuple(replace(b, pick=_moved(b.pick, prefix)) for b in part.bars)
            )
        case TableFigure():
            moved = replace(
                part, rows=tuple(replace(r, pick=_moved(r.pick, prefix)) for r in part.rows)
            )
        case Plot():
            moved = replace(
                part,
                marks=tuple(_fixed(m, part) if isinstance(m, Handle) else m for m in part.marks),
            )
        case _:
            return part
    return replace(moved, hint="")


def _fixed(handle: Handle, plot: Plot) -> Line:
    across = plot.y if handle.axis == "x" else plot.x
    ends, at = (
        across.low + np.array(handle.span) * (across.high - across.low),
        np.full(2, handle.position),
    )
    x, y = (at, ends) if handle.axis == "x" else (ends, at)
    return Line(handle.key, x, y, Tone.ACCENT, 2)


def nested_step(step: Step, prefix: str) -> Step:
    working = tuple(_nested(part, prefix) for part in step.working)
    return replace(step, key=f"{prefix}/{step.key}", working=working, actions=(), on_row_pick=None)


def nested_panes(panes: tuple[Pane, ...], prefix: str) -> tuple[Pane, ...]:
    return tuple(replace(pane, figure=_nested(pane.figure, prefix)) for pane in panes)
