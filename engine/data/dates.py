"""Dates, however they are spelt."""

import re
import unicodedata
from calendar import isleap
from datetime import datetime
from math import nan

from ..messages import Text, tr
from .source import DateOrder

_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_DATE = re.compile(
    r"(\d{1,4}|[a-z]{3,9})\.?(?:[-/. 年] ?)(\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?\.?(?:[-/. 月,] ?)"
    r"(\d{1,4})日?(?:[t ,]+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)?(?:z|[+-]\d\d:?\d\d)?)?"
)


def parse_date(cell: str, order: DateOrder = "dmy") -> datetime | None:
    text = re.sub(r"^(\d+)(st|nd|rd|th)", r"\1", unicodedata.normalize("NFKC", cell).casefold())
    if not (found := _DATE.fullmatch(text)):
        return None
    first, second, third, hour, minute, seconds, half = found.groups()
    if len(first) == 4 and first.isdigit():
        year, month, day = first, second, third
    elif first.isalpha() or (order == "mdy" and not second.isalpha()):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third
    # 1.2.10 is likelier a version, and 1 2 10 anything at all.
    if len(year) != 4 and (len(year) != 2 or not (month.isalpha() or "/" in text)):
        return None
    named = (number for number, name in enumerate(_MONTHS, 1) if name.startswith(month))
    try:
        return datetime(
            int(year) + (0 if len(year) == 4 else 2000 if int(year) < 69 else 1900),
            next(named, 0) if month.isalpha() else int(month),
            int(day),
            int(hour) % 12 + 12 * (half == "pm") if half else int(hour or 0),
            int(minute or 0),
            int(seconds or 0),
        )
    except ValueError:
        return None


def is_date(cell: str) -> bool:
    return bool(parse_date(cell, "dmy") or parse_date(cell, "mdy"))


def standard(date: datetime) -> str:
    return date.isoformat(" ", "seconds").removesuffix(" 00:00:00")


def in_years(cell: str) -> float:
    """2024-07-02 is 2024.5, so that a threshold can still be read as a time."""
    if (date := parse_date(cell)) is None:
        return nan
    gone = (date - datetime(date.year, 1, 1)).total_seconds()
    return round(date.year + gone / (86_400 * (365 + isleap(date.year))), 8)


def read_dates(
    name: str, cells: list[str], order: DateOrder | None
) -> tuple[dict[str, str], list[Text]]:
    """The standard spelling of each cell that is a date, or of none unless most are."""
    orders: tuple[DateOrder, ...] = (order,) if order else ("dmy", "mdy")
    some = cells[:20]
    if sum(map(is_date, some)) <= len(some) / 2:
        return {}, []
    readings = [
        {cell: standard(date) for cell in cells if (date := parse_date(cell, each))}
        for each in orders
    ]
    best, other = max(readings, key=len), readings[-1]
    if len(other) < len(best) or other == best:
        return best, []
    doubtful = next(cell for cell in best if best[cell] != other.get(cell))
    note = tr(
        "In “{name}”, “{cell}” is read with the day first, as {date}. If the month comes first, "
        "choose that date order.",
        name=name,
        cell=doubtful,
        date=best[doubtful],
    )
    return best, [note]
