"""Flagging the claims that are related to an incident. A flag is only a warning, and they are set in bulk."""

from django.db.models import Q
from django.utils import timezone

from audit.incidents.related import find_batch, find_same_source
from audit.models import Incident
from memory.claims.changes import MARK_LIFTED, MARKED, digest_mark
from memory.models import Account, Claim, Event, Mark

ROWS_PER_INSERT = 1000


def flag_related_claims(incident: Incident, first: Claim, *, actor: Account) -> None:
    """Flag the batch of `first`, the claim before any publication, and the claims that share a source with it."""
    related = Q(pk__in=find_batch(first).values("pk")) | Q(pk__in=find_same_source(first).values("pk"))
    kin = Claim.objects.filter(related).exclude(pk=incident.claim_id).exclude(marks__kind=Mark.Kind.PURGED)
    flags, events = [], []
    for claim_id, scope_id in kin.values_list("pk", "scope"):
        flag = Mark(claim_id=claim_id, kind=Mark.Kind.FLAGGED, cause_id=incident.pk)
        about = {"scope_id": scope_id, "claim_id": claim_id, "subject_id": incident.pk, "mark_id": flag.pk}
        flags.append(flag)
        events.append(MARKED[Mark.Kind.FLAGGED].draft(actor=actor, mark_digest=digest_mark(flag), **about))
    Mark.objects.bulk_create(flags, ROWS_PER_INSERT)
    Event.objects.bulk_create(events, ROWS_PER_INSERT)


def lift_flags(incident: Incident, *, actor: Account) -> None:
    flags = Mark.objects.filter(kind=Mark.Kind.FLAGGED, cause_id=incident.pk, lifted_at=None)
    lifted = list(flags.values_list("pk", "kind", "claim", "claim__scope"))
    now = timezone.now()
    Mark.objects.bulk_update([Mark(pk=pk, lifted_at=now) for pk, *_about in lifted], ["lifted_at"], ROWS_PER_INSERT)
    events = [
        MARK_LIFTED.draft(actor=actor, scope_id=scope_id, claim_id=claim_id, subject_id=None, mark_id=pk, kind=kind)
        for pk, kind, claim_id, scope_id in lifted
    ]
    Event.objects.bulk_create(events, ROWS_PER_INSERT)
