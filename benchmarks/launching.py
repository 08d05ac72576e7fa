"""From the start of a process until its window is painted and takes input."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory

from .rows import Race, Row

# Both programs end in `exec`, which here paints the window and leaves.
_LEAVE_WHEN_PAINTED = """
import os
from PySide6.QtWidgets import QApplication
def leave(*_):
    window = next(each for each in QApplication.topLevelWidgets() if each.isVisible())
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    window.repaint()
    QApplication.processEvents()
    os._exit(0)
QApplication.exec = leave
"""
_STEPWOOD = "import main; main.main()"
_BARE = """
import pyqtgraph
application = pyqtgraph.mkQApp()
plot = pyqtgraph.PlotWidget()
plot.resize(1366, 768)
plot.show()
application.exec()
"""


def launch() -> Iterator[Row]:
    with TemporaryDirectory() as settings:
        ours, theirs = (
            partial(
                subprocess.run,
                [sys.executable, "-c", _LEAVE_WHEN_PAINTED + program],
                env=os.environ | {"XDG_CONFIG_HOME": settings},
                check=True,
            )
            for program in (_STEPWOOD, _BARE)
        )
        Race.of(ours, theirs, runs=1)  # writes the bytecode, and fills the disk's cache
        yield Race.of(ours, theirs, runs=11).row("Launch, beside a bare pyqtgraph window", 1.5)
