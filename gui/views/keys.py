"""The keys that a figure takes for itself once Tab has reached it."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

Key = Qt.Key
ALONG: dict[int, int] = {Key.Key_Left: -1, Key.Key_Right: 1}
PICKING = (Key.Key_Return, Key.Key_Enter, Key.Key_Space)


def claim_keys(event: QEvent) -> None:
    """Keeps them from the window, where they would move to another step."""
    is_offer = isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride
    if is_offer and event.key() in (*ALONG, *PICKING):  # type: ignore[attr-defined]
        event.accept()
