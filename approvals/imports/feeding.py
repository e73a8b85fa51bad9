"""Handing entries to intake, a batch at a time. The batches that are left say what is owed."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy

from approvals.imports.batches import Staged, build_bad_row, unseal
from approvals.imports.destinations import may_import
from approvals.imports.readers.records import BadRow
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.messages import imports as problems
from approvals.models import Candidate, Import, ImportBatch, ImportEntry
from approvals.verdicts.outcomes import Outcome
from memory.access import Access
from memory.accounts.delegation import act_for_if_delegate
from memory.core.errors import ForbiddenError, InvalidError, NotFoundError, StaleError
from memory.events import EventType
from memory.models import Account
from memory.scopes.tree import find_scope

logger = logging.getLogger(__name__)

IMPORT_ENDED = EventType("import.ended", gettext_lazy("Import ended"))

# No further ahead of the gates than this, so that a stop takes effect and a short import gets its turn.
MOST_PENDING = 100
MOST_FAULTS = 10
PREVIEW_LIFE = timedelta(hours=1)


def feed_each_import() -> bool:
    """One batch of each running import. False when none could go on. Safe to run twice."""
    went_on = False
    for job in Import.objects.filter(state=Import.State.RUNNING).select_related("scope", "writer", "token"):
        try:
            went_on |= _feed(job)
        except Exception:
            logger.exception("Import %s could not go on", job.pk)
            Import.objects.filter(pk=job.pk).update(faults=F("faults") + 1)
            if job.faults + 1 >= MOST_FAULTS:
                end(job, Import.Failure.FAULT)
    return went_on


def drop_stale_previews() -> None:
    unstarted = Import.objects.filter(state__in=[Import.State.READING, Import.State.PREVIEW])
    abandoned = unstarted.filter(created_at__lt=timezone.now() - PREVIEW_LIFE)
    cleared = unstarted.filter(state=Import.State.PREVIEW).exclude(scope_epoch=F("scope__epoch"))
    if (stale := abandoned | cleared).exists():
        stale.delete()


@transaction.atomic
def end(job: Import, failure: str = "", *, actor: Account | None = None) -> bool:
    """False if it had ended already."""
    state = Import.State.FAILED if failure else Import.State.DONE
    if not Import.objects.filter(pk=job.pk, state=Import.State.RUNNING).update(state=state, failure=failure):
        return False
    job.batches.all().delete()
    IMPORT_ENDED.record(actor=actor, scope_id=job.scope_id, subject_id=job.pk, state=state, failure=failure)
    return True


def _feed(job: Import) -> bool:
    if failure := _find_obstacle(job):
        return end(job, failure)
    if (batch := job.batches.first()) is None:
        return end(job)
    if job.entries.filter(candidate__outcome=Outcome.PENDING).count() >= MOST_PENDING:
        return False
    _submit_batch(job, batch)
    return True


def _find_obstacle(job: Import) -> Import.Failure | None:
    if job.scope.epoch != job.scope_epoch:
        return Import.Failure.CLEARED
    job.writer = act_for_if_delegate(job.writer, job.scope)
    if not may_import(Access(job.writer), job.scope) or (job.token and job.token.revoked_at):
        return Import.Failure.NO_RIGHT
    return None


def _submit_batch(job: Import, batch: ImportBatch) -> None:
    entries = [_submit(job, staged) for staged in unseal(batch)]
    with transaction.atomic():
        Import.objects.filter(pk=job.pk).update(faults=0)
        ImportEntry.objects.bulk_create(entries, ignore_conflicts=True)
        batch.delete()


def _submit(job: Import, staged: Staged) -> ImportEntry:
    """After a crash the batch comes again, and the idempotency key finds the candidates that it had made."""
    sender = Sender(job.writer, Candidate.Entrance.IMPORT, job.token)
    try:
        if find_scope(staged.destination).epoch != staged.epoch:
            raise StaleError
        candidate = submission.submit(staged.proposal, sender, idempotency_key=f"import:{job.pk}:{staged.position}")
    except StaleError:
        problem = problems.SCOPE_CLEARED()
    except (NotFoundError, ForbiddenError):
        problem = problems.NO_LONGER_ALLOWED()
    except InvalidError as error:
        problem = problems.INVALID_FIELD(field=error.field, why=error.message)
    else:
        return ImportEntry(job=job, position=staged.position, place=staged.place, candidate=candidate)
    return build_bad_row(job, staged.position, BadRow(staged.place, problem))
