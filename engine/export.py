"""Figures and steps into files. The format comes from the file's extension."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .content.figures import Figure, GridFigure, TreeFigure
from .document import Solution
from .messages import UserError, join, say, tr
from .render.dot import to_dot
from .render.drawing import Drawing
from .render.pages import figure_page, step_page
from .report import step_counter, worked_solution

PICTURE_FORMATS = ("png", "svg", "pdf")
FORMATS = (*PICTURE_FORMATS, "dot", "txt", "csv")
MOST_PAGES = 1_000


@dataclass(frozen=True)
class Export:
    solution: Solution
    steps: Sequence[int]
    language: str = "en"
    figure: str | None = None  # a figure's key, or None for the whole step
    theme: str = "light"

    def to_bytes(
        self, file_format: str, progress: Callable[[float], None] = lambda _: None
    ) -> bytes:
        """Only pdf and txt hold more than one step."""
        if file_format == "txt":
            return "\n".join(worked_solution(self.solution, self.steps, self.language)).encode()
        if file_format == "dot":
            return to_dot(self._whole_tree(), self.language).encode()
        if file_format == "csv":
            return self._grid_as_csv()
        # matplotlib takes most of a second to import.
        from .render.painter import to_bytes

        return to_bytes(self._pages(progress), file_format, self.language, self.theme)

    def write(self, path: Path, progress: Callable[[float], None] = lambda _: None) -> list[Path]:
        """Several steps in a format that holds one go to numbered files."""
        file_format = format_of(path)
        if file_format != "txt" and len(self.steps) > MOST_PAGES:
            raise UserError(
                tr(
                    "That is {n} steps, and the limit is {limit}. Export one step, or limit the "
                    "lesson's size.",
                    n=len(self.steps),
                    limit=MOST_PAGES,
                )
            )
        export = self._where_figure_appears()
        if len(self.steps) == 1 or file_format in ("pdf", "txt"):
            _write_whole(path, export.to_bytes(file_format, progress))
            return [path]
        written = []
        for index in export.steps:
            written.append(path.with_stem(f"{path.stem}-{index + 1:03}"))
            _write_whole(written[-1], replace(export, steps=[index]).to_bytes(file_format))
            progress(len(written) / len(export.steps))
        return written

    def _where_figure_appears(self) -> "Export":
        if self.figure is None or len(self.steps) == 1:
            return self
        steps = [
            index for index in self.steps if self.figure in self.solution.at(index).figures_by_key()
        ]
        return replace(self, steps=steps or self.steps)

    def _pages(self, progress: Callable[[float], None]) -> Iterator[Drawing]:
        for done, index in enumerate(self.steps):
            progress(done / len(self.steps))
            here = self.solution.at(index)
            if self.figure is not None:
                yield figure_page(_find_figure(here, self.figure), self.language)
                continue
            title = join([here.document.lesson.title, here.document.dataset.title], "dot")
            yield step_page(
                here.step(),
                here.figures(),
                title,
                step_counter(index, len(here.outline)),
                self.language,
            )

    def _grid_as_csv(self) -> bytes:
        figures = self.solution.at(self.steps[-1]).figures_by_key().values()
        grids = (f for f in figures if isinstance(f, GridFigure) and self.figure in (None, f.key))
        if (grid := next(grids, None)) is None:
            raise UserError(tr("Only a ledger can be saved as CSV, and this step has none."))
        output = io.StringIO()
        writer = csv.writer(output)
        writer.writerow(
            say(text, self.language) for text in (tr("row"), tr("class"), *grid.headers)
        )
        classes = [_inert(say(swatch.text, self.language)) for swatch in grid.legend]
        for row, label, values in zip(grid.rows, grid.labels, grid.values.tolist(), strict=True):
            writer.writerow([row + 1, classes[label], *values])
        return output.getvalue().encode("utf-8-sig")  # Excel needs the mark to read Chinese

    def _whole_tree(self) -> TreeFigure:
        for figure in self.solution.at(self.steps[-1]).unfolded().figures_by_key().values():
            if isinstance(figure, TreeFigure) and self.figure in (None, figure.key):
                return figure
        raise UserError(tr("Only a tree can be saved as DOT."))


def _inert(cell: str) -> str:
    """A spreadsheet must not run the user's text as a formula."""
    runs = cell.startswith(("=", "+", "-", "@")) and not re.fullmatch(r"[+-]\d*\.?\d*", cell)
    return f"'{cell}" if runs else cell


def format_of(path: Path) -> str:
    extension = path.suffix.lower().removeprefix(".").replace("gv", "dot")
    if extension not in FORMATS:
        raise UserError(
            tr(
                "Cannot tell what format “{name}” should have. End the name with one of {formats}.",
                name=path.name,
                formats=join(f".{each}" for each in FORMATS),
            )
        )
    return extension


def _find_figure(solution: Solution, key: str) -> Figure:
    figures = solution.figures_by_key()
    if key not in figures:
        raise UserError(
            tr("This step has no figure “{name}”. It has {names}.", name=key, names=join(figures))
        )
    return figures[key]


def _write_whole(path: Path, content: bytes) -> None:
    """A failure part of the way leaves any old file as it was."""
    draft = path.with_name(f".stepwood-{os.getpid()}.part")
    try:
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(
            tr("Cannot write {name}: {reason}", name=str(path), reason=error.strerror or str(error))
        ) from None
