"""The step's narration and formulas, what the user can do about it, and the pseudocode."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from engine.messages import sentences, tr
from engine.render.drawing import Drawing
from engine.render.explanation import draw_explanation, draw_note, draw_pseudocode
from gui.look import Look, icon
from gui.preferences import Preferences
from gui.session import Session
from gui.views.canvas import Sheet, Strip
from gui.widgets import STRETCH, Button, column, empty, holding, label, row, rule, styled

_TALLEST_NOTE = 100


class AlgorithmPanel(QWidget):
    def __init__(self, session: Session, look: Look, preferences: Preferences) -> None:
        super().__init__()
        styled(self, "card")
        self.session, self.look, self._preferences = session, look, preferences
        self._key = ""
        self.sheet, self.code = Sheet(look), Strip(look)
        self.sheet.canvas.picked.connect(session.apply)
        self._buttons = QGridLayout()
        self._buttons.setSpacing(5)
        self._offers = holding(row(self._buttons, STRETCH, margins=(0, 4, 0, 4)))
        self.code_toggle = Button(
            look.caption(tr("Where we are in the algorithm")), "quiet", self._toggle_code
        )
        footer = column(rule(), self.code_toggle, self.code, spacing=3, margins=(0, 0, 10, 0))
        self.note = Sheet(look, tallest=_TALLEST_NOTE)
        title = label(look.say(tr("Teacher's note")), "muted", 12, bold=True)
        box = holding(column(title, self.note, spacing=1, margins=(10, 6, 2, 7)), "note")
        self._note = holding(row(box, margins=(0, 0, 10, 4)))
        parts = self._note, self.sheet, self._offers, footer
        layout = column(*parts, spacing=3, margins=(16, 11, 5, 5))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setMinimumWidth(330)
        session.step_changed.connect(self._show_step)
        session.changed.connect(self._show_note)
        self._show_step()
        self._show_note()

    def _show_note(self) -> None:
        note = self.session.document.note
        self._note.setVisible(bool(note))
        if note != self.note.accessibleDescription():
            self.note.setAccessibleDescription(note)
            self.note.show_fitted(lambda width, _: draw_note(note, width))

    def _show_step(self) -> None:
        step, language = self.session.step, self.look.language
        empty(self._buttons)
        self._offers.setVisible(bool(step and step.actions))
        self._show_code()
        if step is None:
            self.sheet.show_fitted(lambda *_: Drawing())
            return
        self.sheet.show_fitted(lambda width, _: draw_explanation(step, language, width))
        self.sheet.setAccessibleName(self.look.say(step.title))
        self.sheet.setAccessibleDescription(self.look.say(sentences(step.narration, *step.asides)))
        if step.key != self._key:
            self._key = step.key
            self.sheet.verticalScrollBar().setValue(0)
        for place, action in enumerate(step.actions):
            act = partial(self.session.apply, action.edit)
            self._buttons.addWidget(
                Button(self.look.caption(action.label), "action", act), *divmod(place, 2)
            )

    def _show_code(self) -> None:
        is_open = self._preferences.choice("pseudocode") == "open"
        self.code_toggle.setIcon(icon("down" if is_open else "right"))
        self.code.setVisible(is_open)
        lines, step = self.session.document.lesson.pseudocode, self.session.step
        current = None if step is None else step.code_line
        self.code.show_fitted(partial(draw_pseudocode, lines, current, self.look.language))

    def _toggle_code(self) -> None:
        self._preferences.remember("pseudocode", "open" if self.code.isHidden() else "folded")
        self._show_code()
