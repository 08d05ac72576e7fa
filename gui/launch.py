"""Opens the window, or says in a sentence why it cannot."""

import ctypes
import os
import re
import sys
from pathlib import Path

from engine.messages import Text, say, system_language, tr

# Where Debian's package is not simply the library's name and version.
_DEBIAN_PACKAGES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}


def launch(table: str | None) -> int:
    problem = find_problem()
    if problem is not None:
        _complain(problem)
        return 1
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    def on_qt_message(kind: QtMsgType, _context: object, _message: str) -> None:
        # Qt would abort here, after blaming libxcb-cursor0 whatever the cause.
        if kind is QtMsgType.QtFatalMsg:
            _complain(_no_display())
            os._exit(1)

    from gui.application import create_application, run

    qInstallMessageHandler(on_qt_message)
    application = create_application()
    qInstallMessageHandler(None)
    return run(application, table)


def _complain(problem: Text) -> None:
    print("stepwood:", say(problem, system_language()), file=sys.stderr, flush=True)


def _no_display() -> Text:
    return tr(
        "There is no display to open the window on. Start Stepwood from a desktop session, or "
        "use a command that needs none, such as “stepwood run tree”."
    )


def find_problem() -> Text | None:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    on_linux = sys.platform == "linux"
    if on_linux and not (
        platform or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    ):
        return _no_display()
    try:
        from PySide6 import QtCore, QtWidgets  # noqa: F401

        if on_linux and (platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY"))):
            plugins = QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath)
            ctypes.CDLL(str(Path(plugins, "platforms", "libqxcb.so")))
    except (ImportError, OSError) as error:
        return explain_load_failure(str(error))
    return None


def explain_load_failure(error: str) -> Text:
    library = re.search(r"(lib[\w.+-]+?)\.so\.(\d+)(?=: cannot open)", error)
    if library is None:
        return tr("Qt could not be loaded ({error}). Install Stepwood again.", error=error)
    stem, version = library[1].lower(), library[2]
    package = _DEBIAN_PACKAGES.get(library[0], stem + "-" * stem[-1].isdigit() + version)
    return tr(
        "The window needs the system library {library}. On Debian or Ubuntu, install it with "
        "“sudo apt install {package}”.",
        library=library[0],
        package=package,
    )
