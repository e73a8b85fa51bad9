"""Reading the files that people keep memory in, a piece at a time."""

import codecs
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, TextIO

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.imports.readers.delimited import header_with, read_delimited
from approvals.imports.readers.json_files import is_json_lines, read_json, read_json_lines
from approvals.imports.readers.limits import check_entries, check_lines, check_size
from approvals.imports.readers.markdown import count_list_items, read_markdown
from approvals.imports.readers.records import Found
from approvals.imports.readers.workbook import read_workbook
from memory.core.errors import InvalidError

BLOCK = 64 * 1024


class Format(models.TextChoices):
    MARKDOWN = "markdown", gettext_lazy("Markdown")
    JSON = "json", gettext_lazy("JSON")
    JSON_LINES = "jsonl", gettext_lazy("JSON Lines")
    CSV = "csv", gettext_lazy("CSV")
    WORKBOOK = "xlsx", gettext_lazy("Excel workbook")


ENDINGS = {
    **dict.fromkeys(["md", "mdc", "markdown", "txt", "cursorrules", "clinerules", "windsurfrules"], Format.MARKDOWN),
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
def opened(file: IO[bytes], filename: str, encoding: str = "") -> Iterator[Source]:
    ending = filename.rpartition(".")[2].lower()
    if ending not in ENDINGS:
        raise InvalidError("filename", _("It must end in one of: %(endings)s.") % {"endings": ", ".join(ENDINGS)})
    check_size(file.seek(0, io.SEEK_END))
    file.seek(0)
    if ENDINGS[ending] == Format.WORKBOOK:
        yield Source(Format.WORKBOOK, lambda: read_workbook(file))
        return

    # It has no name on disk, so not even a crash leaves it behind.
    with TemporaryFile("w+", encoding="utf-8", newline="\n") as text:
        lines = _decode(file, encoding or "utf-8", into=text)
        format_ = _by_content(text, ending)
        if format_ != Format.JSON:
            check_lines(lines)
        if format_ == Format.MARKDOWN:
            text.seek(0)
            check_entries(count_list_items(text))
        yield Source(format_, lambda: _read(text, format_))


def _by_content(text: TextIO, ending: str) -> Format:
    named = ENDINGS[ending]
    if named in (Format.JSON, Format.JSON_LINES):
        return Format.JSON_LINES if is_json_lines(text.buffer, named_so=named == Format.JSON_LINES) else Format.JSON
    # Spreadsheets give this ending to a table with tabs.
    if ending == "txt" and (header := header_with("\t", text)) and len(header[1]) > 1:
        return Format.CSV
    return named


def _read(text: TextIO, format_: Format) -> Iterator[Found]:
    text.seek(0)
    match format_:
        case Format.JSON:
            return read_json(text.buffer)
        case Format.JSON_LINES:
            return read_json_lines(text)
        case Format.CSV:
            return read_delimited(text)
        case _:
            return read_markdown(text)


def _decode(file: IO[bytes], encoding: str, *, into: IO[str]) -> int:
    """Writes the text with plain line ends and no byte-order mark, and counts its lines."""
    try:
        source = io.TextIOWrapper(file, encoding)
    except (LookupError, ValueError):
        raise InvalidError("encoding", _("It is not a text encoding, such as gb18030, cp1252 or utf-16.")) from None
    why = _("It is not %(encoding)s text. Name its encoding, such as gb18030, cp1252 or utf-16, or save it as UTF-8.")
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
