"""From bytes to text."""

import codecs
import io
import re

import chardet

from ..messages import UserError, tr
from . import limits

_USUAL_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
# These have no picture, and some are not allowed in SVG.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]"
)
_LINES_MEASURED = 30


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with plain line ends, and the name of its encoding."""
    chosen = encoding or (
        chardet.detect(data, include_encodings=_USUAL_ENCODINGS, max_bytes=max(len(data), 1))
    ).get("encoding")
    if chosen is None:
        raise UserError(tr("This is not text that Stepwood can read. Save it as CSV UTF-8."))
    try:
        text = data.decode(chosen)
    except LookupError:
        raise UserError(tr("There is no encoding “{name}”.", name=chosen)) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise UserError(
            tr("Line {line} is not {name} text. Choose another encoding.", line=line, name=chosen)
        ) from None
    text = _INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    name = codecs.lookup(chosen).name.removesuffix("-sig")
    return text, "utf-8" if encoding is None and data.isascii() and name != "utf-16" else name


def tidy(cell: str) -> str:
    """On one line, with single spaces."""
    return " ".join((cell if cell.isprintable() else _INVISIBLE.sub("", cell)).split())


def tidy_lines(text: str) -> str:
    return "\n".join(map(tidy, text.strip().splitlines()))


def check_extent(data: bytes) -> None:
    """Refuses too many rows or columns before decoding, which takes seconds for a large file."""
    if len(data) < limits.MOST_ROWS:
        return
    # Only line ends, separators and quotation marks matter, and those are ASCII.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    rows, quoted = -1, False
    for line in io.TextIOWrapper(io.BytesIO(data), "utf-16" if wide else "latin-1", "replace"):
        if not quoted and (cells := line.rstrip(",;\t \n")) and cells[0] not in "%@<":
            rows += 1
            if rows < _LINES_MEASURED:
                bare = re.sub('"[^"]*"', "", cells[:1_000_000])
                marks = next(filter(None, map(bare.count, "\t;|,")), 0)
                limits.check_shape(columns=marks + 1)
            if rows > limits.MOST_ROWS:
                limits.check_shape(rows)
        quoted ^= line.count('"') % 2 == 1
