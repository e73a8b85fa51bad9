"""Letting go of the archive's words and of old exposures, after the days that the operator has set."""

from datetime import datetime, timedelta

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from approvals.candidates.erasing import erase_candidates, erase_mentions
from approvals.conversations.erasing import find_unquoted_turns
from approvals.models import Candidate
from approvals.verdicts.outcomes import Outcome
from audit.erasure.storage import scrub_after_commit
from audit.models import Incident
from memory.claims.erasing import erase_evidence
from memory.events import EventType
from memory.models import Evidence, Recall
from memory.scopes.tree import GLOBAL, find_scope, lock_scopes

RECALLS_DROPPED = EventType("retention.recalls_dropped", _("Old recall records deleted"))

BATCH_SIZE = 500


@shared_task
def apply_retention() -> None:
    now = timezone.now()
    for days, drop_batch in (
        (settings.HAROCUE_ARCHIVE_DAYS, _erase_archive),
        (settings.HAROCUE_ARCHIVE_DAYS, _erase_unquoted_turns),
        (settings.HAROCUE_EXPOSURE_DAYS, _drop_recalls),
    ):
        while days and drop_batch(now - timedelta(days=days)):
            pass


def _find_archived(before: datetime) -> QuerySet[Candidate]:
    """An incident that is still open may need its writer's record."""
    return (
        Candidate.objects.filter(outcome__in=[Outcome.REJECTED, Outcome.DUPLICATE], forgotten_at=None)
        .filter(Q(decided_at=None) | Q(decided_at__lt=before), created_at__lt=before)
        .exclude(writer__in=Incident.objects.filter(settled_at=None).values("writer"))
    )


@transaction.atomic
def _erase_archive(before: datetime) -> bool:
    """Rows and their codes stay, so no figure moves. Unlike forgetting, it bars nothing from being proposed again."""
    batch = dict(_find_archived(before).values_list("pk", "scope")[:BATCH_SIZE])
    if not batch:
        return False
    lock_scopes(*batch.values())
    ids = set(_find_archived(before).filter(pk__in=batch).values_list("pk", flat=True))
    erase_candidates(Candidate.objects.filter(pk__in=ids), actor=None)
    with_text = Candidate.objects.filter(scope__in=batch.values(), forgotten_at=None)
    theirs = Evidence.objects.filter(exhibits__candidate__in=ids, recorder=None, citations=None)
    unused = set(theirs.exclude(exhibits__candidate__in=with_text).values_list("pk", flat=True))
    erase_evidence(Evidence.objects.filter(pk__in=unused), actor=None)
    erase_mentions(ids | unused, with_text)
    scrub_after_commit()
    return True


@transaction.atomic
def _erase_unquoted_turns(before: datetime) -> bool:
    under_inquiry = Incident.objects.filter(settled_at=None).values("writer")
    old = find_unquoted_turns(before).exclude(turn__conversation__writer__in=under_inquiry)
    batch = dict(old.values_list("pk", "scope")[:BATCH_SIZE])
    if batch:
        lock_scopes(*batch.values())
        ids = list(old.filter(pk__in=batch).values_list("pk", flat=True))
        erase_evidence(Evidence.objects.filter(pk__in=ids), actor=None)
        scrub_after_commit()
    return bool(batch)


@transaction.atomic
def _drop_recalls(before: datetime) -> bool:
    """A trace runs along exposures, so none is dropped while an incident is open in its org."""
    under_inquiry = Incident.objects.filter(settled_at=None, scope__org__isnull=False).values("scope__org")
    old = Recall.objects.filter(created_at__lt=before).exclude(scope__org__in=under_inquiry)
    ids = list(old.values_list("pk", flat=True)[:BATCH_SIZE])
    if ids:
        Recall.objects.filter(pk__in=ids).delete()
        RECALLS_DROPPED.record(actor=None, scope_id=find_scope(GLOBAL).pk, count=len(ids), before=before)
    return bool(ids)
