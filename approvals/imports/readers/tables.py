"""Rows under a header, from CSV or a workbook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from approvals.imports.readers.columns import Columns, Use
from approvals.imports.readers.records import (
    BadRow,
    Found,
    LeftOut,
    Place,
    build_record,
    is_blank,
    normalize_field_name,
)
from approvals.messages import imports as problems

HEADER_WITHIN = 50
# The line below the header of a table that was copied from Markdown.
RULED_CELL = re.compile(r"\s*:?-{3,}:?\s*")

Row = tuple[Place, Sequence[Any]]


@dataclass(frozen=True)
class Layout:
    """What the person who imports has said about a table."""

    columns: Columns = Columns()  # noqa: RUF009  (it is frozen)
    has_header: bool = True


def find_header(rows: Sequence[Row], layout: Layout) -> Row | None:
    """Of the rows that name a text column, the first that names the most. A title above it names fewer."""
    headers = []
    widest = 0
    named = [_names(cells) for _place, cells in rows if len(cells) > 1]
    for row in rows if layout.has_header else ():
        names = _names(row[1])
        texts = {name for name, use in layout.columns.uses(names).items() if use == Use.TEXT}
        # A word such as "note" is a value below a row that is as wide, or where other rows have it too.
        is_value = measure_width(row) <= widest or any(texts.intersection(other) for other in named if other != names)
        if texts and ("text" in texts or not is_value):
            headers.append(row)
        widest = max(widest, measure_width(row))
    return max(headers, key=lambda header: fit(header, layout), default=None)


def guess_header(rows: Sequence[Row], layout: Layout) -> Row | None:
    """The first of the widest rows, so that the preview can ask about its columns. With no header, they get numbers."""
    widest = max(filter(measure_width, rows), key=measure_width, default=None)
    # Had its "note" been a header, `find_header` would have taken the row.
    if widest and (not layout.has_header or Use.TEXT in Columns().uses(_names(widest[1])).values()):
        columns = max(len(cells) for _place, cells in rows)
        return widest[0]._replace(number=0), [str(number) for number in range(1, columns + 1)]
    return widest


def fit(header: Row, layout: Layout) -> tuple[int, int]:
    return len(layout.columns.uses(_names(header[1]))), measure_width(header)


def measure_width(row: Row) -> int:
    return sum(not is_blank(cell) for cell in row[1])


def read_table(rows: Iterable[Row | BadRow | LeftOut], header: Row) -> Iterator[Found]:
    names = _names(header[1])
    # A column with no header is known by its number, since it may hold what matters.
    labels = [
        str(cell) if name else str(number) for number, (name, cell) in enumerate(zip(names, header[1], strict=True), 1)
    ]
    for row in rows:
        if isinstance(row, LeftOut | BadRow):
            yield LeftOut.TITLE if isinstance(row, BadRow) and row.place < header[0] else row
            continue
        place, cells = row
        filled = [column for column, cell in enumerate(cells) if not is_blank(cell)]
        if all(RULED_CELL.fullmatch(str(cells[column])) for column in filled) or _repeats(cells, names):
            continue
        if place < header[0]:
            yield LeftOut.TITLE
        elif not any(names[filled[-1] :]):
            yield BadRow(place, problems.TOO_MANY_CELLS())
        else:
            yield build_record(place, zip_longest(labels, cells[: len(labels)]))


def _names(cells: Sequence[Any]) -> list[str]:
    return [normalize_field_name(str(cell)[:200]) if not is_blank(cell) else "" for cell in cells]


def _repeats(cells: Sequence[Any], names: list[str]) -> bool:
    """The header itself, which comes again where files were joined."""
    column = next(column for column, name in enumerate(names) if name)
    return _names(cells[column : column + 1]) == [names[column]] and _names(cells) == names
