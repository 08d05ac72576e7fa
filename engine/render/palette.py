"""Colours and marker shapes."""

from math import cos, pi, sin

from ..content.figures import Colour, Tone

THEMES = ("light", "dark")

_TONES = {
    Tone.PAGE: ("#f4f5f8", "#14161c"),
    Tone.SURFACE: ("#ffffff", "#1e212a"),
    Tone.BORDER: ("#e0e3e9", "#323744"),
    Tone.LINE: ("#c0c6d1", "#4f5668"),
    Tone.FAINT: ("#9199a8", "#7b8497"),
    Tone.MUTED: ("#616b80", "#a4acbd"),
    Tone.INK: ("#1c2333", "#e9ebf1"),
    Tone.ACCENT: ("#5a4bda", "#a398ff"),
    Tone.ACCENT_SOFT: ("#c9c2f4", "#544c94"),
    Tone.ACCENT_WASH: ("#f0eefd", "#2c2a4a"),
    Tone.ON_ACCENT: ("#ffffff", "#17142e"),
    Tone.WARNING: ("#a33a0e", "#ffb38f"),
    Tone.WARNING_WASH: ("#fdf0e7", "#3d2a22"),
    Tone.TEAL: ("#0b8791", "#4cc6cf"),
    Tone.ROSE: ("#c9366f", "#f583ad"),
    Tone.OLIVE: ("#7c8a12", "#bccb52"),
    Tone.BROWN: ("#8a5a35", "#d2a37c"),
}

# Okabe and Ito's colour-blind-safe set. On a dark ground its blue is lifted and its black is white.
_CLASSES = (
    ("#0072b2", "#3d9fe0"),
    ("#e69f00", "#e69f00"),
    ("#009e73", "#1db88c"),
    ("#cc79a7", "#cc79a7"),
    ("#d55e00", "#e8701a"),
    ("#56b4e9", "#a5dbfa"),
    ("#d9cb1f", "#f0e442"),
    ("#000000", "#ffffff"),
)

Shape = tuple[tuple[float, float], ...]


def _polygon(corners: int, radii: tuple[float, ...], turn: float = 0.0, drop: float = 0.0) -> Shape:
    angles = [turn + 2 * pi * corner / corners for corner in range(corners)]
    return tuple(
        (radii[i % len(radii)] * sin(angle), drop - radii[i % len(radii)] * cos(angle))
        for i, angle in enumerate(angles)
    )


# About one unit across, with y pointing down.
_SHAPES = (
    _polygon(32, (0.5,)),
    _polygon(3, (0.66,), drop=0.14),
    _polygon(4, (0.62,), turn=pi / 4),
    _polygon(4, (0.62,)),
    _polygon(3, (0.66,), turn=pi, drop=-0.14),
    _polygon(10, (0.68, 0.32), drop=0.05),
    _polygon(5, (0.56,), drop=0.04),
    _polygon(8, (0.72, 0.28), turn=pi / 4),
)

REGION_OPACITY = 0.16
FADED_OPACITY = 0.28


def hex_colour(colour: Colour, theme: str) -> str:
    pair = _TONES[colour] if isinstance(colour, Tone) else _CLASSES[colour % len(_CLASSES)]
    return pair[THEMES.index(theme)]


def marker_shape(colour: Colour) -> Shape:
    """Past eight classes the colours repeat, and each time round they get other shapes."""
    if isinstance(colour, Tone):
        return _SHAPES[3 if colour is Tone.WARNING else 0]
    return _SHAPES[(colour + colour // len(_CLASSES)) % len(_SHAPES)]
