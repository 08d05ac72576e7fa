"""A table as HTML."""

from collections.abc import Callable, Iterable

from ..content.figures import Cell, TableFigure
from ..messages import say, tr
from .as_tables import cell_text


def table_html(table: TableFigure, language: str, escaped: Callable[[str], str]) -> str:
    def row(cells: Iterable[Cell], tag: str) -> str:
        texts = (escaped(cell_text(cell, language)) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"

    head = f"<thead>{row(table.headers, 'th')}</thead>" if table.headers else ""
    body = "".join(row(each.cells, "td") for each in table.rows)
    rest = escaped(say(tr("{n} more not shown", n=table.omitted), language))
    # The classes are those of Moodle's themes.
    whole = f'<table class="table table-sm w-auto">{head}<tbody>{body}</tbody></table>'
    return whole + f"<p>{rest}</p>" * bool(table.omitted)
