"""Writing numbers as a student would."""

from decimal import ROUND_HALF_UP, Decimal
from math import floor, log10

from ..data.numerals import exact as exact

_NOISE = 1e-10


def rounded(value: float, places: int) -> Decimal:
    """Halves round up, as on paper: 0.0625 gives 0.063, where Python's format gives 0.062."""
    return Decimal(f"{value:.12f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def decimal(value: float, places: int) -> str:
    """A score. Only an exact 0 or 1 is written without decimals, and only 0 looks like 0."""
    if abs(value - round(value)) < _NOISE:
        return str(round(value))
    while not rounded(value, places) and places < 10:
        places += 1
    return f"{rounded(value, places):f}"


def weight(value: float, places: int = 3) -> str:
    """A count of rows, which is a whole number unless some rows were shared."""
    text = decimal(value, places)
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(share: float) -> str:
    return f"{weight(100 * share, 1)}%"


def between(value: float, low: float, high: float) -> str:
    """A threshold: exact if that is short, or else with the digits that keep it in [low, high)."""
    if float(f"{value:.10g}") != value:
        for digits in range(6, 17):
            if low < (short := float(f"{value:.{digits}g}")) < high:
                return exact(short)
    return exact(value)


def places_to_tell_apart(first: float, second: float, places: int) -> int:
    while places < 10 and rounded(first, places) == rounded(second, places):
        places += 1
    return places


def precisely(value: float) -> str:
    """Four decimals, or three digits of a tiny number."""
    if 0 < abs(value) < 1e-6 or abs(value) >= 1e15:
        return f"{value:.3g}"
    return weight(value, max(4, 2 - floor(log10(abs(value)))) if value else 4)
