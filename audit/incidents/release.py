"""Releasing one claim from an open incident, while the rest stay in quarantine."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from audit.incidents import events
from audit.incidents.lanes import list_lane_ids, restore_lanes
from audit.incidents.quarantine import list_visible_origins, refuse_if_settled
from audit.incidents.visibility import get_incident
from audit.models import Clearance, Incident
from memory.access import Access, Right
from memory.claims.changes import lift_marks
from memory.core.errors import StaleError
from memory.core.inputs import Input, Remark
from memory.models import Account, Claim, Mark
from memory.scopes.tree import lock_scopes


class Release(Input):
    claim_id: UUID
    note: Remark = ""


@transaction.atomic
def release_claim(incident_id: UUID, release: Release, *, actor: Account) -> Incident:
    """Treat the claim as cleared. Its lane is restored unless the incident holds another claim of that lane."""
    access = Access(actor)
    claim = access.get(Claim.objects.all(), release.claim_id, Right.AUDIT)
    lock_scopes(get_incident(access, incident_id, Right.AUDIT).scope_id, claim.scope_id)
    incident = get_incident(access, incident_id, Right.AUDIT)
    refuse_if_settled(incident)
    if not incident.claims.contains(claim):
        raise StaleError(_("This incident does not hold that memory."))
    if claim.pk == incident.claim_id:
        _move_trace_off(incident, claim, access)

    incident.claims.remove(claim)
    own_marks = claim.marks.filter(kind__in=[Mark.Kind.QUARANTINED, Mark.Kind.FLAGGED], cause_id=incident.pk)
    lift_marks(own_marks, actor=actor)
    Clearance.objects.create(claim=claim)
    still_held = list_lane_ids(incident.claims.values_list("pk", flat=True))
    restore_lanes(incident, actor=actor, except_for=still_held)
    incident.demotions.exclude(lane__in=still_held).delete()
    events.RELEASED.record(
        actor=actor,
        scope_id=claim.scope_id,
        claim_id=claim.pk,
        subject_id=incident.pk,
        note="" if claim.forgotten_at else release.note,
        traced_from=incident.claim_id,
    )
    return incident


def _move_trace_off(incident: Incident, released: Claim, access: Access) -> None:
    """Start the trace from the oldest other claim, so that no finding falls on the released claim's writer."""
    others = access.restrict(incident.claims.exclude(pk=released.pk), Right.AUDIT)
    successor = others.order_by("created_at").first()
    if successor is None:
        raise StaleError(_("This is the incident's last memory. To release it, settle the incident as cleared."))
    incident.claim, incident.scope = successor, successor.scope
    incident.writer = list_visible_origins(access, successor)[-1].writer
    incident.save(update_fields=["claim", "scope", "writer"])
