"""Where a table comes from, and the choices in reading it."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

from ..messages import Text, UserError, tr
from .limits import check_bytes

Progress: TypeAlias = Callable[[float], None]
DateOrder: TypeAlias = Literal["dmy", "mdy"]


def part_of(progress: Progress, done: float, total: float) -> Progress:
    """For the next of several equal jobs."""
    return lambda share: progress((done + share) / total)


SEPARATORS: dict[str, tuple[str, Text]] = {
    "comma": (",", tr("Comma")),
    "semicolon": (";", tr("Semicolon")),
    "tab": ("\t", tr("Tab")),
    "space": (" ", tr("Spaces")),
    "wide-comma": ("，", tr("Full-width comma")),
    "wide-semicolon": ("；", tr("Full-width semicolon")),
    "bar": ("|", tr("Vertical bar")),
    "enumeration": ("、", tr("Enumeration comma")),
}
# By Python's names for them.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK",
    "cp1252": "Windows-1252",
    "big5": "Big5",
}


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is None is worked out from the file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    skip: int | None = None  # lines above the table
    header: bool | None = None
    decimal: str | None = None
    dates: DateOrder | None = None
    exact: bool = False  # merge no spellings, and take only an empty cell for a missing word


@dataclass(frozen=True)
class Source:
    """A file, or text from the clipboard."""

    name: Text
    path: Path | None = None
    pasted: str = ""

    @staticmethod
    def of(path: str | Path) -> "Source":
        path = Path(path)
        # A name that is not valid text could be neither shown nor saved.
        return Source((path.name or str(path)).encode(errors="replace").decode(), path)

    def content(self, check: Callable[[BinaryIO], None] = lambda _: None) -> bytes:
        """`check` may refuse it as it streams past, before it is all in memory."""
        try:
            if self.path is not None and not self.path.is_file():
                raise UserError(tr("There is no such file."))
            check_bytes(self.path.stat().st_size if self.path else len(self.pasted))
            with (
                self.path.open("rb")
                if self.path
                else io.BytesIO(self.pasted.encode(errors="replace")) as stream
            ):
                check(stream)
                stream.seek(0)
                return stream.read()
        except OSError as error:
            raise UserError(error.strerror or str(error)) from None


@dataclass(frozen=True)
class Origin:
    """How a table was read, so that it can be read another way."""

    source: Source
    asked: ReadOptions
    used: ReadOptions  # None where the choice does not arise
    sheets: tuple[str, ...] = ()

    @property
    def has_choices(self) -> bool:
        return self.used != ReadOptions() or len(self.sheets) > 1


class UnreadableError(UserError):
    """It carries what was settled before the reading failed."""

    def __init__(self, origin: Origin, reason: Text) -> None:
        super().__init__(tr("Cannot open {name}: {reason}", name=origin.source.name, reason=reason))
        self.origin, self.reason = origin, reason
