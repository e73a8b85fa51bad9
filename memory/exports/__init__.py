"""A scope's served memory as a file."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db import models, transaction
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from memory.access import Access, Right
from memory.core.inputs import Input, Key
from memory.events import EventType
from memory.exports.contents import Contents
from memory.exports.json_lines import write_json_lines
from memory.exports.markdown import write_markdown
from memory.exports.table import write_table
from memory.models import Account
from memory.scopes.tree import get_scope, list_lineage, refuse_unless_it_holds_memory

MEMORY_EXPORTED = EventType("scope.exported", _("Memory exported"))


class ExportFormat(models.TextChoices):
    MARKDOWN = "markdown", _("Markdown")
    JSON_LINES = "jsonl", _("JSON Lines")
    CSV = "csv", _("CSV")


WRITERS = {
    ExportFormat.MARKDOWN: (write_markdown, "md", "text/markdown"),
    ExportFormat.JSON_LINES: (write_json_lines, "jsonl", "application/jsonl"),
    ExportFormat.CSV: (write_table, "csv", "text/csv"),
}


class ExportRequest(Input):
    scope: Key
    format: ExportFormat = ExportFormat.MARKDOWN


@dataclass(frozen=True)
class Download:
    filename: str
    media_type: str
    lines: Iterator[str]

    def as_download(self) -> StreamingHttpResponse:
        headers = {"Content-Disposition": content_disposition_header(True, self.filename), "Cache-Control": "no-store"}
        return StreamingHttpResponse(self.lines, content_type=f"{self.media_type}; charset=utf-8", headers=headers)


@dataclass(frozen=True)
class Export(Download):
    contents: Contents

    def as_download(self) -> StreamingHttpResponse:
        response = super().as_download()
        response["HaroCue-Left-Out"] = ", ".join(
            f"{reason}={count}" for reason, count in self.contents.left_out.items()
        )
        return response


def find_contents(wanted: ExportRequest, access: Access) -> Contents:
    scope = get_scope(access, wanted.scope, Right.READ)
    refuse_unless_it_holds_memory(scope)
    # The other formats are read as they stand, so they hold only what is true now.
    return Contents(access, scope, with_future=wanted.format == ExportFormat.JSON_LINES)


def export_memory(wanted: ExportRequest, *, actor: Account) -> Export:
    """The event is written before the first line, so a download that breaks off is on record too."""
    contents = find_contents(wanted, Access(actor))
    count = contents.included().count()
    with transaction.atomic():
        # A personal scope that is not yet made has no row to point at.
        saved = next(scope for scope in list_lineage(contents.scope) if not scope._state.adding)
        MEMORY_EXPORTED.record(actor=actor, scope_id=saved.pk, format=wanted.format, claims=count)
    write, ending, media_type = WRITERS[wanted.format]
    name = slugify(wanted.scope.replace(":", " ").replace("/", " "), allow_unicode=True)
    return Export(f"memory-{name}.{ending}", media_type, write(contents), contents)
