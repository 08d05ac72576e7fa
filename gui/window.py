"""The main window. Its pages hold no state, so a new language or theme simply rebuilds them."""

import sys
import traceback
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLibraryInfo, QSize, Qt, QTimer, QTranslator
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QStackedWidget

from engine.content.figures import Figure
from engine.data.builtin import load_table
from engine.data.dataset import Dataset
from engine.data.reader import SUFFIXES
from engine.document import Document
from engine.lessons.catalogue import LESSONS
from engine.lessons.lesson import Lesson
from engine.messages import UserError, tr
from gui import help, theme
from gui.actions import create_actions, create_menu_bar
from gui.exporter import Exporter
from gui.panels.banner import Alert, Status
from gui.panels.gallery import Gallery
from gui.panels.lesson_page import LessonPage
from gui.player import Player
from gui.preferences import Preferences
from gui.session import Session
from gui.views.tree import ZOOM_STEP
from gui.widgets import column, holding
from gui.worker import Task, Worker

_COMFORTABLE_SIZE, _FRAME_ALLOWANCE = QSize(1440, 860), QSize(16, 48)


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences, self.look = preferences, preferences.look
        self.session = Session(Document.from_example(LESSONS[0]), self.look.language, self)
        self.player, self.reader = Player(self.session, preferences), Worker(self)
        self.exporter = Exporter(self.session, preferences, self)
        self.commands = create_actions(self, self._handlers())
        self.in_lesson = False
        self._translator = QTranslator(self)
        self._build()
        self.setAcceptDrops(True)
        self.setMinimumSize(1024, 600)
        if not self.restoreGeometry(preferences.state("window")):
            self._take_first_size()
        for source in (self.session, self.reader, self.exporter.worker):
            source.failed.connect(self.report)
        self.session.changed.connect(self._update_commands)
        self.exporter.finished.connect(lambda text: self.status.announce(text))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self.session.refresh()

    def open_lesson(self, lesson: Lesson[Any, Any], example: str | None = None) -> None:
        """With no example named, it resumes, or else takes the user's table if there is one."""
        own = self.session.own_table
        if example is not None or (lesson is not self.session.document.lesson and own is None):
            self.session.open(Document.from_example(lesson, example))
        elif lesson is not self.session.document.lesson and own is not None:
            self.session.open(Document.from_table(lesson, own))
        self._show_page(in_lesson=True)

    def open_table(self, table: str) -> None:
        """If it cannot be read, the open lesson stays as it was."""

        def read(task: Task) -> None:
            dataset = load_table(table, task.progress)
            task.finish(lambda: self._table_opened(Path(table), dataset))

        self.reader.submit(read)

    def report(self, error: BaseException) -> None:
        if isinstance(error, UserError):
            self.alert.show_text(error.text)
            return
        details = "".join(traceback.format_exception(error))
        print(details, file=sys.stderr)
        text = tr(
            "Something went wrong inside Stepwood ({error}). Your table and settings are kept.",
            error=type(error).__name__,
        )
        self.alert.show_text(text, details)

    def prefer(self, name: str, value: str) -> None:
        self.preferences.remember(name, value)
        # Later, since the menu that asked for this is about to be replaced.
        QTimer.singleShot(0, self, self._build)

    def _take_first_size(self) -> None:
        room = self.screen().availableSize() - _FRAME_ALLOWANCE
        self.resize(room.boundedTo(_COMFORTABLE_SIZE))
        if self.size() != _COMFORTABLE_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _follow_system(self) -> None:
        if self.preferences.look != self.look:
            self._build()

    def _handlers(self) -> dict[str, Any]:
        player, exporter = self.player, self.exporter
        return {
            "open": self._ask_for_table,
            "lessons": partial(self._show_page, in_lesson=False),
            "save_figure": lambda: exporter.save(self._main_figure()),
            "save_step": exporter.save,
            "quit": self.close,
            "undo": self.session.undo,
            "redo": self.session.redo,
            "copy_figure": lambda: exporter.copy(self._main_figure()),
            "copy_step": exporter.copy,
            "copy_text": exporter.copy_text,
            "zoom_in": partial(self._zoom, ZOOM_STEP),
            "zoom_out": partial(self._zoom, 1 / ZOOM_STEP),
            "fit": partial(self._zoom, None),
            "next": partial(player.move, 1),
            "back": partial(player.move, -1),
            "next_section": partial(player.jump, forward=True),
            "previous_section": partial(player.jump, forward=False),
            "first": player.go_to_start,
            "last": player.go_to_end,
            "play": player.toggle,
            "cancel": lambda: self.status.cancel_work(),
            "help": lambda: help.show_box(
                self, self.look, tr("How to use Stepwood"), help.HOW_TO_USE
            ),
            "about": lambda: help.show_box(self, self.look, tr("About Stepwood"), help.ABOUT),
        }

    def _build(self) -> None:
        look = self.look = self.preferences.look
        self.session.language = look.language
        QApplication.setPalette(theme.palette(look))
        self.setStyleSheet(theme.style_sheet(look))
        # Qt's own words, as in its file dialogs.
        QApplication.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if look.language == "zh" and self._translator.load("qtbase_zh_CN", folder):
            QApplication.installTranslator(self._translator)
        self.setMenuBar(
            create_menu_bar(self.commands, look, self.preferences, self.prefer, self.open_table)
        )
        self._update_commands()

        old_page = self.findChild(LessonPage)
        self.page = LessonPage(self.player, self.commands, self.exporter, self.preferences, look)
        if old_page is not None:
            self.page.data.tabs.setCurrentIndex(old_page.data.tabs.currentIndex())
        self.alert, self._pages = Alert(look), QStackedWidget()
        self._pages.addWidget(self.page)
        self.status = Status(look, self._pages)
        self.status.watch(self.reader, tr("Reading…"), self.reader.cancel)
        self.status.watch(self.session.fitter, tr("Working…"), self.session.cancel_fit)
        self.status.watch(self.exporter.worker, tr("Exporting…"), self.exporter.worker.cancel)
        self.setCentralWidget(holding(column(self.alert, self._pages, spacing=0)))
        self._show_page(self.in_lesson)

    def _show_page(self, in_lesson: bool) -> None:
        self.in_lesson = in_lesson
        if gallery := self._pages.widget(1):
            self._pages.removeWidget(gallery)
            gallery.deleteLater()
        if not in_lesson:
            self.player.set_playing(False)
            recent = self.preferences.recent_files
            self._pages.addWidget(
                Gallery(self.commands, self.look, recent, self.open_lesson, self.open_table)
            )
        self._pages.setCurrentIndex(0 if in_lesson else 1)
        (self.page if in_lesson else self._pages).setFocus()
        self.status.raise_()
        self._update_commands()

    def _update_commands(self) -> None:
        session, player, document = self.session, self.player, self.session.document
        working = session.problem is None
        # While a refit is under way the controls stay as they are, rather than flicker.
        waiting = working and session.solution is None
        enabled = {
            "lessons": True,
            "undo": bool(session.history.past),
            "redo": bool(session.history.future),
            **dict.fromkeys(("back", "previous_section", "first"), waiting or not player.at_start),
            **dict.fromkeys(("next", "next_section", "last"), waiting or not player.at_end),
        }
        for name, action in self.commands.items():
            if name not in ("open", "quit", "cancel", "help", "about"):
                action.setEnabled(self.in_lesson and enabled.get(name, working))
        self.commands["next_section"].setText(self.look.caption(document.lesson.next_section))
        self.commands["previous_section"].setText(
            self.look.caption(document.lesson.previous_section)
        )
        title = self.look.say(document.dataset.title)
        self.setWindowTitle(f"{title} – Stepwood" if self.in_lesson else "Stepwood")

    def _main_figure(self) -> Figure | None:
        return self.session.panes[0].figure if self.session.panes else None

    def _zoom(self, factor: float | None) -> None:
        if (view := self.page.figures.tree_view) is None:
            return
        if factor is None:
            view.fit()
        else:
            view.zoom_by(factor)

    def _ask_for_table(self) -> None:
        say, patterns = self.look.say, " ".join(f"*{suffix}" for suffix in SUFFIXES)
        dialog = QFileDialog(self, say(tr("Open a table…")), self.preferences.folder)
        dialog.setNameFilters([f"{say(tr('Tables'))} ({patterns})", f"{say(tr('All files'))} (*)"])
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(self.open_table)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _table_opened(self, path: Path, dataset: Dataset) -> None:
        if path.is_file():
            self.preferences.add_recent_file(str(path.resolve()))
            self.preferences.remember("folder", str(path.resolve().parent))
        self.alert.hide()
        self.session.open(Document.from_table(self.session.document.lesson, dataset))
        self._show_page(in_lesson=True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_table(next(u.toLocalFile() for u in event.mimeData().urls() if u.isLocalFile()))
        event.acceptProposedAction()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.status.keep_in_corner()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.remember("window", self.saveGeometry())
        self.player.set_playing(False)
        for busy in (self.session, self.reader, self.exporter.worker):
            busy.shut_down()
        super().closeEvent(event)
