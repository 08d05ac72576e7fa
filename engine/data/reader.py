"""Opens a table file: finds its header, types its columns and gives them roles."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from math import isfinite
from pathlib import Path

import numpy as np

from ..messages import Text, UserError, tr
from .cells import find_decimal_mark, is_missing_mark, parse_number, read_column
from .dataset import Column, Dataset, Role, Strings
from .delimited import Grid, read_grid
from .identifiers import is_identifier

MOST_MEGABYTES = 200
SUFFIXES = (".csv", ".tsv", ".txt", ".data")
# Some of these are text, and would be misread rather than refused.
_OTHER_FORMATS = (".xlsx", ".xlsm", ".xls", ".ods", ".et", ".numbers", ".arff", ".tab", ".json")
_SAMPLE_ROWS = 500
_SAMPLE_CELLS = 5_000


def read_table(path: str | Path, progress: Callable[[float], None] = lambda _: None) -> Dataset:
    """Read delimited text. `progress` hears the share done, and may raise to stop."""
    path = Path(path)
    try:
        grid = read_grid(_read_bytes(path), lambda share: progress(share / 2))
        return _to_dataset(path.name, grid, lambda share: progress((1 + share) / 2))
    except UserError as error:
        raise UserError(
            tr("Cannot open {name}: {reason}", name=path.name or str(path), reason=error.text)
        ) from None


def _read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise UserError(tr("There is no such file."))
        if path.suffix.lower() in _OTHER_FORMATS:
            raise UserError(
                tr("Stepwood does not read {kind} files. Save the table as CSV.", kind=path.suffix)
            )
        if path.stat().st_size > MOST_MEGABYTES * 1_000_000:
            raise UserError(tr("The file is larger than {n} MB, the limit.", n=MOST_MEGABYTES))
        return path.read_bytes()
    except OSError as error:
        raise UserError(error.strerror or str(error)) from None


def _to_dataset(title: str, grid: Grid, progress: Callable[[float], None]) -> Dataset:
    sample = grid.cells[:_SAMPLE_ROWS]
    decimal_mark, mark_notes = find_decimal_mark(
        sample.ravel()[:_SAMPLE_CELLS].tolist(), grid.separator
    )
    notes = [*grid.notes, *mark_notes]
    first = 1 if _has_header(sample, decimal_mark) else 0
    if len(grid.cells) == first:
        raise UserError(tr("There are column names, but no rows below them."))
    header: list[str] = grid.cells[0].tolist() if first else [""] * grid.cells.shape[1]
    used = [place for place in range(len(header)) if (grid.cells[first:, place] != "").any()]
    if len(used) < 2:
        raise UserError(
            tr("Only one column was found. Separate the columns with commas, semicolons or tabs.")
        )
    # A named column with nothing in it is still the user's column.
    places = sorted({*used, *(place for place, name in enumerate(header) if name)})
    names = _unique_names([header[place] for place in places], notes)
    if not first:
        notes.append(
            tr(
                "Line {line} looks like data rather than column names, so the columns are "
                "called {first} to {last}. To name them, add a first line of names that are "
                "not also values.",
                line=grid.lines[0],
                first=names[0],
                last=names[-1],
            )
        )
    elif not header[places[0]] and _counts_from_zero(grid.cells[1:, places[0]]):
        # The row index that pandas writes, under an empty name.
        names[0] = _unique_names([*names[1:], "index"], [])[-1]

    columns: list[Column] = []
    lines = grid.lines[first:]
    for name, place in zip(names, places, strict=True):
        column, column_notes = read_column(
            name, grid.cells[first:, place].copy(), lines, decimal_mark
        )
        unnamed_first = place == places[0] and not header[place] and name != "index"
        columns.append(replace(column, identifier=is_identifier(column, unnamed_first)))
        notes += column_notes
        progress(len(columns) / len(places))
    return Dataset(title, _with_roles(columns, places.index(used[-1])), tuple(notes))


def _counts_from_zero(cells: Strings) -> bool:
    return cells.tolist() == [str(number) for number in range(len(cells))]


def _with_roles(columns: list[Column], target: int) -> tuple[Column, ...]:
    others = [column for place, column in enumerate(columns) if place != target]
    describing = [column for column in others if not column.identifier]
    # With nothing else to learn from, the last of them stays, just as it is.
    kept = None if describing else others[-1]

    def cast(column: Column) -> Column:
        if column is columns[target]:
            return replace(column, identifier=False).as_role(Role.TARGET)
        if column is kept:
            return replace(column, identifier=False)
        return column.as_role(Role.IGNORED) if column.identifier else column

    return tuple(map(cast, columns))


def _has_header(sample: Strings, decimal_mark: str) -> bool:
    """Whether the first row is unlike the rows below it."""
    if len(sample) == 1 or _counts_from_zero(sample[0]):
        return True
    votes_for_data: list[bool] = []
    for top, *below in sample.T[:100].tolist():
        known = [cell for cell in below if not is_missing_mark(cell)]
        if is_missing_mark(top) or not known:
            continue
        numbers = [parse_number(cell, decimal_mark) for cell in known]
        top_number = parse_number(top, decimal_mark)
        if np.isfinite(numbers).mean() > 0.5:
            if not isfinite(top_number):
                return True
            # A year above a column of other numbers is its name.
            is_year = top.isdigit() and 1900 <= top_number <= 2100
            votes_for_data.append(
                not is_year or abs(float(np.nanmedian(numbers)) - top_number) < 200
            )
        elif len(set(known)) < len(known) or top in known:
            votes_for_data.append(top in known)
    # One name that is also a value, as in a column "smoker", proves nothing.
    return sum(votes_for_data) <= len(votes_for_data) / 2


def _unique_names(header: list[str], notes: list[Text]) -> list[str]:
    names: list[str] = []
    taken = set(header)
    for place, written in enumerate(header, 1):
        name = written or f"x{place}"
        if name in names or (not written and name in taken):
            name = next(f"{name} ({n})" for n in count(2) if f"{name} ({n})" not in taken)
            if written:
                notes.append(
                    tr("“{old}” names two columns; the later is “{new}”.", old=written, new=name)
                )
        names.append(name)
        taken.add(name)
    return names
