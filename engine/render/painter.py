"""Paints drawings with matplotlib. Qt's own SVG output is wrong in other viewers."""

import io
from collections.abc import Iterable
from functools import cache
from math import sqrt
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patches import BoxStyle, PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from ..content.figures import Colour, Tone
from .drawing import Box, Curve, Drawing, Glyphs, Group, Item, Label, Marker, PlotArea
from .fonts import BASELINE_DROP, FALLBACK_FAMILY, FAMILY, FONT_FILES
from .mathtext import MATPLOTLIB_LOCK
from .palette import hex_colour, marker_shape
from .plot_painter import paint_plot

# One pixel of a drawing is one point.
_POINTS_PER_INCH = 72
PNG_SCALE = 2.5
_MOST_PIXELS, _LONGEST_SIDE = 60e6, 30_000
_STYLE = {
    "font.family": [FAMILY, FALLBACK_FAMILY],
    # Users' text is never mathematics, whatever dollar signs it holds.
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    # Outlines, so that Chinese shows on a machine with no Chinese font.
    "svg.fonttype": "path",
    "svg.hashsalt": "stepwood",
}


def to_bytes(pages: Iterable[Drawing], file_format: str, language: str, theme: str) -> bytes:
    """One page as png or svg, or any number as pdf."""
    _register_fonts()
    output = io.BytesIO()
    # The user's own matplotlibrc must not change the result.
    style: Any = {k: v for k, v in matplotlib.rcParamsDefault.items() if k != "backend"} | _STYLE
    with MATPLOTLIB_LOCK, matplotlib.rc_context(style):
        if file_format == "pdf":
            with PdfPages(output, metadata={"CreationDate": None}) as pdf:
                for page in pages:
                    pdf.savefig(_Painter(page, language, theme).figure)
        else:
            (page,) = pages
            scale = min(
                PNG_SCALE,
                sqrt(_MOST_PIXELS / (page.width * page.height)),
                _LONGEST_SIDE / max(page.width, page.height),
            )
            _Painter(page, language, theme).figure.savefig(
                output,
                format=file_format,
                dpi=_POINTS_PER_INCH * scale,
                metadata={"Date": None} if file_format == "svg" else None,
            )
    return output.getvalue()


@cache
def _register_fonts() -> None:
    for file in FONT_FILES:
        font_manager.fontManager.addfont(file)


class _Painter:
    def __init__(self, page: Drawing, language: str, theme: str) -> None:
        self.language, self.theme = language, theme
        size = (page.width / _POINTS_PER_INCH, page.height / _POINTS_PER_INCH)
        self.figure = Figure(size, facecolor=hex_colour(Tone.SURFACE, theme))
        self.order = 0
        to_figure = Affine2D().scale(1 / page.width, -1 / page.height).translate(0, 1)
        self._paint(Group(page, 0, 0), to_figure, 1.0)

    def _colour(self, colour: Colour | None) -> str:
        return "none" if colour is None else hex_colour(colour, self.theme)

    def _paint(self, item: Item, to_figure: Affine2D, scale: float) -> None:
        self.order += 1

        def shape(
            path: Path,
            fill: Colour | None,
            stroke: Colour | None,
            width: float,
            dashed: bool = False,
        ) -> None:
            patch = PathPatch(
                path.transformed(to_figure),
                transform=self.figure.transFigure,
                facecolor=self._colour(fill),
                edgecolor=self._colour(stroke),
                linewidth=width * scale,
                linestyle=(0, (3, 2.5)) if dashed else "solid",
                zorder=self.order,
                snap=False,
            )
            self.figure.add_artist(patch)

        match item:
            case Group():
                inner = Affine2D().scale(item.scale).translate(item.x, item.y) + to_figure
                for child in item.drawing.items:
                    self._paint(child, Affine2D(inner.get_matrix()), scale * item.scale)
            case Box():
                outline = BoxStyle.Round(pad=0, rounding_size=item.radius)(*item.rect, 1)
                shape(outline, item.fill, item.stroke, item.line_width, item.dashed)
            case Curve():
                path = Path(item.points, [Path.MOVETO, Path.CURVE4, Path.CURVE4, Path.CURVE4])
                shape(path, None, item.stroke, item.line_width, item.dashed)
            case Marker():
                corners = np.array(marker_shape(item.colour)) * item.size + (item.x, item.y)
                path = Path(np.vstack([corners, corners[:1]]), closed=True)
                fill, stroke = (None, item.colour) if item.hollow else (item.colour, None)
                shape(path, fill, stroke, 1.3)
            case Glyphs():
                vertices = item.typeset.vertices * item.size + (item.x, item.y)
                shape(Path(vertices, item.typeset.codes), Tone.INK, None, 0)
            case Label():
                x, y = to_figure.transform((item.x, item.y + BASELINE_DROP * item.size))
                self.figure.text(
                    x,
                    y,
                    item.text,
                    fontsize=item.size * scale,
                    fontweight="bold" if item.bold else "normal",
                    color=self._colour(item.colour),
                    zorder=self.order,
                )
            case PlotArea():
                paint_plot(self.figure, item, to_figure, self.language, self.theme, self.order)
