"""Remake the gallery's pictures and the READMEs': python scripts/make_pictures.py."""

import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("QT_SCALE_FACTOR", "1.5")

from PySide6.QtCore import QEventLoop, QSettings, QTimer

from engine.content.gestures import Edit
from engine.document import Document, Solution
from engine.export import Export
from engine.lessons.catalogue import LESSONS, find_lesson
from engine.messages import LANGUAGES
from engine.render.cards import figure_body
from engine.render.painter import to_bytes
from engine.render.palette import THEMES
from gui.application import create_application
from gui.preferences import Preferences
from gui.window import Window


def make_gallery_pictures() -> None:
    for lesson in LESSONS:
        example, step, key = lesson.picture
        solution = Solution.of(Document.from_example(lesson, example))
        figure = solution.at(solution.outline.index(step)).figures_by_key()[key]
        for language in LANGUAGES:
            for theme in THEMES:
                png = to_bytes([figure_body(figure, language, 380, 260)], "png", language, theme)
                (ROOT / "resources/gallery" / f"{lesson.id}-{language}-{theme}.png").write_bytes(
                    png
                )


def make_tours() -> None:
    solution = Solution.of(Document.from_example(find_lesson("tree")))
    steps = [*range(1, solution.outline.index("node/0.0/split") + 1), len(solution.outline) - 1]
    for language in LANGUAGES:
        Export(solution, steps, language, seconds=2).write(ROOT / "docs" / f"tour-{language}.gif")


def pause() -> None:
    loop = QEventLoop()
    QTimer.singleShot(100, loop.quit)
    loop.exec()


def make_screenshot() -> None:
    with tempfile.TemporaryDirectory() as folder:
        preferences = Preferences(QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat))
        preferences.remember("language", "en")
        preferences.remember("theme", "light")
        window = Window(preferences)
        window.showNormal()  # it would fill the small offscreen screen
        window.resize(1366, 768)
        window.open_lesson(find_lesson("tree"))
        window.session.apply(Edit(step="node/0.0/try/humidity"))
        while not window.session.settled:
            pause()
        pause()
        window.grab().save(str(ROOT / "docs" / "screenshot.png"))
        window.close()


if __name__ == "__main__":
    application = create_application()
    make_gallery_pictures()
    make_tours()
    make_screenshot()
