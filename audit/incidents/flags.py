"""Flags warn whoever reads a claim, and change nothing that is served. A batch can be huge, so they go on in bulk."""

from collections import Counter

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from audit.incidents.kin import batch_of, sharing_a_source
from audit.models import Incident
from memory.events import EventType
from memory.models import Account, Claim, Mark

FLAGS_RAISED = EventType("incident.flags_raised", _("Related claims flagged"))
FLAGS_LIFTED = EventType("incident.flags_lifted", _("Flags lifted"))


def raise_flags(incident: Incident, first: Claim, *, actor: Account) -> None:
    """`first` is the claim as its writer wrote it, before any publication."""
    related = Q(pk__in=batch_of(first).values("pk")) | Q(pk__in=sharing_a_source(first).values("pk"))
    purged = Mark.objects.filter(kind=Mark.Kind.PURGED).values("claim")
    kin = Claim.objects.filter(related).exclude(pk=incident.claim_id).exclude(pk__in=purged)
    scope_of = dict(kin.values_list("pk", "scope"))
    Mark.objects.bulk_create(
        (Mark(claim_id=claim_id, kind=Mark.Kind.FLAGGED, cause_id=incident.pk) for claim_id in scope_of), 1000
    )
    for scope_id, count in Counter(scope_of.values()).items():
        FLAGS_RAISED.record(actor=actor, scope_id=scope_id, subject_id=incident.pk, claims=count)


def lift_flags(incident: Incident, *, actor: Account) -> None:
    flags = Mark.objects.filter(kind=Mark.Kind.FLAGGED, cause_id=incident.pk, lifted_at=None)
    for scope_id, count in flags.values_list("claim__scope").annotate(Count("pk")):
        FLAGS_LIFTED.record(actor=actor, scope_id=scope_id, subject_id=incident.pk, claims=count)
    flags.update(lifted_at=timezone.now())
