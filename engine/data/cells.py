"""What the cells of one column mean: missing, numbers or categories."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from math import isfinite, nan

import numpy as np

from ..messages import Text, first_few, quoted, tr, trn
from .dataset import Column, Floats, Kind, Strings, read_only

_MISSING_MARKS = frozenset({"?", "？", "na", "n/a", "nan", "null", "#n/a", "<na>", "缺失"})
_DASHES = frozenset({"-", "--", "–", "—", "——"})
# These name a category among words, and a gap among numbers.
_MISSING_AMONG_NUMBERS = frozenset({"none", "missing", "unknown", ".", "无", "未知"})

_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_UNIT = re.compile(r"^([+-]?)[$€£¥] ?| ?[%$€£¥]$")
_WITH_UNIT = re.compile(r"[+-]?[\d.,]+ ?((?:[^\W\d]|[°℃/]){1,5})")
_MOST_NUMBERED_CATEGORIES = 5
_ZERO_PADDED = re.compile(r"0\d+")
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}([, ']\d{3})+(\.\d+)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}([. ']\d{3})+(,\d+)?"),
}


def parse_number(cell: str, decimal_mark: str = ".") -> float:
    """The number in a cell, or NaN. A percent or currency sign is a unit and changes nothing."""
    text = _UNIT.sub(r"\1", unicodedata.normalize("NFKC", cell).replace("−", "-").strip())
    if grouped := _GROUPED[decimal_mark].fullmatch(text):
        text = text.replace(grouped[1][0], "")
    text = text.replace(decimal_mark, ".")
    number = float(text) if _PLAIN.fullmatch(text) else nan
    return number if isfinite(number) else nan


def is_missing_mark(cell: str) -> bool:
    return not cell or cell.casefold() in _MISSING_MARKS or cell in _DASHES


def find_decimal_mark(cells: Iterable[str], separator: str) -> tuple[str, list[Text]]:
    """Cells that can be read one way only decide for those, like 1,234, that can be read both."""
    readings = {cell: (parse_number(cell, "."), parse_number(cell, ",")) for cell in set(cells)}
    commas = sum(not isfinite(point) and isfinite(comma) for point, comma in readings.values())
    points = sum(
        "." in cell and isfinite(point) and not _GROUPED[","].fullmatch(cell)
        for cell, (point, _) in readings.items()
    )
    if commas or points:
        return "," if commas > points else ".", []
    doubtful = sorted(c for c, (point, comma) in readings.items() if "," in c and isfinite(comma))
    if not doubtful:
        return ".", []
    mark = "," if separator == ";" else "."
    note = tr(
        "“{cell}” is read as {number}. If that is wrong, save the table with decimal points "
        "and no thousands separators.",
        cell=doubtful[0],
        number=f"{parse_number(doubtful[0], mark):.15g}",
    )
    return mark, [note]


def read_column(
    name: str, cells: Strings, lines: Sequence[int], decimal_mark: str
) -> tuple[Column, list[Text]]:
    """A typed column, and notes on whatever was not taken at face value."""
    if decimal_mark == "." and (plain := _plain_numbers(cells)) is not None:
        return Column(name, read_only(cells), read_only(plain), Kind.NUMERIC), []

    written: list[str] = cells.tolist()
    counts = Counter(filter(None, written))
    # In a column of + and -, the dash is a class.
    signs = "+" in counts or "＋" in counts
    marks = {cell for cell in counts if is_missing_mark(cell) and not (signs and cell in _DASHES)}
    unit = _common_unit(counts.keys() - marks)
    number = {
        cell: parse_number(cell.removesuffix(unit), decimal_mark)
        for cell in counts
        if cell not in marks
    }
    words = [cell for cell, value in number.items() if not isfinite(value)]
    stray = [word for word in words if word.casefold() not in _MISSING_AMONG_NUMBERS]
    distinct_numbers = len(number) - len(words)
    number_count = sum(counts[cell] for cell, value in number.items() if isfinite(value))
    stray_count = sum(counts[word] for word in stray)
    # A word that recurs beside a few numbers, as in 0, 1, 2, 3+, is one more category.
    numeric = number_count > 0 and (
        not stray
        or (
            number_count >= 3 * stray_count
            and (stray_count == 1 or distinct_numbers > _MOST_NUMBERED_CATEGORIES)
        )
    )

    notes: list[Text] = []
    if numeric and unit:
        notes.append(tr("“{name}” is read as numbers, in units of “{unit}”.", name=name, unit=unit))
    if numeric:
        marks |= set(words) - set(stray)
    if marks:
        notes.append(_missing_note(name, sorted(marks), sum(counts[mark] for mark in marks)))
    if stray and (numeric or number_count > stray_count):
        line = lines[written.index(stray[0])]
        notes.append(_stray_note(name, stray[0], line, stray_count, numeric))

    spelling = dict.fromkeys(marks, "")
    if not numeric:
        spelling |= _merge_spellings(name, counts, marks, notes)
    cleaned = np.array([spelling.get(cell, cell) for cell in written], dtype=cells.dtype)
    numbers = read_only(np.array([number.get(cell, nan) for cell in written])) if numeric else None
    codes = any(_ZERO_PADDED.fullmatch(cell) for cell in number)
    kind = Kind.NUMERIC if numeric and not codes else Kind.CATEGORICAL
    return Column(name, read_only(cleaned), numbers, kind), notes


def _common_unit(cells: set[str]) -> str:
    """The K of 125K, 100K, 70K. A few such values are more likely to be categories."""
    units = {found[1] if (found := _WITH_UNIT.fullmatch(cell)) else "" for cell in cells}
    return units.pop() if len(units) == 1 and len(cells) > _MOST_NUMBERED_CATEGORIES else ""


def _plain_numbers(cells: Strings) -> Floats | None:
    """The fast way, for a column in which every cell is empty or an ordinary number."""
    filled = cells != ""
    numbers = np.full(len(cells), nan)
    try:
        numbers[filled] = cells[filled].astype(np.float64)
    except ValueError:
        return None
    padded = np.strings.startswith(cells, "0") & np.strings.isdigit(cells) & (cells != "0")
    odd = padded | (np.strings.find(cells, "_") >= 0) | (filled & ~np.isfinite(numbers))
    return None if odd.any() or not filled.any() else numbers


def _merge_spellings(
    name: str, counts: Counter[str], marks: set[str], notes: list[Text]
) -> dict[str, str]:
    def plainly(cell: str) -> str:
        return unicodedata.normalize("NFKC", cell).casefold().rstrip(".。") or cell

    commonest: dict[str, str] = {}
    for cell, _ in counts.most_common():
        commonest.setdefault(plainly(cell), cell)
    respelt = {
        cell: commonest[plainly(cell)]
        for cell in counts
        if cell not in marks and commonest[plainly(cell)] != cell
    }
    if respelt:
        changes = (tr("“{old}” as “{new}”", old=old, new=new) for old, new in respelt.items())
        notes.append(
            tr(
                "In “{name}”, some spellings are merged: Stepwood reads {changes}.",
                name=name,
                changes=first_few(changes, 4),
            )
        )
    return respelt


def _missing_note(name: str, marks: list[str], count: int) -> Text:
    return trn(
        "In “{name}”, {marks} is read as a missing value ({n} cell).",
        "In “{name}”, {marks} is read as a missing value ({n} cells).",
        count,
        name=name,
        marks=first_few(map(quoted, marks)),
    )


def _stray_note(name: str, cell: str, line: int, count: int, numeric: bool) -> Text:
    if not numeric:
        return tr(
            "“{name}” is read as categories, because “{cell}” on line {line} is not a number.",
            name=name,
            cell=cell,
            line=line,
        )
    return trn(
        "In “{name}”, “{cell}” on line {line} is not a number, so it counts as missing.",
        "In “{name}”, {n} cells are not numbers, so they count as missing. "
        "The first is “{cell}” on line {line}.",
        count,
        name=name,
        cell=cell,
        line=line,
    )
