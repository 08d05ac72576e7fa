"""Class markers with words or counts beside them."""

from collections.abc import Sequence

from ..content.figures import Colour, Swatch, Tone
from ..content.numbers import weight
from ..messages import Text, say
from .drawing import LINE_SPACING, Drawing, Label, Marker, paragraph
from .fonts import elide, text_width


def _add(drawing: Drawing, swatch: Swatch, text: str, size: float, ink: Colour) -> None:
    left, marker = drawing.width + (0.7 * size if drawing.items else 0), 0.7 * size
    middle = drawing.height / 2
    drawing.add(
        Marker(left + marker / 2, middle, marker, swatch.colour, swatch.hollow),
        Label(left + marker + 0.3 * size, middle, text, size, ink),
    )
    drawing.width = left + marker + 0.3 * size + text_width(text, size)


def draw_tally(counts: Sequence[float], size: float, most_width: float) -> Drawing:
    """●9 ▲5, or only the total where there is no room for that."""
    drawing = Drawing(0, round(size * LINE_SPACING))
    for label, count in enumerate(counts):
        if count or len(counts) == 2:
            _add(drawing, Swatch(label, ""), weight(count, 2), size, Tone.MUTED)
    if drawing.items and drawing.width <= most_width:
        return drawing
    total = f"n = {weight(sum(counts), 2)}"
    only_total = Label(0, drawing.height / 2, total, size, Tone.MUTED)
    return Drawing(text_width(total, size), drawing.height, [only_total])


def draw_swatch(swatch: Swatch, language: str, size: float, most_width: float) -> Drawing:
    drawing = Drawing(0, round(size * LINE_SPACING))
    _add(
        drawing, swatch, elide(say(swatch.text, language), most_width - size, size), size, Tone.INK
    )
    return drawing


def draw_legend(
    swatches: Sequence[Swatch], language: str, width: float, more: Text = ""
) -> Drawing:
    """In rows, as many as it takes."""
    legend, x, y, size = Drawing(), 0.0, 0.0, 12 if len(swatches) <= 12 else 10
    entries = [draw_swatch(swatch, language, size, width) for swatch in swatches]
    if more:
        entries.append(paragraph(say(more, language), width, size, Tone.MUTED))
    for entry in entries:
        if x and x + entry.width > width:
            x, y = 0.0, y + entry.height
        legend.place(entry, x, y)
        legend.width, legend.height = max(legend.width, x + entry.width), y + entry.height
        x += entry.width + size
    return legend
