"""Blocks of drawing, flowed onto numbered pages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ..content.figures import TableFigure, Tone
from ..content.step import Formula, Step
from ..messages import Text, say
from .drawing import Box, Drawing, Label, Rect, paragraph, shrunk
from .explanation import draw_part
from .fonts import elide, text_width

# In points.
PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
# Points for a pixel of a drawing, which makes running text 10 points high.
PAPER_SCALE = 0.72
_MARGIN, _FOOTER = 68, 24
_ROWS_IN_A_PIECE = 30


@dataclass(frozen=True)
class Block:
    drawing: Drawing
    gap: float = 10  # above it
    keep_with_next: bool = False


@dataclass(frozen=True)
class Paper:
    name: str
    language: str

    @property
    def width(self) -> float:
        """Between the margins, as is `height`."""
        return PAPERS[self.name][0] / PAPER_SCALE - 2 * _MARGIN

    @property
    def height(self) -> float:
        return PAPERS[self.name][1] / PAPER_SCALE - 2 * _MARGIN - _FOOTER / 2

    def words(
        self, text: Text, size: float = 14, colour: Tone = Tone.INK, bold: bool = False
    ) -> Drawing:
        return paragraph(say(text, self.language), self.width, size, colour, bold)

    def title(self, text: Text, below: Text) -> Block:
        drawing = self.words(text, 24, bold=True)
        drawing.stack(self.words(below, 14, Tone.MUTED))
        return Block(drawing, keep_with_next=True)

    def heading(self, above: Text, text: Text) -> Block:
        drawing = Drawing(self.width, 8, [Box(Rect(0, 0, self.width, 0.8), Tone.BORDER)])
        drawing.stack(self.words(above, 12, Tone.MUTED))
        drawing.stack(self.words(text, 17, bold=True))
        return Block(drawing, 20, keep_with_next=True)

    def table(self, table: TableFigure) -> Iterator[Block]:
        """A long one in pieces, each with the headings. A narrow one is not stretched."""
        width = min(self.width, max(100 * len(table.align), 480))
        starts = range(0, max(len(table.rows), 1), _ROWS_IN_A_PIECE)
        for start in starts:
            piece = replace(
                table,
                rows=table.rows[start : start + _ROWS_IN_A_PIECE],
                omitted=table.omitted * (start == starts[-1]),
            )
            yield Block(draw_part(piece, self.language, max(width, 50 * len(table.align))))

    def working(self, step: Step) -> Iterator[Block]:
        for part in (*step.working, *step.asides):
            if isinstance(part, TableFigure):
                yield from self.table(part)
            else:
                yield Block(
                    draw_part(part, self.language, self.width),
                    10 if isinstance(part, Formula) else 8,
                )

    def pages(self, blocks: Iterable[Block], footer: Text) -> Iterator[Drawing]:
        """One at a time, so that a long document needs little memory."""
        column, number = Drawing(), 1
        for run in _runs(blocks):
            together = Drawing()
            for block in run:
                together.stack(shrunk(block.drawing, self.width, self.height), block.gap)
            if column.height and column.height + run[0].gap + together.height > self.height:
                yield self._page(column, footer, number)
                column, number = Drawing(), number + 1
            column.stack(shrunk(together, self.width, self.height), run[0].gap)
        yield self._page(column, footer, number)

    def _page(self, column: Drawing, footer: Text, number: int) -> Drawing:
        width, height = PAPERS[self.name]
        page = Drawing(width / PAPER_SCALE, height / PAPER_SCALE)
        page.place(column, _MARGIN, _MARGIN)
        y, count = _MARGIN + self.height + _FOOTER, str(number)
        page.add(
            Label(
                _MARGIN, y, elide(say(footer, self.language), self.width - 50, 11), 11, Tone.MUTED
            )
        )
        page.add(Label(_MARGIN + self.width - text_width(count, 11), y, count, 11, Tone.MUTED))
        return page


def _runs(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """Those that must share a page."""
    run: list[Block] = []
    for block in blocks:
        run.append(block)
        if not block.keep_with_next:
            yield run
            run = []
    if run:
        yield run
