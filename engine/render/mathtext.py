"""LaTeX to outlines, by matplotlib's mathtext."""

from dataclasses import dataclass
from functools import lru_cache
from threading import RLock
from typing import Any

import numpy as np

from ..data.dataset import Floats

# matplotlib shares one parser and its caches among threads.
MATPLOTLIB_LOCK = RLock()


@dataclass(frozen=True, eq=False)
class Typeset:
    """In ems, with the baseline at y = 0, y pointing down, and the ink starting at x = 0."""

    vertices: Floats
    codes: Any  # matplotlib's path codes
    width: float
    ascent: float
    descent: float


@lru_cache(maxsize=2_000)
def typeset(latex: str) -> Typeset:
    """This takes some 20 ms, so equations are set term by term and the terms are reused."""
    with MATPLOTLIB_LOCK:
        from matplotlib.font_manager import FontProperties
        from matplotlib.path import Path
        from matplotlib.textpath import text_to_path

        font = FontProperties(math_fontfamily="cm")
        points, codes = text_to_path.get_text_path(font, f"${latex}$", ismath=True)
    vertices = np.asarray(points) * (1, -1) / text_to_path.FONT_SCALE
    ink = vertices[np.asarray(codes) != Path.CLOSEPOLY]
    (left, top), (right, bottom) = ink.min(axis=0), ink.max(axis=0)
    return Typeset(vertices - (left, 0), np.asarray(codes), right - left, -top, bottom)
