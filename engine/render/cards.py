"""Figures fitted to boxes, in such a way that they hold still from one step to the next."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..content.figures import (
    BarFigure,
    Figure,
    FormFigure,
    GridFigure,
    Pane,
    Plot,
    TableFigure,
    Tone,
    TreeFigure,
)
from .as_tables import form_as_table, grid_as_table
from .bars import draw_bars
from .drawing import Box, Drawing, Group, PlotArea, Rect, union
from .heading import draw_heading
from .tables import draw_table
from .tree import draw_tree

PADDING, GAP = 16, 10
USUAL_WIDTH, _USUAL_HEIGHT = 620, 400
_GREATEST_ZOOM = 1.3
_LEAST_WIDTH, _LEAST_HEIGHT = 150, 90


def figure_body(
    figure: Figure, language: str, width: float = USUAL_WIDTH, height: float | None = None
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
            rect = Rect(
                0,
                0,
                max(width, _LEAST_WIDTH),
                max(height or min(_USUAL_HEIGHT, 0.68 * width), _LEAST_HEIGHT),
            )
            return Drawing(rect.width, rect.height, [PlotArea(rect, figure)])
        case FormFigure():
            return figure_body(form_as_table(figure), language, width, height)
        case GridFigure():
            return figure_body(grid_as_table(figure), language, width, height)
    assert isinstance(figure, TableFigure)
    # Each column needs some room, so a wide table is drawn wide and then shrunk.
    width = max(width, 46 * len(figure.align))
    whole = draw_table(figure, language, width)
    if height is None or whole.height <= height:
        return whole
    # Likewise a long one, up to a point. Past that, rows are left out.
    excess = min(whole.height / height, 1.3)
    return draw_table(figure, language, excess * width, excess * height + 26)


def _place_of(pane: Pane) -> tuple[object, ...]:
    return pane.figure.key, pane.left, pane.top, pane.width, pane.height


def _shape_of(tree: TreeFigure) -> tuple[object, ...]:
    return tree.key, *(node.parent for node in tree.nodes)


def _extent(tree: Drawing) -> Rect:
    """In the layout's own coordinates, which are the same at every step."""
    (group,) = tree.items
    assert isinstance(group, Group)
    return Rect(-group.x, -group.y, tree.width, tree.height)


class Cards:
    """Gives each figure the most room that it needs at any of some steps."""

    def __init__(self, steps: Iterable[Sequence[Pane]], language: str) -> None:
        self.language = language
        self._alike = defaultdict[tuple[object, ...], list[Figure]](list)
        self._frames: dict[tuple[object, ...], Rect] = {}
        self._headings: dict[tuple[object, ...], float] = {}
        for pane in (pane for panes in steps for pane in panes):
            self._alike[_place_of(pane)].append(figure := pane.figure)
            if isinstance(figure, TreeFigure):
                extent = _extent(draw_tree(figure, language))
                self._frames[_shape_of(figure)] = union(
                    [extent, self._frames.get(_shape_of(figure), extent)]
                )

    def bare(
        self, pane: Pane, width: float, height: float | None, whole_legend: bool = False
    ) -> Drawing:
        """Its heading and its body. With no height, it takes what suits it."""
        most = None if whole_legend else 8
        key = (*_place_of(pane), width, most)
        if key not in self._headings:
            alike = self._alike.get(_place_of(pane), [pane.figure])
            self._headings[key] = max(
                draw_heading(each, self.language, width, most_swatches=most).height
                for each in alike
            )
        top = self._headings[key] + 6
        room = None if height is None else max(height - top, 24)
        body = self.body(pane.figure, width, room)
        scale = min(
            width / body.width, _GREATEST_ZOOM if room else 1, (room or body.height) / body.height
        )
        drawing = Drawing(width, height or top + scale * body.height)
        drawing.place(draw_heading(pane.figure, self.language, width, most_swatches=most), 0, 0)
        drawing.add(Group(body, (width - scale * body.width) / 2, top, scale))
        return drawing

    def body(
        self, figure: Figure, width: float = USUAL_WIDTH, height: float | None = None
    ) -> Drawing:
        body = figure_body(figure, self.language, width, height)
        if not isinstance(figure, TreeFigure):
            return body
        extent = _extent(body)
        frame = self._frames.get(_shape_of(figure), extent)
        return Drawing(
            frame.width, frame.height, [Group(body, extent.x - frame.x, extent.y - frame.y)]
        )

    def card(self, pane: Pane, width: float, height: float | None) -> Drawing:
        content = self.bare(pane, width - 2 * PADDING + 4, height and height - 2 * GAP)
        card = Drawing(width, height or content.height + 2 * GAP)
        card.add(
            Box(Rect(0.5, 0.5, width - 1, card.height - 1), Tone.SURFACE, Tone.BORDER, radius=10)
        )
        card.place(content, PADDING - 2, GAP)
        return card

    def spread(self, panes: Sequence[Pane], width: float, height: float) -> Drawing:
        """Each in its place, as in the window."""
        drawing, across, down = Drawing(width, height), width + GAP, height + GAP
        for pane in panes:
            card = self.card(pane, pane.width * across - GAP, pane.height * down - GAP)
            drawing.place(card, pane.left * across, pane.top * down)
        return drawing

    def stacked(self, panes: Sequence[Pane], width: float) -> Drawing:
        """One under another, for a narrow screen."""
        drawing = Drawing(width)
        for pane in sorted(panes, key=lambda pane: (pane.top, pane.left)):
            is_plot = isinstance(pane.figure, Plot)
            drawing.stack(self.card(pane, width, 170 + 150 * pane.height if is_plot else None), GAP)
        return drawing
