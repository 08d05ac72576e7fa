"""A live plot. Its items are updated in place, since rebuilding them would break a drag."""

from functools import cache
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainterPath, QResizeEvent, QTransform
from PySide6.QtWidgets import QGraphicsPathItem

from engine.content.figures import Area, Handle, Line, Mark, Note, Plot, Points, Regions, Tone
from engine.content.gestures import Edit
from engine.render.fonts import elide
from engine.render.palette import FADED_OPACITY, REGION_OPACITY
from engine.render.ticks import left_margin, scaled_alike, ticks
from gui.look import Look, font
from gui.views.painting import marker_path, pen

_BOTTOM_MARGIN = 38
# pyqtgraph cuts off what lies outside a unit square, such as the tips of a triangle.
_SYMBOL_ROOM = 1.3


def _cosmetic(look: Look, colour: Any, width: float = 1.0, dashed: bool = False) -> Any:
    made = pen(look, colour, look.scale * width, dashed)
    made.setCosmetic(True)
    return made


@cache
def _brush(look: Look, colour: Any, opacity: float) -> Any:
    """pyqtgraph is many times faster with shared brushes."""
    return pg.mkBrush(look.colour(colour, opacity))


@cache
def _symbol(colour: Any) -> QPainterPath:
    return QTransform.fromScale(1 / _SYMBOL_ROOM, 1 / _SYMBOL_ROOM).map(marker_path(colour))


class HandleLine(pg.InfiniteLine):  # type: ignore[misc]
    edited = Signal(Edit, object)

    def __init__(self, look: Look, mark: Handle) -> None:
        super().__init__(movable=True)
        self.look, self.mark = look, mark
        self._gesture: object = None
        self._sent: float | None = None
        self.setPen(_cosmetic(look, Tone.ACCENT, 2.2))
        self.setHoverPen(_cosmetic(look, Tone.ACCENT, 4))
        # An empty marker widens the area that can be grabbed to about that of the tag.
        self.addMarker("", size=look.scaled(16))
        self.tag = pg.TextItem(color=look.colour(Tone.ON_ACCENT), fill=look.colour(Tone.ACCENT))
        self.tag.setFont(font(look.scaled(11), True))
        self.tag.textItem.document().setDocumentMargin(2)
        self.tag.setParentItem(self)
        self.sigDragged.connect(self._dragged)
        self.sigPositionChangeFinished.connect(self._dropped)

    def show_mark(self, mark: Handle, across: tuple[float, float]) -> None:
        self.mark, upright = mark, mark.axis == "x"
        self.setAngle(90 if upright else 0)
        self.setSpan(*mark.span)
        self.setCursor(Qt.CursorShape.SplitHCursor if upright else Qt.CursorShape.SplitVCursor)
        self.tag.setText(
            f"‹ {self.look.say(mark.label)} ›" if upright else self.look.say(mark.label)
        )
        self.tag.setAnchor((0.5, 0) if upright else (1, 0.5))
        self.tag.setPos(across[0] + mark.span[1] * (across[1] - across[0]), 0)
        if not self.moving:
            self.setPos((mark.position, 0) if upright else (0, mark.position))

    def _dragged(self) -> None:
        stop = self.mark.nearest_stop(self.value())
        if self._gesture is None:
            self._gesture, self._sent = object(), self.mark.position
        if stop != self._sent:
            self._sent = stop
            self.edited.emit(self.mark.slot.filled(stop), self._gesture)

    def _dropped(self) -> None:
        if self._sent is not None:
            self.setValue(self._sent)
        self._gesture = self._sent = None


class PlotView(pg.PlotWidget):  # type: ignore[misc]
    edited = Signal(Edit, object)
    row_picked = Signal(int)

    def __init__(self, look: Look) -> None:
        super().__init__(background=look.colour(Tone.SURFACE), enableMenu=False)
        self.look = look
        self.figure: Plot | None = None
        self.marks: dict[tuple[type, str], Any] = {}
        self.setAntialiasing(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.plotItem.setContentsMargins(0, 4, 10, 0)
        self.getAxis("bottom").setHeight(look.scaled(_BOTTOM_MARGIN))
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(look.colour(Tone.LINE))
            axis.setTextPen(look.colour(Tone.MUTED))
            axis.setStyle(tickFont=font(look.scaled(11)), tickLength=4, hideOverlappingLabels=False)
            axis.label.setFont(font(look.scaled(12)))
            axis.enableAutoSIPrefix(False)

    def show_figure(self, figure: Plot) -> None:
        self.figure = figure
        figure = self._fit_axes(figure)
        wanted = {(type(mark), mark.key): mark for mark in figure.marks}
        for key in self.marks.keys() - wanted.keys():
            self.removeItem(self.marks.pop(key))
        for layer, (key, mark) in enumerate(wanted.items()):
            if key not in self.marks:
                self.marks[key] = self._create(mark)
                self.addItem(self.marks[key], ignoreBounds=True)
            self.marks[key].setZValue(layer)
            self._update(self.marks[key], mark, figure)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        # pyqtgraph calls this before __init__ has finished.
        if figure := self.__dict__.get("figure"):
            (self.show_figure if figure.to_scale else self._fit_axes)(figure)

    def _fit_axes(self, figure: Plot) -> Plot:
        height = max(self.height() / self.look.scale - _BOTTOM_MARGIN - 4, 40)
        margin = left_margin(ticks(figure.y, height, True, self.look.language))
        figure = scaled_alike(figure, max(self.width() / self.look.scale - margin - 6, 40), height)
        x, y = figure.x, figure.y
        self.setRange(xRange=(x.low, x.high), yRange=(y.low, y.high), padding=0)
        self._label_axes(figure)
        return figure

    def _label_axes(self, figure: Plot) -> None:
        height = max(self.height() / self.look.scale - _BOTTOM_MARGIN, 40)
        upright = ticks(figure.y, height, True, self.look.language)
        width = max(self.width() / self.look.scale - left_margin(upright), 40)
        self.getAxis("left").setWidth(self.look.scaled(left_margin(upright) - 4))
        for side, axis, marks, length in (
            ("left", figure.y, upright, height),
            ("bottom", figure.x, ticks(figure.x, width, False, self.look.language), width),
        ):
            self.getAxis(side).setTicks([marks])
            # pyqtgraph's labels are HTML.
            name = escape(elide(self.look.say(axis.label), length, 12))
            if name != self.getAxis(side).labelText:
                self.getAxis(side).setLabel(name, color=self.look.colour(Tone.MUTED).name())

    def _create(self, mark: Mark) -> Any:
        match mark:
            case Points():
                scatter = pg.ScatterPlotItem(antialias=True)
                if mark.rows is not None or mark.pick is not None:
                    scatter.sigClicked.connect(self._point_clicked)
                else:
                    scatter.mouseClickEvent = lambda event: (
                        event.ignore()
                    )  # what lies under it counts
                return scatter
            case Line():
                return pg.PlotCurveItem(antialias=True)
            case Regions() | Area():
                return QGraphicsPathItem()
            case Note():
                note = pg.TextItem()
                note.setFont(font(self.look.scaled(11), True))
                return note
        line = HandleLine(self.look, mark)
        line.edited.connect(self.edited)
        return line

    def _update(self, item: Any, mark: Mark, figure: Plot) -> None:
        look = self.look
        match mark:
            case Points():
                opacity = (
                    0.0 if mark.hollow or mark.unseen else FADED_OPACITY if mark.faded else 1.0
                )
                item.setData(
                    x=mark.x,
                    y=mark.y,
                    symbol=_symbol(mark.colour),
                    size=np.round(np.multiply(mark.size, look.scale * _SYMBOL_ROOM)).astype(int),
                    brush=_brush(look, mark.colour, opacity),
                    pen=_cosmetic(look, mark.colour if mark.hollow else None, 1.4),
                )
            case Line():
                stroke = _cosmetic(look, mark.colour, mark.width, mark.dashed)
                item.setData(x=mark.x, y=mark.y, pen=stroke, connect="finite", antialias=True)
            case Regions():
                path = QPainterPath()
                for left, right, bottom, top in mark.boxes.tolist():
                    path.addRect(QRectF(left, bottom, right - left, top - bottom))
                item.setPath(path)
                item.setPen(pen(look, None))
                item.setBrush(_brush(look, mark.colour, 1.0 if mark.solid else REGION_OPACITY))
            case Area():
                item.setPath(pg.arrayToQPath(mark.x, mark.y))
                item.setPen(pen(look, None))
                item.setBrush(_brush(look, mark.colour, REGION_OPACITY))
            case Note():
                item.setText(look.say(mark.text), look.colour(mark.colour))
                item.setAnchor(mark.anchor)
                item.setPos(mark.x, mark.y)
            case Handle():
                across = figure.y if mark.axis == "x" else figure.x
                item.show_mark(mark, (across.low, across.high))

    def _point_clicked(self, item: Any, points: Any, event: Any) -> None:
        assert self.figure is not None
        mark = next(m for m in self.figure.marks if self.marks[type(m), m.key] is item)
        nearest = min(points, key=lambda point: (point.pos() - event.pos()).manhattanLength())
        if isinstance(mark, Points) and mark.pick is not None:
            slot, values = mark.pick
            self.edited.emit(slot.filled(float(values[nearest.index()])), None)
        elif isinstance(mark, Points) and mark.rows is not None:
            self.row_picked.emit(int(mark.rows[nearest.index()]))
