"""CSV with commas, semicolons, tabs or bars."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import IO

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from approvals.imports.readers.limits import MAX_LINES
from approvals.imports.readers.records import BadRow, Found, Place
from approvals.imports.readers.tables import HEADER_WITHIN, Row, fit, header_in, no_header, read_table
from memory.core.errors import InvalidError
from memory.core.messages import Sentence
from memory.core.spreadsheets import as_written
from memory.exports.table import COLUMNS as EXPORTED_COLUMNS

# A table of one column has no separator, and a comma in it is part of the text. On a tie the first is taken.
SEPARATORS = ("\x1f", ",", ";", "\t", "|")


def read_delimited(file: IO[str]) -> Iterator[Found]:
    headers = {separator: header for separator in SEPARATORS if (header := header_with(separator, file))}
    if not headers:
        raise no_header()
    separator = max(headers, key=lambda each: fit(headers[each]))
    rows = _rows(file, separator)
    if tuple(headers[separator][1]) == EXPORTED_COLUMNS:
        rows = (row if isinstance(row, BadRow) else (row[0], list(map(as_written, row[1]))) for row in rows)
    return read_table(rows, headers[separator])


def header_with(separator: str, file: IO[str]) -> Row | None:
    return header_in(islice(_rows(file, separator), HEADER_WITHIN))


def _rows(file: IO[str], separator: str) -> Iterator[Row | BadRow]:
    """A quote left open swallows the lines below it, so after an error those are read again."""
    file.seek(0)
    again: deque[str] = deque()
    taken: list[str] = []

    def next_line() -> str:
        taken.append(again.popleft() if again else file.readline())
        return taken[-1]

    line, read_again = 1, 0
    while True:
        try:
            for cells in csv.reader(iter(next_line, ""), delimiter=separator, skipinitialspace=True, strict=True):
                yield Place("line", line), cells
                line += len(taken)
                taken.clear()
        except csv.Error:
            if (read_again := read_again + len(taken)) > MAX_LINES:
                raise InvalidError("file", _("Quotation marks are left open all through it.")) from None
            why = gettext_noop("Its quotation marks do not pair up, or a cell is far too long.")
            yield BadRow(Place("line", line), Sentence(why))
            line += 1
            again.extendleft(filter(None, reversed(taken[1:])))
            taken.clear()
        else:
            return
