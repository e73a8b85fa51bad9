"""Reading an upload into an import that waits to be started."""

from collections.abc import Iterator
from itertools import islice
from pathlib import PureWindowsPath
from typing import IO
from zoneinfo import ZoneInfo

from django.db import transaction

from approvals.imports.batches import BATCH_SIZE, Staged, build_bad_row, seal
from approvals.imports.destinations import Destinations, get_importable_scope
from approvals.imports.entries import FileContext
from approvals.imports.previews import keep_preview
from approvals.imports.readers import Source, open_source
from approvals.imports.readers.records import BadRow, LeftOut
from approvals.imports.survey import survey_file
from approvals.imports.uploads import Upload
from approvals.models import Import, ImportEntry
from memory.access import Access
from memory.models import Account, Token
from memory.scopes.policy import get_policy
from memory.scopes.tree import ensure_saved
from memory.wording.secrets import mask_secrets

LONGEST_FILENAME = 150


def prepare_import(
    upload: Upload, file: IO[bytes], *, actor: Account, token: Token | None = None, may_ask: bool = False
) -> Import:
    """With `may_ask`, a file whose columns are unclear makes a preview with questions. Otherwise it is refused."""
    access = Access(actor)
    scope = get_importable_scope(access, upload.scope)
    filename = PureWindowsPath(upload.filename.strip()).name
    with open_source(file, filename, upload.encoding or "", upload.layout) as source:
        survey = survey_file(source, upload.layout.columns)
        if not may_ask:
            survey.require_answers()
        job = Import(
            writer=actor,
            token=token,
            filename=mask_secrets(filename)[-LONGEST_FILENAME:],
            format=source.format,
            size=survey.size,
            left_out=survey.left_out,
            # Until the text column is known, what was taken for a header may be a memory.
            ignored_fields=[] if survey.questions else survey.ignored_fields,
        )
        with transaction.atomic():
            job.scope = ensure_saved(scope, actor=actor)
            job.scope_epoch = job.scope.epoch
            job.save(force_insert=True)
        try:
            if not survey.questions:
                _store(job, _stage_entries(job, source, Destinations(access, job.scope), upload))
            if may_ask and survey.columns:
                keep_preview(job, file, upload, survey)
        except Exception:
            job.delete()
            raise
    job.state = Import.State.PREVIEW
    job.save(update_fields=["state", "personal_entries"])
    return job


def _stage_entries(
    job: Import, source: Source, destinations: Destinations, upload: Upload
) -> Iterator[Staged | ImportEntry]:
    # The file is the source, not the line: an entry that has only moved down is no second observation.
    source_id = f"import:{job.filename}@{job.scope.pk.hex[:8]}"
    zone = ZoneInfo(get_policy(job.scope).time_zone)
    reading = FileContext(job.scope.key, job.filename, source_id, zone, upload.date_order or "", upload.layout.columns)
    for position, found in enumerate(each for each in source.read() if not isinstance(each, LeftOut)):
        entry = found if isinstance(found, BadRow) else reading.entry(found)
        staged = entry if isinstance(entry, BadRow) else destinations.stage(position, entry)
        yield build_bad_row(job, position, staged) if isinstance(staged, BadRow) else staged


def _store(job: Import, rows: Iterator[Staged | ImportEntry]) -> None:
    """In many short transactions, so that a long file holds up no other writer."""
    while some := list(islice(rows, BATCH_SIZE)):
        ImportEntry.objects.bulk_create(row for row in some if isinstance(row, ImportEntry))
        if entries := [row for row in some if isinstance(row, Staged)]:
            for entry in entries:
                entry.proposal.pipeline = f"import:{job.pk.hex[:8]}"
            job.personal_entries += sum(entry.destination != job.scope.key for entry in entries)
            seal(job, entries).save()
