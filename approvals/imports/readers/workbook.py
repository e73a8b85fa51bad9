"""Excel workbooks: every visible sheet that has a text column."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.worksheet.cell_range import CellRange

from approvals.imports.readers.limits import check_entries, check_lines, check_size
from approvals.imports.readers.records import BadRow, Found, LeftOut, Place
from approvals.imports.readers.tables import HEADER_WITHIN, Layout, Row, find_header, guess_header, read_table
from approvals.messages import imports as problems
from memory.core.errors import InvalidError, TooLargeError

MAX_COLUMNS = 100
MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"[^>]*>')
FILLED_ROW_END = re.compile(rb"[^<>]</(v|t></is)></c></row>")
# openpyxl has no error of its own for a damaged file.
DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, OSError, RuntimeError, SyntaxError, TypeError, ValueError)


def read_workbook(file: IO[bytes], layout: Layout) -> Iterator[Found]:
    try:
        with ZipFile(file) as archive:
            check_size(sum(part.file_size for part in archive.infolist()))
        with closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book:
            yield from _read_sheets(book.worksheets, layout)
    except DAMAGE:
        raise InvalidError("file", _("The file is not an xlsx workbook, or it is damaged or has a password.")) from None


def _read_sheets(sheets: list[Any], layout: Layout) -> Iterator[Found]:
    def headers(find: Callable[[list[Row], Layout], Row | None]) -> list[Row | None]:
        return [
            find(list(islice(_read_rows(sheet, number, {}), HEADER_WITHIN)), layout)
            if sheet.sheet_state == "visible"
            else None
            for number, sheet in enumerate(sheets, 1)
        ]

    found = headers(find_header)
    for sheet, header in zip(sheets, found if any(found) else headers(guess_header), strict=True):
        if header is None:
            yield LeftOut.SHEET
            continue
        # Counting these is many times faster than reading the rows.
        check_entries(sum(1 for _row in _read_xml(sheet, FILLED_ROW_END)) - header[0].number)
        hidden = set(map(int, _read_xml(sheet, HIDDEN_ROW)))
        for row in read_table(_read_rows(sheet, header[0].sheet, _find_merged_cells(sheet, header)), header):
            if not isinstance(row, LeftOut) and row.place.number in hidden:
                yield BadRow(row.place, problems.HIDDEN_ROW())
            else:
                yield row


def _read_rows(sheet: Any, number: int, merges: dict[int, list[CellRange]]) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs write them wrong, which would cut rows off
    spans: dict[int, tuple[int, Any]] = {}
    for row, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS + 1, values_only=True), 1):
        check_lines(row)
        if len(values) > MAX_COLUMNS and values[MAX_COLUMNS] is not None:
            raise TooLargeError(_("A sheet has more than 100 columns. Delete those that are not needed."))
        cells = {column: _read_cell(value) for column, value in enumerate(values) if value is not None}
        if cells:
            cells |= {column: value for column, (last_row, value) in spans.items() if row <= last_row}
        for merge in merges.get(row, ()):
            spans[merge.min_col - 1] = merge.max_row, cells.get(merge.min_col - 1)
        yield Place("row", row, number), [cells.get(column) for column in range(max(cells, default=-1) + 1)]


def _find_merged_cells(sheet: Any, header: Row) -> dict[int, list[CellRange]]:
    """A cell merged over several rows speaks for each. In read-only mode openpyxl tells of no merges."""
    merges = defaultdict(list)
    for merge in (CellRange(found.decode()) for found in _read_xml(sheet, MERGE)):
        if merge.max_row > merge.min_row > header[0].number:
            merges[merge.min_row].append(merge)
    return merges


def _read_xml(sheet: Any, pattern: re.Pattern[bytes]) -> Iterator[bytes]:
    with sheet._get_source() as source:
        tail = b""
        while block := source.read(64 * 1024):
            text = tail + block
            yield from (found[1] for found in pattern.finditer(text) if found.end() > len(tail))
            tail = text[-512:]


def _read_cell(value: Any) -> Any:
    return value.replace("_x000D_", "").replace("\r\n", "\n") if isinstance(value, str) else value
