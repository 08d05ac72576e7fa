"""Paints the engine's drawings with Qt."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF

from engine.content.figures import Colour, Tone
from engine.render.drawing import Box, Curve, Glyphs, Group, Item, Label, Marker
from engine.render.fonts import BASELINE_DROP
from engine.render.mathtext import Typeset
from engine.render.palette import marker_shape
from gui.look import Look, font

# matplotlib's path codes
_MOVE, _LINE, _QUADRATIC, _CUBIC = 1, 2, 3, 4


@cache
def marker_path(colour: Colour) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*corner) for corner in marker_shape(colour)]))
    path.closeSubpath()
    return path


@lru_cache(maxsize=2_000)
def _glyph_path(typeset: Typeset) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    points = iter(zip(typeset.codes.tolist(), typeset.vertices.tolist(), strict=True))
    for code, point in points:
        if code == _MOVE:
            path.moveTo(*point)
        elif code == _LINE:
            path.lineTo(*point)
        elif code == _QUADRATIC:
            path.quadTo(*point, *next(points)[1])
        elif code == _CUBIC:
            path.cubicTo(*point, *next(points)[1], *next(points)[1])
        else:
            path.closeSubpath()
    return path


def pen(look: Look, colour: Colour | None, width: float = 1.0, dashed: bool = False) -> QPen:
    if colour is None:
        return QPen(Qt.PenStyle.NoPen)
    made = QPen(look.colour(colour), width)
    made.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashed:
        made.setDashPattern([3, 2.5])
    return made


def paint(painter: QPainter, item: Item, look: Look) -> None:
    painter.save()
    match item:
        case Group():
            painter.translate(item.x, item.y)
            painter.scale(item.scale, item.scale)
            for child in item.drawing.items:
                paint(painter, child, look)
        case Box():
            painter.setPen(pen(look, item.stroke, item.line_width, item.dashed))
            painter.setBrush(Qt.BrushStyle.NoBrush if item.fill is None else look.colour(item.fill))
            painter.drawRoundedRect(QRectF(*item.rect), item.radius, item.radius)
        case Curve():
            start, *rest = (QPointF(*point) for point in item.points)
            path = QPainterPath(start)
            path.cubicTo(*rest)
            painter.strokePath(path, pen(look, item.stroke, item.line_width, item.dashed))
        case Label():
            # Qt's pixel sizes are whole numbers.
            painter.translate(item.x, item.y + BASELINE_DROP * item.size)
            painter.scale(item.size / int(item.size), item.size / int(item.size))
            painter.setFont(font(int(item.size), item.bold))
            painter.setPen(look.colour(item.colour))
            painter.drawText(QPointF(0, 0), item.text)
        case Marker():
            painter.translate(item.x, item.y)
            painter.scale(item.size, item.size)
            if item.hollow:
                painter.strokePath(
                    marker_path(item.colour), pen(look, item.colour, 1.3 / item.size)
                )
            else:
                painter.fillPath(marker_path(item.colour), look.colour(item.colour))
        case Glyphs():
            painter.translate(item.x, item.y)
            painter.scale(item.size, item.size)
            painter.fillPath(_glyph_path(item.typeset), look.colour(Tone.INK))
    painter.restore()
