"""Reading the files that people keep memory in, a piece at a time."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, TextIO

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.imports.readers.delimited import FENCE, find_usual_width, read_delimited, read_opening_rows
from approvals.imports.readers.json_files import is_json_lines, read_json, read_json_lines
from approvals.imports.readers.limits import check_entries, check_lines, check_size
from approvals.imports.readers.markdown import count_list_items, read_markdown
from approvals.imports.readers.records import Found
from approvals.imports.readers.tables import Layout, find_header
from approvals.imports.readers.workbook import read_workbook
from memory.core.errors import InvalidError

BLOCK = 64 * 1024
# In Markdown, any other fence holds code.
FENCED_DOCUMENT = re.compile(r"\W+(markdown|mdc?|te?xt|plaintext|[ct]sv)\s*")


class Format(models.TextChoices):
    MARKDOWN = "markdown", gettext_lazy("Markdown")
    TEXT = "text", gettext_lazy("Plain text")
    JSON = "json", gettext_lazy("JSON")
    JSON_LINES = "jsonl", gettext_lazy("JSON Lines")
    CSV = "csv", gettext_lazy("CSV")
    WORKBOOK = "xlsx", gettext_lazy("Excel workbook")


ENDINGS = {
    **dict.fromkeys(["md", "mdc", "mdx", "markdown", "rules"], Format.MARKDOWN),
    **dict.fromkeys(["cursorrules", "clinerules", "windsurfrules", "roorules", "goosehints"], Format.MARKDOWN),
    "txt": Format.TEXT,
    **dict.fromkeys(["json", "af"], Format.JSON),
    **dict.fromkeys(["jsonl", "ndjson"], Format.JSON_LINES),
    **dict.fromkeys(["csv", "tsv"], Format.CSV),
    "xlsx": Format.WORKBOOK,
}


@dataclass(frozen=True)
class Source:
    """A file that can be read from its start any number of times."""

    format: Format
    read: Callable[[], Iterator[Found]]


@contextmanager
def open_source(file: IO[bytes], filename: str, encoding: str = "", layout: Layout | None = None) -> Iterator[Source]:
    layout = layout or Layout()
    ending = filename.rpartition(".")[2].lower()
    if ending not in ENDINGS:
        raise InvalidError(
            "filename", _("The file's name must end in one of: %(endings)s.") % {"endings": ", ".join(ENDINGS)}
        )
    check_size(file.seek(0, io.SEEK_END))
    file.seek(0)
    if ENDINGS[ending] == Format.WORKBOOK:
        yield Source(Format.WORKBOOK, lambda: read_workbook(file, layout))
        return

    # It has no name on disk, so not even a crash leaves it behind.
    with TemporaryFile("w+", encoding="utf-8", newline="\n") as text:
        lines = _decode(file, encoding or "utf-8", into=text)
        _blank_outer_fence(text, is_markdown=ENDINGS[ending] == Format.MARKDOWN)
        format_ = _detect_format(text, ENDINGS[ending], layout)
        if format_ != Format.JSON:
            check_lines(lines)
        if format_ in (Format.MARKDOWN, Format.TEXT):
            text.seek(0)
            check_entries(count_list_items(text))
        yield Source(format_, lambda: _read(text, format_, layout))


def _detect_format(text: TextIO, named: Format, layout: Layout) -> Format:
    if named in (Format.JSON, Format.JSON_LINES):
        return Format.JSON_LINES if is_json_lines(text.buffer, named_so=named == Format.JSON_LINES) else Format.JSON
    return Format.CSV if named == Format.TEXT and _is_table(text, layout) else named


def _is_table(text: TextIO, layout: Layout) -> bool:
    """Spreadsheets give the ending .txt to a table with tabs, which may have a single column."""
    rows = [row for row in read_opening_rows(text, "\t") if any(row[1])]
    header = find_header(rows, layout)
    if header and (len(header[1]) > 1 or header[1][0].strip().casefold() == "text"):
        return True
    return (
        len(rows) > 1
        and find_usual_width(rows) > 1
        and all(cells[0].strip("-*•. 0123456789") for _place, cells in rows[:2])
    )


def _blank_outer_fence(text: TextIO, *, is_markdown: bool) -> None:
    """A file that was copied from a chat still has the code fence around it."""
    file = text.buffer
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    opening = file.read(BLOCK)
    file.seek(max(size - BLOCK, 0))
    closing = file.read()
    first, last = opening.lstrip().partition(b"\n")[0], closing.rstrip().rpartition(b"\n")[2]
    fences = [line.decode(errors="replace") for line in (first, last)]
    if all(map(FENCE.fullmatch, fences)) and (FENCED_DOCUMENT.fullmatch(fences[0]) or not is_markdown):
        for start, line in ((opening.index(first), first), (size - len(closing) + closing.rindex(last), last)):
            file.seek(start)
            file.write(b" " * len(line))


def _read(text: TextIO, format_: Format, layout: Layout) -> Iterator[Found]:
    text.seek(0)
    match format_:
        case Format.JSON:
            return read_json(text.buffer)
        case Format.JSON_LINES:
            return read_json_lines(text)
        case Format.CSV:
            return read_delimited(text, layout)
        case _:
            return read_markdown(text, line_by_line=format_ == Format.TEXT)


def _decode(file: IO[bytes], encoding: str, *, into: IO[str]) -> int:
    """Writes the text with plain line ends and no byte-order mark, and counts its lines."""
    try:
        source = io.TextIOWrapper(file, encoding)
    except (LookupError, ValueError):
        raise InvalidError("encoding", _("Name a text encoding, such as gb18030, cp1252 or utf-16.")) from None
    why = _(
        "The file is not %(encoding)s text. Name its encoding, such as gb18030, cp1252 or utf-16, or save it as UTF-8."
    )
    lines = 0
    try:
        block = source.read(BLOCK).lstrip(codecs.BOM_UTF8.decode())
        # UTF-16 with no mark is valid UTF-8, with a NUL beside every other letter.
        if block.count("\0") > len(block) / 20:
            raise UnicodeError
        while block:
            into.write(block)
            lines += block.count("\n")
            block = source.read(BLOCK)
    except UnicodeError:
        raise InvalidError("file", why % {"encoding": source.encoding.upper()}) from None
    finally:
        source.detach()
    into.flush()
    return lines
