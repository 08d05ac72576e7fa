"""A step's words and working as one column."""

from ..content.figures import TableFigure, Tone
from ..content.step import CodeLine, Formula, Step
from ..messages import say
from .drawing import Box, Drawing, Rect, paragraph
from .equations import draw_caption, draw_formula
from .tables import draw_table

_GAP = 13


def draw_explanation(step: Step, language: str, width: float) -> Drawing:
    drawing = paragraph(say(step.where, language), width, 12, Tone.MUTED, most_lines=3)
    drawing.stack(paragraph(say(step.title, language), width, 18, bold=True), 1)
    drawing.stack(paragraph(say(step.narration, language), width, 14), 6)
    for part in step.in_reading_order:
        if isinstance(part, Formula):
            drawing.stack(draw_formula(part, language, width), _GAP)
        elif isinstance(part, TableFigure):
            drawing.stack(_draw_captioned_table(part, language, width), _GAP)
        else:
            drawing.stack(_draw_aside(say(part, language), width), _GAP - 3)
    drawing.width = width
    return drawing


def _draw_aside(text: str, width: float) -> Drawing:
    words = paragraph(text, width - 12, 12.5, Tone.MUTED)
    aside = Drawing(width, words.height)
    aside.add(Box(Rect(0, 1, 3, words.height - 2), Tone.ACCENT_SOFT, radius=1.5))
    aside.place(words, 12, 0)
    return aside


def draw_pseudocode(
    lines: tuple[CodeLine, ...], current: int | None, language: str, width: float
) -> Drawing:
    drawing = Drawing(width)
    for number, line in enumerate(lines):
        indent, here = 8 + 14 * line.indent, number == current
        tone = Tone.ACCENT if here else Tone.MUTED
        words = paragraph(say(line.text, language), width - indent, 12, tone)
        if here:
            drawing.add(
                Box(Rect(0, drawing.height, width, words.height), Tone.ACCENT_WASH, radius=4)
            )
        drawing.place(words, indent, drawing.height)
        drawing.height += words.height
    drawing.height += 4
    return drawing


def _draw_captioned_table(table: TableFigure, language: str, width: float) -> Drawing:
    drawing = draw_caption(say(table.title, language), width)
    drawing.stack(draw_table(table, language, width), 2)
    drawing.stack(paragraph(say(table.caption, language), width, 12, Tone.MUTED), 2)
    return drawing


def draw_note(note: str, width: float) -> Drawing:
    """The user's own lines, each wrapped."""
    drawing = Drawing(width, 0)
    for line in note.splitlines():
        part = paragraph(line, width, 13)
        drawing.place(part, 0, drawing.height)
        drawing.height += part.height or 8
    return drawing
