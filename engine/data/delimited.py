"""From the bytes of a delimited text file to a rectangle of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import chardet
import clevercsv
import numpy as np

from ..messages import Text, UserError, tr, trn
from .dataset import Strings

MOST_ROWS = 1_000_000
MOST_COLUMNS = 2_000

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
_SEPARATORS = (",", ";", "\t", "，", "；", "|")
_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 40_000
_CELLS_PER_BATCH = 40_000
_TOTALS = ("total", "totals", "sum", "合计", "总计")
_MARKDOWN_RULE = re.compile("[-:]{6,}")
# These have no picture, and some are not allowed in SVG.
_INVISIBLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff]")

Record = tuple[int, list[str]]  # a line number and its cells


@dataclass(frozen=True, eq=False)
class Grid:
    cells: Strings  # rows × columns, trimmed, any header included
    lines: list[int]  # each row's line in the file
    separator: str
    notes: tuple[Text, ...]


def read_grid(data: bytes, progress: Callable[[float], None]) -> Grid:
    text = _decode(data)
    line_count = text.count("\n") + 1
    if line_count > MOST_ROWS + _SAMPLE_LINES:
        raise _too_many_rows()
    text = _unify_commas(text)
    separator = _find_separator(text)
    records = _records(text, separator)
    opening = list(islice(records, _SAMPLE_LINES))
    if not opening:
        raise UserError(tr("The file is empty."))
    titles = _count_titles(opening)
    notes: list[Text] = [_skipped(record) for record in opening[:titles]]
    width = len(opening[titles][1])
    if width > MOST_COLUMNS:
        raise UserError(tr("The table has more than {n} columns, the limit.", n=MOST_COLUMNS))

    batches: list[Strings] = []
    lines: list[int] = []
    rows = _rectangular(opening[titles:], records, width, notes)
    while batch := list(islice(rows, _CELLS_PER_BATCH // width)):
        lines += [line for line, _ in batch]
        batches.append(np.array([cells for _, cells in batch], dtype=np.dtypes.StringDType()))
        progress(lines[-1] / line_count)
    if len(lines) > MOST_ROWS + 1:
        raise _too_many_rows()
    return Grid(np.concatenate(batches), lines, separator, tuple(notes))


def _too_many_rows() -> UserError:
    return UserError(tr("The table has more than {n} rows, the limit.", n=MOST_ROWS))


def _decode(data: bytes) -> str:
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=max(len(data), 1))
    unreadable = UserError(tr("This is not text that Stepwood can read. Save it as CSV UTF-8."))
    if found["encoding"] is None:
        raise unreadable
    try:
        text = data.decode(found["encoding"])
    except UnicodeDecodeError:
        raise unreadable from None
    return _INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def _sample_lines(text: str) -> list[str]:
    lines = text[:_SAMPLE_CHARACTERS].split("\n")[:_SAMPLE_LINES]
    return [re.sub("[ \u3000]+", " ", line).strip(" ") for line in lines if line.strip()]


def _unify_commas(text: str) -> str:
    """Someone typing Chinese slips between the two commas without seeing it."""
    counts = {(line.count(","), line.count("，")) for line in _sample_lines(text)}
    slips = len({narrow for narrow, _ in counts}) > 1 and len({sum(pair) for pair in counts}) == 1
    return text.replace("，", ",") if slips else text


def _find_separator(text: str) -> str:
    lines = _sample_lines(text)
    # The later lines are the surest to be the table's own, rather than a title's.
    body = lines[len(lines) // 2 : -1] or lines
    everywhere = [mark for mark in _SEPARATORS if sum(mark in x for x in body) > len(body) / 2]
    if not everywhere:
        # These also occur inside cells, so they count only when nothing else does.
        return next((mark for mark in " 、" if all(mark in line for line in body)), ",")
    if len(everywhere) == 1:
        return everywhere[0]
    # Decimal commas beside a semicolon or a tab would outvote it.
    sample = re.sub(r"(?<=\d),(?=\d)", ".", "\n".join(lines))
    dialect = clevercsv.Detector().detect(sample, delimiters=everywhere)
    return dialect.delimiter if dialect and dialect.delimiter else everywhere[0]


def _records(text: str, separator: str) -> Iterator[Record]:
    """The rows that hold something, each with the line on which it starts."""
    lines: Iterator[str] = io.StringIO(text)
    if separator == " ":
        lines = (re.sub("[\t\u3000]", " ", line.strip()) + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 1
    unclosed = text.count('"') % 2
    try:
        for record in reader:
            if unclosed and any("\n" in cell for cell in record):
                raise _unclosed_quote(start)
            cells = [" ".join(cell.split()) for cell in record]
            if any(cells) and not (separator == "|" and _MARKDOWN_RULE.fullmatch("".join(cells))):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise _unclosed_quote(start) from None


def _unclosed_quote(line: int) -> UserError:
    return UserError(
        tr("A cell on line {line} does not end. Look for an unclosed quotation mark.", line=line)
    )


def _reach(cells: list[str]) -> int:
    """How many cells there are, up to the last one that holds something."""
    return max(place for place, cell in enumerate(cells, 1) if cell)


def _is_remark(cells: list[str], usual_reach: int) -> bool:
    """A title or footnote: a comment, or a few words where a row of the table would be."""
    if cells[0].startswith("#") and len(cells[0]) > 1 and len(cells) != usual_reach:
        return True
    words = any(letter.isalpha() for letter in cells[0]) or cells[0].startswith(("#", "%", "`"))
    return words and _reach(cells) <= max(1, (usual_reach - 1) // 2) and usual_reach > 1


def _names_groups(cells: list[str], below: list[Record]) -> bool:
    """A few words, each over several columns, that the rows below never repeat."""
    words = {cell for cell in cells if cell}
    sparse = cells.count("") >= len(cells) / 2 and len(cells) > 3 and all(below[0][1])
    repeated = any(cell in words for _, row in below for cell in row)
    return sparse and not repeated and all(word[0].isalpha() for word in words)


def _count_titles(opening: list[Record]) -> int:
    usual_reach = Counter(_reach(cells) for _, cells in reversed(opening)).most_common(1)[0][0]
    usual_width = Counter(len(cells) for _, cells in reversed(opening)).most_common(1)[0][0]
    titles = 0
    for (line, cells), (next_line, _) in pairwise(opening[:20]):
        stands_apart = next_line > line + 1 and abs(len(cells) - usual_width) > 1
        groups = _names_groups(cells, opening[titles + 1 :])
        if not (_is_remark(cells, usual_reach) or stands_apart or groups):
            break
        titles += 1
    return titles


def _skipped(record: Record) -> Text:
    line, cells = record
    words = " ".join(filter(None, cells))[:60]
    return tr("Line {line} (“{text}”) is not part of the table.", line=line, text=words)


def _rectangular(
    opening: list[Record], rest: Iterator[Record], width: int, notes: list[Text]
) -> Iterator[Record]:
    """The rows, all `width` cells wide. Totals and footnotes after the last one go to `notes`."""
    first_line = opening[0][0]
    reach = _reach(opening[0][1])

    def fitted(record: Record) -> Record:
        line, cells = record
        if len(cells) < reach or any(cells[width:]):
            raise UserError(
                trn(
                    "Line {line} has {n} cell, but line {first} has {width}. "
                    "Look for a separator too many or too few.",
                    "Line {line} has {n} cells, but line {first} has {width}. "
                    "Look for a separator too many or too few.",
                    len(cells),
                    line=line,
                    first=first_line,
                    width=width,
                )
            )
        return line, (cells + [""] * width)[:width]

    footnotes: list[Record] = []
    for source in (opening, rest):
        for record in source:
            cells = record[1]
            is_total = cells[0].casefold().rstrip(":：") in _TOTALS and not all(cells[:reach])
            if is_total or (reach > 2 and not any(cells[1:]) and _is_remark(cells, reach)):
                footnotes.append(record)
                continue
            if footnotes:
                yield from map(fitted, footnotes)
                footnotes = []
            yield record if len(cells) == width else fitted(record)
    notes += map(_skipped, footnotes[:5])
