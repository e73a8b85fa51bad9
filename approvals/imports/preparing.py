"""Reading an upload into an import that waits to be started."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import PureWindowsPath
from typing import IO
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import Field

from approvals.imports.batches import BATCH_SIZE, Staged, bad_row, seal
from approvals.imports.destinations import Destinations, importable_scope
from approvals.imports.entries import FIELDS, Reading
from approvals.imports.readers import Source, opened
from approvals.imports.readers.dates import DateOrder
from approvals.imports.readers.limits import check_entries
from approvals.imports.readers.records import BadRow, LeftOut, Record
from approvals.models import Import, ImportEntry
from memory.access import Access
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Key, Label, Name
from memory.models import Account, Token
from memory.scopes.policy import policy_for
from memory.scopes.tree import made
from memory.wording.secrets import mask_secrets

LONGEST_FILENAME = 150
MOST_IGNORED_FIELDS = 20
LONGEST_FIELD_NAME = 30


class Upload(Input):
    scope: Key
    filename: Name = Field(description="Its ending says how the file is read.")
    encoding: Label | None = Field(None, description="Such as gb18030, cp1252 or utf-16. By default, UTF-8.")
    date_order: DateOrder | None = Field(None, description="How to read 03/04/2026. Without it, that is a bad row.")


def prepare_import(upload: Upload, file: IO[bytes], *, actor: Account, token: Token | None = None) -> Import:
    access = Access(actor)
    scope = importable_scope(access, upload.scope)
    filename = PureWindowsPath(upload.filename.strip()).name
    with opened(file, filename, upload.encoding or "") as source:
        job = Import(
            writer=actor, token=token, filename=mask_secrets(filename)[-LONGEST_FILENAME:], format=source.format
        )
        _survey(job, source)
        with transaction.atomic():
            job.scope = made(scope, actor=actor)
            job.scope_epoch = job.scope.epoch
            job.save(force_insert=True)
        try:
            _store(job, _staged(job, source, Destinations(access, job.scope), upload.date_order or ""))
        except Exception:
            job.delete()
            raise
    job.state = Import.State.PREVIEW
    job.save(update_fields=["state", "personal_entries"])
    return job


def _survey(job: Import, source: Source) -> None:
    """A first pass that checks no entry, so a file that is damaged or too long is refused early and whole."""
    left_out: Counter[str] = Counter()
    ignored: set[str] = set()
    job.size = 0
    for found in source.read():
        if isinstance(found, LeftOut):
            left_out[found] += 1
            continue
        job.size += 1
        check_entries(job.size)
        if isinstance(found, Record) and found.fields.get("text") and len(ignored) < MOST_IGNORED_FIELDS:
            ignored.update(name for name in found.fields.keys() - FIELDS if len(name) <= LONGEST_FIELD_NAME)
    if not job.size:
        raise InvalidError("file", _("It holds no entries."))
    job.left_out = left_out
    job.ignored_fields = [name for name in sorted(ignored) if name.isprintable()][:MOST_IGNORED_FIELDS]


def _staged(job: Import, source: Source, destinations: Destinations, date_order: str) -> Iterator[Staged | ImportEntry]:
    # The file is the source, not the line: an entry that has only moved down is no second observation.
    source_id = f"import:{job.filename}@{job.scope.pk.hex[:8]}"
    zone = ZoneInfo(policy_for(job.scope).time_zone)
    reading = Reading(job.scope.key, job.filename, source_id, zone, date_order)
    for position, found in enumerate(each for each in source.read() if not isinstance(each, LeftOut)):
        entry = found if isinstance(found, BadRow) else reading.entry(found)
        staged = entry if isinstance(entry, BadRow) else destinations.stage(position, entry)
        yield bad_row(job, position, staged) if isinstance(staged, BadRow) else staged


def _store(job: Import, rows: Iterator[Staged | ImportEntry]) -> None:
    """In many short transactions, so that a long file holds up no other writer."""
    while some := list(islice(rows, BATCH_SIZE)):
        ImportEntry.objects.bulk_create(row for row in some if isinstance(row, ImportEntry))
        if entries := [row for row in some if isinstance(row, Staged)]:
            for entry in entries:
                entry.proposal.pipeline = f"import:{job.pk.hex[:8]}"
            job.personal_entries += sum(entry.destination != job.scope.key for entry in entries)
            seal(job, entries).save()
