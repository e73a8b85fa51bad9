"""CSV with commas, semicolons, tabs or bars."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import IO

from django.utils.translation import gettext as _

from approvals.imports.readers.limits import MAX_LINES
from approvals.imports.readers.records import BadRow, Found, LeftOut, Place
from approvals.imports.readers.tables import (
    HEADER_WITHIN,
    Layout,
    Row,
    find_header,
    fit,
    guess_header,
    measure_width,
    read_table,
)
from approvals.messages import imports as problems
from memory.core.errors import InvalidError
from memory.core.spreadsheets import as_written
from memory.exports.table import COLUMNS as EXPORTED_COLUMNS

# A table of one column has no separator, and a comma in it is part of the text. On a tie the first is taken.
NO_SEPARATOR = "\x1f"
SEPARATORS = (NO_SEPARATOR, ",", ";", "\t", "|")
FENCE = re.compile(r"\s*(`{3,}|~{3,})[\w-]*\s*")


def read_delimited(file: IO[str], layout: Layout) -> Iterator[Found]:
    openings = {separator: read_opening_rows(file, separator) for separator in SEPARATORS}
    if headers := {each: header for each, rows in openings.items() if (header := find_header(rows, layout))}:
        separator = max(headers, key=lambda each: fit(headers[each], layout))
    else:
        separator = max(openings, key=lambda each: find_usual_width(openings[each]))
    header = headers.get(separator) or guess_header(openings[separator], layout)
    if header is None:
        return iter(())
    rows = _read_rows(file, separator, len(header[1]))
    if tuple(header[1]) == EXPORTED_COLUMNS:
        rows = ((row[0], list(map(as_written, row[1]))) if isinstance(row, tuple) else row for row in rows)
    return read_table(rows, header)


def read_opening_rows(file: IO[str], separator: str) -> list[Row]:
    return [row for row in islice(_read_rows(file, separator), HEADER_WITHIN) if isinstance(row, tuple)]


def find_usual_width(rows: Sequence[Row]) -> int:
    """The number of cells that most rows have, or 1 if they do not agree."""
    widths = Counter(len(row[1]) for row in rows if measure_width(row))
    return next((width for width, count in widths.items() if count > widths.total() * 2 / 3), 1)


def _read_rows(file: IO[str], separator: str, width: int = 0) -> Iterator[Row | BadRow | LeftOut]:
    """A quote left open swallows the lines below it, so after an error those are read again."""
    file.seek(0)
    again: deque[str] = deque()
    taken: list[str] = []
    padded_quote = re.compile(rf'(?<!")" +(?={re.escape(separator)}|$)')

    def next_line() -> str:
        taken.append(again.popleft() if again else file.readline())
        return padded_quote.sub('"', taken[-1])

    line, read_again = 1, 0
    while True:
        try:
            for cells in csv.reader(iter(next_line, ""), delimiter=separator, skipinitialspace=True, strict=True):
                if _has_swallowed_rows(taken, separator, width):
                    raise csv.Error
                yield LeftOut.CODE if FENCE.fullmatch(taken[0]) else (Place("line", line), cells)
                line += len(taken)
                taken.clear()
        except csv.Error:
            if (read_again := read_again + len(taken)) > MAX_LINES:
                raise InvalidError("file", _("Quotation marks are left open all through the file.")) from None
            yield BadRow(Place("line", line), problems.OPEN_QUOTE())
            line += 1
            again.extendleft(filter(None, reversed(taken[1:])))
            taken.clear()
        else:
            return


def _has_swallowed_rows(lines: list[str], separator: str, width: int) -> bool:
    """An open quote may pair up with a later row's, as in `5"`. Each of its lines then looks like a whole row."""
    if len(lines) < 2 or not width:
        return False
    if width == 1:
        return bool(re.search(r'\d"\s*$', lines[-1]))
    # Prose has a space after its commas.
    between_cells = re.compile(re.escape(separator) + "(?! )")
    return all(len(between_cells.findall(line)) >= width - 1 for line in lines if line.strip())
