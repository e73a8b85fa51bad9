"""CSV that a spreadsheet opens as text, and never runs."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from datetime import date
from numbers import Number

# Where a comma is the decimal mark, spreadsheets split at semicolons instead, and then honour none of our quotes.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?=[\s'"]*[=+\-@＝＋－＠])"""
_UNGUARDED = re.compile(rf"^{_FORMULA}|{_CELL_START}(?!\s){_FORMULA}")
_GUARD = re.compile(rf"{_CELL_START}'{_FORMULA}")


class _Echo:
    def write(self, line: str) -> str:
        return line


def write_csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """One line for each row. The first opens with a byte-order mark, without which Excel misreads UTF-8."""
    writer = csv.writer(_Echo())
    opening = codecs.BOM_UTF8.decode()
    for row in rows:
        yield opening + writer.writerow(_escape_formula(cell) for cell in row)
        opening = ""


def as_written(cell: str) -> str:
    """A cell from `write_csv_lines`, without the apostrophes that made it inert."""
    return _GUARD.sub("", cell)


def _escape_formula(cell: object) -> object:
    if cell is None or isinstance(cell, Number):
        return cell
    if isinstance(cell, date):
        return cell.isoformat()
    return _UNGUARDED.sub("'", str(cell))
