"""Verification that an auditor asks for, done in the background."""

import logging
from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.ledger.checkpoints import Checkpoint, verify_signature
from audit.ledger.faults import Fault
from audit.ledger.reading import list_audited_scopes
from audit.ledger.verifying import find_first_fault
from audit.messages import faults as messages
from audit.models import Verification
from memory.access import Access, Right
from memory.core.errors import StaleError
from memory.core.jobs import enqueue
from memory.core.messages import Message
from memory.events import EventType
from memory.models import Account, Scope
from memory.scopes.tree import GLOBAL, find_scope

logger = logging.getLogger(__name__)

LEDGER_VERIFIED = EventType("ledger.verified", gettext_lazy("Ledger checked"))

LEASE = timedelta(minutes=5)


def find_own_verifications(access: Access) -> QuerySet[Verification]:
    access.require_anywhere(Right.AUDIT)
    return Verification.objects.filter(auditor=access.account)


@transaction.atomic
def start_verification(checkpoint: Checkpoint | None, *, actor: Account) -> Verification:
    own = find_own_verifications(Access(actor))
    saved = checkpoint and verify_signature(checkpoint).model_dump()
    run, is_new = own.get_or_create(auditor=actor, state=Verification.State.RUNNING, defaults={"checkpoint": saved})
    if not is_new:
        raise StaleError(_("Your last verification is still running."))
    enqueue(run_verifications)
    return run


@shared_task
def run_verifications() -> None:
    """A lease that a killed worker held runs out, and the verification starts again."""
    due = Verification.objects.filter(state=Verification.State.RUNNING, due_at__lte=timezone.now())
    for run in list(due.select_related("auditor").order_by("created_at")):
        if due.filter(pk=run.pk).update(due_at=timezone.now() + LEASE):
            _carry_out(run)


def _carry_out(run: Verification) -> None:
    access = Access(run.auditor)

    def report(done: int, total: int) -> None:
        renewed = {"progress": round(done / max(total, 1), 2), "due_at": timezone.now() + LEASE}
        Verification.objects.filter(pk=run.pk).update(**renewed)

    try:
        checkpoint = Checkpoint.model_validate(run.checkpoint) if run.checkpoint else None
        found = find_first_fault(checkpoint, report, lambda scope_id: _audits(access, scope_id))
    except Exception:
        logger.exception("Verification %s could not finish", run.pk)
        run.state = Verification.State.FAILED
    else:
        run.state = Verification.State.BROKEN if found else Verification.State.WHOLE
        if found:
            told = _as_told(found, access)
            run.fault_code, run.fault_values = told.code, told.values
    run.progress, run.ended_at = 1, timezone.now()
    with transaction.atomic():
        run.save()
        for scope in list_audited_scopes(access):
            LEDGER_VERIFIED.record(actor=run.auditor, scope_id=scope.pk, subject_id=run.pk, result=run.state)


def _audits(access: Access, scope_id: UUID | None) -> bool:
    scope = Scope.objects.filter(pk=scope_id).first() if scope_id else None
    return access.may(Right.AUDIT, scope or find_scope(GLOBAL))


def _as_told(found: Fault, access: Access) -> Message:
    return found.message if _audits(access, found.scope_id) else messages.HIDDEN()
