"""The two boxes of the Help menu."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from engine import __version__
from engine.messages import Text, tr
from gui.look import Look
from gui.widgets import STRETCH, Button, column, label, row

HOW_TO_USE = (
    tr("Press → or space for the next step, and ← to go back. Page Down jumps ahead."),
    tr("Click a node to see its rows and go to its step. Drag to pan, and scroll to zoom."),
    tr("Point at a finished node and click the small − under it to fold its branches."),
    tr("Click a bar to overrule a split, or drag a threshold to try another. Undo takes it back."),
    tr("At the end, click a row of the table to send it down the tree."),
    tr("Drop a CSV file on the window to use your own table."),
)
ABOUT = (
    f"Stepwood {__version__}",
    tr("Machine learning with the working shown, one step at a time."),
    tr(
        "The example tables come from books by Witten and Frank, Zhou Zhihua, Li Hang, and "
        "Russell and Norvig, and from Fisher (1936)."
    ),
    tr("The typeface is a subset of Noto Sans CJK, under the SIL Open Font License."),
    tr("The Chinese text and the translated labels were written by a language model."),
)


def show_box(window: QWidget, look: Look, title: Text, paragraphs: tuple[Text, ...]) -> None:
    box = QDialog(window)
    box.setWindowTitle(look.say(title))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    close = row(STRETCH, Button(look.caption(tr("Close")), "primary", box.accept))
    texts = (label(look.say(text), size=14, wrap=True) for text in paragraphs)
    box.setLayout(column(*texts, close, spacing=10, margins=(22, 20, 22, 16)))
    box.setFixedSize(540, box.heightForWidth(540))
    box.open()
