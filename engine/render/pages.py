"""What goes into an exported file: one figure with its title, or a whole step."""

from ..content.figures import (
    BarFigure,
    Field,
    Figure,
    FormFigure,
    GridFigure,
    Pane,
    Plot,
    Swatch,
    TableFigure,
    TableRow,
    Tone,
    TreeFigure,
)
from ..content.numbers import decimal
from ..content.step import Step
from ..messages import Text, say, tr
from .bars import draw_bars
from .drawing import Box, Drawing, Group, Label, PlotArea, Rect, paragraph
from .explanation import draw_explanation
from .fonts import text_width
from .heading import draw_heading
from .tables import draw_table
from .tree import draw_tree

_PADDING, _GAP = 16, 10
_FIGURE_WIDTH, _FIGURE_HEIGHT = 620, 400
_PAGE_WIDTH, _PAGE_HEIGHT, _EXPLANATION_WIDTH, _HEADER = 1280, 720, 440, 50
_GREATEST_ZOOM = 1.3
_GRID_ROWS, _GRID_COLUMNS = 40, 7


def form_as_table(form: FormFigure) -> TableFigure:
    def shown(cell: Field | Text) -> Text:
        if isinstance(cell, Field):
            return dict(cell.choices).get(cell.value, cell.value) or cell.when_empty
        return cell

    headers, *matrix = [tuple(map(shown, row)) for row in form.matrix] or [()]
    width = max(len(headers), 2)
    fields = ((field.label, shown(field), *[""] * (width - 2)) for field in form.fields)
    rows = tuple(TableRow(cells) for cells in (*matrix, *fields))
    return TableFigure(
        key=form.key, title=form.title, headers=headers, rows=rows, align="l" * width
    )


def grid_as_table(grid: GridFigure) -> TableFigure:
    """As much as a page holds: the first rows, and columns evenly spread."""
    count = len(grid.headers)
    columns = sorted({round(i * (count - 1) / (_GRID_COLUMNS - 1)) for i in range(_GRID_COLUMNS)})
    rows = (
        TableRow(
            (Swatch(int(label), str(row + 1)), *(decimal(values[c], grid.places) for c in columns)),
            strong=row == grid.picked,
        )
        for row, label, values in zip(
            grid.rows[:_GRID_ROWS], grid.labels, grid.values, strict=False
        )
    )
    return TableFigure(
        key=grid.key,
        title=grid.title,
        headers=(tr("row"), *(grid.headers[column] for column in columns)),
        rows=tuple(rows),
        align="l" + "r" * len(columns),
        omitted=max(len(grid.rows) - _GRID_ROWS, 0),
    )


def figure_body(
    figure: Figure, language: str, width: float = _FIGURE_WIDTH, height: float | None = None
) -> Drawing:
    """With no height, the figure takes what suits it."""
    match figure:
        case TreeFigure():
            return draw_tree(figure, language)
        case BarFigure():
            return draw_bars(
                figure, language, width, height or (90 if figure.upright else 34 * len(figure.bars))
            )
        case Plot():
            rect = Rect(0, 0, width, height or _FIGURE_HEIGHT)
            return Drawing(rect.width, rect.height, [PlotArea(rect, figure)])
        case FormFigure():
            return figure_body(form_as_table(figure), language, width, height)
        case GridFigure():
            return figure_body(grid_as_table(figure), language, width, height)
    assert isinstance(figure, TableFigure)
    if height is None:
        return draw_table(figure, language, width)
    return draw_table(figure, language, width, height)


def figure_page(figure: Figure, language: str) -> Drawing:
    body = figure_body(figure, language)
    width = max(body.width, 320)
    heading = draw_heading(figure, language, width, most_swatches=None)
    top = _PADDING + heading.height + _GAP
    page = Drawing(width + 2 * _PADDING, top + body.height + _PADDING)
    page.add(Box(Rect(0, 0, page.width, page.height), Tone.SURFACE))
    page.place(heading, _PADDING, _PADDING)
    page.place(body, (page.width - body.width) / 2, top)
    return page


def step_page(
    step: Step, panes: tuple[Pane, ...], title: Text, position: Text, language: str
) -> Drawing:
    """16:9, unless the working needs a taller page."""
    explanation = draw_explanation(step, language, _EXPLANATION_WIDTH - 2 * _PADDING)
    page = Drawing(_PAGE_WIDTH, max(_PAGE_HEIGHT, _HEADER + explanation.height + 3 * _PADDING))
    page.add(Box(Rect(0, 0, page.width, page.height), Tone.PAGE))
    heading = paragraph(say(title, language), _PAGE_WIDTH - 260, 17, bold=True, most_lines=1)
    page.place(heading, _PADDING, (_HEADER - heading.height) / 2)
    counter = say(position, language)
    left = page.width - _PADDING - text_width(counter, 13)
    page.add(Label(left, _HEADER / 2, counter, 13, Tone.MUTED))

    height = page.height - _HEADER - _PADDING
    side = Rect(page.width - _PADDING - _EXPLANATION_WIDTH, _HEADER, _EXPLANATION_WIDTH, height)
    page.add(Box(side, Tone.SURFACE, Tone.BORDER, radius=10))
    page.place(explanation, side.x + _PADDING, side.y + _PADDING)
    across, down = side.x - _PADDING, height + _GAP
    for pane in panes:
        x, y = _PADDING + pane.left * across, _HEADER + pane.top * down
        card = Rect(x, y, pane.width * across - _GAP, pane.height * down - _GAP)
        _add_card(page, card, pane.figure, language)
    return page


def _add_card(page: Drawing, card: Rect, figure: Figure, language: str) -> None:
    page.add(Box(card, Tone.SURFACE, Tone.BORDER, radius=10))
    width = card.width - 2 * _PADDING
    heading = draw_heading(figure, language, width)
    page.place(heading, card.x + _PADDING, card.y + _GAP)
    top = card.y + _GAP + heading.height + 4
    height = max(card.bottom - _GAP - top, 40)
    body = figure_body(figure, language, width, height)
    scale = min(width / body.width, height / body.height, _GREATEST_ZOOM)
    page.add(Group(body, card.middle - scale * body.width / 2, top, scale))
