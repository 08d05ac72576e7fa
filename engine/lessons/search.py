"""Finding lessons by topic, in either language, or by a book's section."""

import re
import unicodedata
from functools import cache
from typing import Any

from ..content.glossary import GLOSSARY
from ..messages import LANGUAGES, Text, say
from .catalogue import LESSONS
from .lesson import Lesson
from .readings import AUTHORS, Book
from .settings import Choice

_PART = re.compile(r"\d+(?:\.\d+)*(?![a-z])|[a-z0-9]+(?:\.\d+)?|[\u4e00-\u9fff]+")
_FILLER = re.compile(
    r"\b(?:chapter|ch|section|sec|book|the|and|of|hang)(?![a-z])|第(?=\s*\d)|(?<=[\d\s])[章节]"
)
_NICKNAMES = {"西瓜书": Book.ZHOU, "统计学习方法": Book.LI}


def search(query: str) -> list[Lesson[Any, Any]]:
    """Those that match every word, in the gallery's order."""
    parts = _PART.findall(_FILLER.sub(" ", _folded(query)))
    books = {book for part in parts if (book := _books().get(part))}
    sections = [part for part in parts if re.fullmatch(r"[\d.]+", part)]
    words = [part for part in parts if part not in (*_books(), *sections)]
    return [
        lesson
        for lesson in LESSONS
        if all(_mentions(lesson, word) for word in words) and _is_covered(lesson, books, sections)
    ]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@cache
def _books() -> dict[str, Book]:
    names = {_folded(say(author, "zh")): book for book, author in AUTHORS.items()}
    return names | _NICKNAMES | {book.value: book for book in Book}


def _is_covered(lesson: Lesson[Any, Any], books: set[Book], sections: list[str]) -> bool:
    """Chapter 4 finds §4.2, and so does §4.2.1."""
    covered = [
        f"{section}."
        for reading in lesson.readings
        if reading.book in books or not books
        for section in reading.sections
    ]
    return bool(covered) and all(
        any(each.startswith(f"{asked}.") or f"{asked}.".startswith(each) for each in covered)
        for asked in sections
    )


def _mentions(lesson: Lesson[Any, Any], word: str) -> bool:
    """From the start of a word, or “roc” would find “process”."""
    stem = word.removesuffix("s") if len(word) > 4 else word
    return bool(re.search("(?<![a-z])" * word.isascii() + re.escape(stem), _topics(lesson)))


@cache
def _topics(lesson: Lesson[Any, Any]) -> str:
    texts: list[Text] = [lesson.id, lesson.chapter, lesson.title, lesson.question]
    texts += [example.title for example in lesson.examples.values()]
    texts += [name for term in GLOSSARY if term.lesson == lesson.id for name in term.names]
    for spec in lesson.settings.specs().values():
        if isinstance(spec.kind, Choice) and not spec.advanced and not spec.of_learner:
            texts += spec.kind.options.values()
    return _folded(" ".join(say(text, language) for text in texts for language in LANGUAGES))
