"""Figures and steps into files. The format comes from the file's extension."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .content.figures import Figure, GridFigure, TreeFigure
from .data.writer import csv_bytes
from .document import Solution
from .files import write_whole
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
            write_whole(path, export.to_bytes(file_format, progress))
            return [path]
        written = []
        for index in export.steps:
            written.append(path.with_stem(f"{path.stem}-{index + 1:03}"))
            write_whole(written[-1], replace(export, steps=[index]).to_bytes(file_format))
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
        header = [say(text, self.language) for text in (tr("row"), tr("class"), *grid.headers)]
        classes = [say(swatch.text, self.language) for swatch in grid.legend]
        rows = (
            [str(row + 1), classes[label], *map(repr, values)]
            for row, label, values in zip(grid.rows, grid.labels, grid.values.tolist(), strict=True)
        )
        return csv_bytes([header, *rows])

    def _whole_tree(self) -> TreeFigure:
        for figure in self.solution.at(self.steps[-1]).unfolded().figures_by_key().values():
            if isinstance(figure, TreeFigure) and self.figure in (None, figure.key):
                return figure
        raise UserError(tr("Only a tree can be saved as DOT."))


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
