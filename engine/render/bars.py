"""Horizontal bars with their names and values."""

from ..content.figures import BarFigure, Tone
from ..messages import say
from .drawing import Box, Drawing, Hotspot, Label, Rect
from .fonts import text_width, wrap

_SIZE = 13
_LINE = 15
_LEAST_PITCH = 17
_GREATEST_PITCH = 44


def draw_bars(figure: BarFigure, language: str, width: float, height: float) -> Drawing:
    """It comes out taller than `height` only if the bars cannot be made to fit."""
    names = [say(bar.label, language) for bar in figure.bars]
    widest = max(text_width(name, _SIZE, bold=True) for name in names)
    name_width = min(widest, 0.42 * width)
    lines = [wrap(name, name_width, _SIZE, bold=True, most=3) for name in names]
    pitch = min(max(height / len(names), _LEAST_PITCH), _GREATEST_PITCH)
    pitches = [max(pitch, _LINE * len(each) + 2) for each in lines]
    axis = name_width + 16
    # A fixed allowance for the values, so that bars keep their length from step to step.
    scale = max(width - axis - min(120, 0.33 * width), 10) / (figure.longest or 1)

    drawing = Drawing(width, max(height, sum(pitches)))
    top = (drawing.height - sum(pitches)) / 2
    drawing.add(Box(Rect(axis - 1, top, 1, sum(pitches)), Tone.LINE))
    for bar, name, name_lines, room in zip(figure.bars, names, lines, pitches, strict=True):
        middle, length = top + room / 2, scale * (bar.value or 0)
        for i, line in enumerate(name_lines):
            x = axis - 10 - text_width(line, _SIZE, bar.strong)
            y = middle + _LINE * (i - (len(name_lines) - 1) / 2)
            drawing.add(Label(x, y, line, _SIZE, bold=bar.strong))
        thickness = min(0.62 * pitch, 24)
        if length:
            drawing.add(
                Box(Rect(axis, middle - thickness / 2, max(length, 1), thickness), bar.colour)
            )
        ink = Tone.FAINT if bar.value is None else Tone.INK
        strong = bar.strong and bar.value is not None
        drawing.add(Label(axis + length + 8, middle, say(bar.text, language), _SIZE, ink, strong))
        rect = Rect(1, top, width - 2, room)
        if bar.pick:
            outline = Box(rect, stroke=Tone.ACCENT_SOFT, radius=5)
            drawing.hotspots.append(Hotspot(rect, bar.pick, name, (outline,)))
        if bar.strong:
            drawing.subject = rect
        top += room
    return drawing
