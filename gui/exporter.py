"""Saving and copying what is on show. The engine makes the files; this only asks where."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QMenu, QWidget

from engine.content.figures import Figure, GridFigure, TreeFigure
from engine.export import PICTURE_FORMATS, Export
from engine.messages import Text, tr
from engine.render.fonts import elide
from gui.dialogs import ask_to_save
from gui.preferences import Preferences
from gui.session import Session
from gui.worker import Task, Worker

_FORMAT_NAMES = {
    "png": tr("PNG picture"),
    "svg": tr("SVG drawing"),
    "pdf": tr("PDF document"),
    "dot": tr("Graphviz DOT"),
    "csv": tr("CSV table"),
    "txt": tr("Plain text"),
}


def _formats_for(figure: Figure | None) -> tuple[str, ...]:
    if isinstance(figure, TreeFigure):
        return (*PICTURE_FORMATS, "dot")
    if isinstance(figure, GridFigure):
        return ("csv", *PICTURE_FORMATS)
    return PICTURE_FORMATS if figure else (*PICTURE_FORMATS, "txt")


class Exporter(QObject):
    finished = Signal(object)  # a Text that says what was done

    def __init__(self, session: Session, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self.session, self._preferences, self._window = session, preferences, window
        self.worker = Worker(self)

    def fill_menu(self, menu: QMenu) -> None:
        caption = self._preferences.look.caption
        menu.clear()
        for pane in self.session.panes:
            self.add_figure_items(menu, pane.figure)
            menu.addSeparator()
        menu.addAction(caption(tr("Save the whole step…")), self.save)
        menu.addAction(caption(tr("Copy the whole step")), self.copy)
        menu.addAction(caption(tr("Copy the working as text")), self.copy_text)

    def add_figure_items(self, menu: QMenu, figure: Figure) -> None:
        caption = self._preferences.look.caption
        save, copy = tr("Save “{name}”…", name=figure.title), tr("Copy “{name}”", name=figure.title)
        menu.addAction(caption(save), partial(self.save, figure))
        if isinstance(figure, TreeFigure):
            if figure.folded:
                unfolded = partial(self.save, figure, ("svg", "pdf", "png"), unfolded=True)
                menu.addAction(caption(tr("Save the tree unfolded…")), unfolded)
            menu.addAction(
                caption(tr("Save the tree as DOT…")), partial(self.save, figure, ("dot",))
            )
        menu.addAction(caption(copy), partial(self.copy, figure))

    def save(
        self, figure: Figure | None = None, formats: tuple[str, ...] = (), unfolded: bool = False
    ) -> None:
        if (export := self._export(figure)) is None:
            return
        if unfolded:
            export = replace(export, solution=export.solution.unfolded())
        offered = {each: _FORMAT_NAMES[each] for each in formats or _formats_for(figure)}
        ask_to_save(
            self._window,
            self._preferences,
            tr("Export"),
            offered,
            figure.key if figure else f"step-{export.steps[0] + 1}",
            lambda path: self.worker.submit(partial(self._write, export, path)),
        )

    def copy(self, figure: Figure | None = None) -> None:
        clipboard = QGuiApplication.clipboard()
        self._copy(figure, "png", lambda png: clipboard.setImage(QImage.fromData(png)))

    def copy_text(self) -> None:
        self._copy(None, "txt", lambda text: QGuiApplication.clipboard().setText(text.decode()))

    def _export(self, figure: Figure | None) -> Export | None:
        solution = self.session.solution
        if solution is None:
            return None
        return Export(
            solution, [solution.index], self.session.language, figure.key if figure else None
        )

    def _copy(self, figure: Figure | None, file_format: str, put: Callable[[bytes], None]) -> None:
        if (export := self._export(figure)) is None:
            return

        def job(task: Task) -> None:
            content = export.to_bytes(file_format, task.progress)
            task.finish(lambda: put(content))
            self._announce(task, tr("Copied"))

        self.worker.submit(job)

    def _write(self, export: Export, path: Path, task: Task) -> None:
        export.write(path, task.progress)
        self._announce(task, tr("Saved {name}", name=elide(path.name, 260, 13)))

    def _announce(self, task: Task, text: Text) -> None:
        task.finish(lambda: self.finished.emit(text))
