"""Reading exported pictures back, with renderers other than the one that wrote them."""

import io

import numpy as np
import pypdfium2
from PIL import Image
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from engine.content.figures import Axis, Line, Plot, Points, Regions, Swatch, Tone

BLUE, ORANGE = (0, 114, 178), (230, 159, 0)


def tied_roc():
    """A curve with one vertex, at (1/3, 2/3), on a region that covers the axes exactly."""
    x, y = np.array([0, 1 / 3, 1]), np.array([0, 2 / 3, 1])
    return Plot(
        key="roc",
        title="ROC <30 $10_$20",
        legend=(Swatch(1, "_curve"),),
        x=Axis("false positive rate $x_$", 0, 1),
        y=Axis("真正例率", 0, 1),
        marks=(
            Regions("axes", np.array([[0.0, 1, 0, 1]]), 2),
            Line("curve", x, y, Tone.INK),
            Points("vertex", x[1:2], y[1:2], 0, size=14),
        ),
    )


def qt_pixels(image):
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")
    return pixels(bytes(buffer.data()), "png")


def pixels(content, file_format):
    if file_format == "svg":
        renderer = QSvgRenderer(content)
        image = QImage(renderer.defaultSize() * 2, QImage.Format.Format_RGB32)
        image.fill(0)  # black shows through unless the file has its own background
        with QPainter(image) as painter:
            renderer.render(painter)
        return qt_pixels(image)
    if file_format == "pdf":
        image = pypdfium2.PdfDocument(content)[0].render(scale=2).to_pil()
    else:
        image = Image.open(io.BytesIO(content))
    return np.asarray(image.convert("RGB")).astype(int)


def where(picture, colour, tolerance=4):
    return np.abs(picture - colour).max(axis=2) <= tolerance


def vertex_in(picture):
    """Where the blue point lies, in shares of the tinted region."""
    tint = where(picture, 255 + 0.16 * (np.array([0, 158, 115]) - 255))
    rows, columns = (np.flatnonzero(tint.mean(axis=axis) > 0.3) for axis in (1, 0))
    y, x = (each.mean() for each in np.nonzero(where(picture, BLUE)))
    return (x - columns[0]) / np.ptp(columns), (rows[-1] - y) / np.ptp(rows)


def ink_in(picture):
    """How much of the upper right, where there is only the curve, is dark."""
    height, width, _ = picture.shape
    red = picture[height // 10 : height // 2, width // 2 : 9 * width // 10, 0]
    return float(np.maximum(np.median(red) - red, 0).mean())
