"""A plot has the same geometry on screen and on the clipboard, at any display scaling."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
import json, time
from PySide6.QtCore import QSettings
from engine.content.figures import Pane
from gui.application import create_application
from gui.preferences import Preferences
from gui.window import Window
from tests.helpers import TREE
from tests.pictures import qt_pixels, tied_roc, vertex_in

TREE.figures = lambda *_: (Pane(tied_roc()),)
application = create_application()
window = Window(Preferences(QSettings(SETTINGS, QSettings.Format.IniFormat)))
window.show()
window.open_lesson(TREE)
while not window.session.settled:
    application.processEvents()
    time.sleep(0.02)
window.commands["copy_figure"].trigger()
while window.exporter.worker.busy:
    application.processEvents()
    time.sleep(0.02)
images = window.page.figures.cards["roc"].view.grab().toImage(), application.clipboard().image()
print(json.dumps([vertex_in(qt_pixels(image)) for image in images]))
application.clipboard().clear()
window.close()
"""


@pytest.mark.parametrize("scale", ["1", "1.5", "2"])
def test_the_vertex_stays_where_it_belongs(scale, tmp_path):
    finished = subprocess.run(
        [sys.executable, "-c", f"SETTINGS = {str(tmp_path / 'settings.ini')!r}\n{PROGRAM}"],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "QT_SCALE_FACTOR": scale},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert finished.returncode == 0, finished.stderr
    for vertex in json.loads(finished.stdout):
        assert vertex == pytest.approx([1 / 3, 2 / 3], abs=0.01)
