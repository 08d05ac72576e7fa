"""The whole glossary, to search."""

from PySide6.QtCore import QCollator, QLocale
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.content.glossary import GLOSSARY
from engine.lessons.catalogue import find_lesson
from engine.lessons.search import folded, in_every_language
from engine.messages import join, tr
from gui.dialogs import button_row, new_box
from gui.look import Look
from gui.widgets import STRETCH, Scroller, column, holding, label, row


def show_glossary(window: QWidget, look: Look) -> None:
    order = QCollator(QLocale(look.language))
    box, entries = new_box(window, look, tr("Glossary")), dict[QWidget, str]()
    for term in sorted(GLOSSARY, key=lambda term: order.sortKey(look.say(term.names[0]))):
        name, meaning = look.say(join(term.names, "comma")), look.say(term.meaning)
        lesson = label(look.say(find_lesson(term.lesson).title), "muted", 11)
        heading = row(label(name, size=look.scaled(14), bold=True), STRETCH, lesson)
        words = label(meaning, size=look.scaled(13), wrap=True)
        entries[holding(column(heading, words, spacing=0))] = in_every_language(
            [*term.names, meaning]
        )
    nothing = label(look.say(tr("No term matches.")), "muted")
    listing = column(*entries, nothing, STRETCH, spacing=10, margins=(0, 0, 12, 0))
    scroller = Scroller(holding(listing), keyboard_name=box.windowTitle())

    def narrow(typed: str) -> None:
        for entry, text in entries.items():
            entry.setVisible(folded(typed).strip() in text)
        nothing.setVisible(all(entry.isHidden() for entry in entries))

    search = QLineEdit(placeholderText=look.say(tr("Search")))
    search.setAccessibleName(search.placeholderText())
    search.textChanged.connect(narrow)
    nothing.hide()
    buttons = button_row(box, look, (), tr("Close"))
    box.setLayout(column(search, scroller, buttons, spacing=12, margins=(20, 16, 12, 14)))
    box.resize(640, 540)
    search.setFocus()
    box.open()
