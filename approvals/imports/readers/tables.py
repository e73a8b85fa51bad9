"""Rows under a header, from CSV or a workbook."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from approvals.imports.readers.records import BadRow, Found, LeftOut, Place, field_name, is_blank, record_of
from memory.core.errors import InvalidError
from memory.core.messages import Sentence

HEADER_WITHIN = 50
COLUMNS = {"text", "type", "subject", "user", "valid_from", "valid_until", "created_at"}

Row = tuple[Place, Sequence[Any]]


def header_in(rows: Iterable[Row | BadRow]) -> Row | None:
    """Of the rows with a `text` cell, the first that names the most columns. A title above it names fewer."""
    headers = [row for row in rows if not isinstance(row, BadRow) and "text" in _names(row[1])]
    return max(headers, key=fit, default=None)


def fit(header: Row) -> tuple[int, int]:
    names = _names(header[1])
    return len(COLUMNS.intersection(names)), len(list(filter(None, names)))


def no_header() -> InvalidError:
    return InvalidError("file", _("No column is headed “text” in its first 50 rows. Add a header row."))


def read_table(rows: Iterable[Row | BadRow], header: Row) -> Iterator[Found]:
    names = _names(header[1])
    named = [column for column, name in enumerate(names) if name]
    for row in rows:
        if isinstance(row, BadRow):
            yield row if row.place > header[0] else LeftOut.TITLE
            continue
        place, cells = row
        filled = [column for column, cell in enumerate(cells) if not is_blank(cell)]
        if not filled or _repeats(cells, names):
            continue
        if place < header[0]:
            yield LeftOut.TITLE
        elif filled[-1] > named[-1]:
            why = gettext_noop("It has more cells than the header. Put quotes around a text that holds the separator.")
            yield BadRow(place, Sentence(why))
        else:
            yield record_of(place, ((names[column], cells[column]) for column in filled if names[column]))


def _names(cells: Sequence[Any]) -> list[str]:
    return [field_name(str(cell)) if not is_blank(cell) else "" for cell in cells]


def _repeats(cells: Sequence[Any], names: list[str]) -> bool:
    """The header itself, which comes again where files were joined."""
    column = names.index("text")
    is_headed = column < len(cells) and str(cells[column]).strip("\ufeff ").casefold() == "text"
    return is_headed and _names(cells) == names
