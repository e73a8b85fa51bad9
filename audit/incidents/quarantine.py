"""Opening an incident, and quarantining more claims in it."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from pydantic import Field, field_validator

from approvals.ladder.copies import find_copies
from audit.incidents import events
from audit.incidents.flags import flag_related_claims
from audit.incidents.lanes import demote_lanes
from audit.incidents.lineage import map_origins, trace_lineage
from audit.incidents.referrals import refer_hidden_claims
from audit.incidents.visibility import find_traceable_claims, get_incident
from audit.messages import notices as messages
from audit.models import Incident
from memory.access import Access, Right, find_holders
from memory.claims.changes import mark_claim
from memory.core.errors import NotFoundError, StaleError
from memory.core.inputs import Input, Reasoning
from memory.models import Account, Claim, Mark, Notice, Role
from memory.models.claims import is_served
from memory.notices.inbox import notify
from memory.scopes.tree import lock_scopes

MOST_AT_ONCE = 500

ClaimIds = Annotated[list[UUID], Field(max_length=MOST_AT_ONCE)]


class NewIncident(Input):
    claim_id: UUID
    reason: Reasoning
    claim_ids: ClaimIds = Field([], description="More claims to quarantine with it, as chosen from a preview.")


class ClaimSelection(Input):
    claim_ids: ClaimIds

    @field_validator("claim_ids")
    @classmethod
    def _some_are_chosen(cls, claim_ids: list[UUID]) -> list[UUID]:
        if not claim_ids:
            raise ValueError(_("Tick at least one memory."))
        return claim_ids


def open_incident(opening: NewIncident, *, actor: Account) -> Incident:
    access = Access(actor)
    with transaction.atomic():
        # A publication's fault lies with the claim that it was published from, so that is held too.
        origins = list_visible_origins(access, access.get(Claim.objects.all(), opening.claim_id, Right.QUARANTINE))
        claim, *others = _lock_claims(
            access, _add_copies(access, [*(origin.pk for origin in origins), *opening.claim_ids])
        )
        _refuse_unless_it_can_be_opened(claim)
        first = origins[-1]
        incident = Incident.objects.create(scope=claim.scope, claim=claim, writer=first.writer, opened_by=actor)
        events.record(events.OPENED, incident, actor=actor, note=opening.reason)
        hold_claims(incident, [claim, *others], actor=actor)
        flag_related_claims(incident, first, actor=actor)
        _notify_auditors(incident)
    # The quarantine does not wait for a long trace.
    refer_hidden_claims(incident, trace_lineage(claim), access)
    return incident


@transaction.atomic
def quarantine_more(incident_id: UUID, claim_ids: Sequence[UUID], *, actor: Account) -> Incident:
    """Add claims to an open incident, all or none. Claims that it holds, or that are forgotten, are skipped."""
    access = Access(actor)
    claims = _lock_claims(access, _add_copies(access, claim_ids), get_incident(access, incident_id).scope_id)
    incident = get_incident(access, incident_id)
    refuse_if_settled(incident)
    for scope_id, count in Counter(claim.scope_id for claim in hold_claims(incident, claims, actor=actor)).items():
        events.WIDENED.record(actor=actor, scope_id=scope_id, subject_id=incident.pk, claims=count)
    return incident


def refuse_if_settled(incident: Incident) -> None:
    if incident.settled_by:
        names = {"auditor": incident.settled_by.name, "finding": incident.get_finding_display()}
        raise StaleError(_("%(auditor)s has settled this incident already: %(finding)s.") % names)


def list_visible_origins(access: Access, claim: Claim) -> list[Claim]:
    origins = list(map_origins(claim))
    visible = find_traceable_claims(access).in_bulk(origins)
    return [visible[pk] for pk in origins if pk in visible]


def _add_copies(access: Access, claim_ids: Sequence[UUID]) -> list[UUID]:
    """The claims, then their published, narrowed and reworded copies that are served where the account may act."""
    served = access.restrict(find_copies(claim_ids), Right.QUARANTINE).filter(is_served())
    return [*claim_ids, *served.values_list("pk", flat=True)]


def _lock_claims(access: Access, claim_ids: Sequence[UUID], *scope_ids: UUID) -> list[Claim]:
    named = Claim.objects.filter(pk__in=claim_ids).select_related("scope")
    lock_scopes(*scope_ids, *set(named.values_list("scope", flat=True)))
    claims = {claim.pk: claim for claim in named}
    for claim_id in claim_ids:
        if claim_id not in claims:
            raise NotFoundError
        access.require(Right.QUARANTINE, claims[claim_id].scope)
    return [claims[claim_id] for claim_id in dict.fromkeys(claim_ids)]


def _refuse_unless_it_can_be_opened(claim: Claim) -> None:
    if claim.forgotten_at:
        raise StaleError(_("This memory is forgotten already."))
    if earlier := Incident.objects.filter(claim=claim).exclude(finding=Incident.Finding.CLEARED).first():
        raise StaleError(_("Incident %(number)s is about this memory already.") % {"number": earlier.number})


def hold_claims(incident: Incident, claims: list[Claim], *, actor: Account) -> list[Claim]:
    """Quarantine the claims and demote their lanes, under their scopes' locks. Return those that are new to it."""
    held = set(incident.claims.values_list("pk", flat=True))
    new = [claim for claim in claims if claim.pk not in held and not claim.forgotten_at]
    incident.claims.add(*new)
    for claim in new:
        mark_claim(claim, Mark.Kind.QUARANTINED, actor=actor, cause_id=incident.pk)
    demote_lanes(incident, [claim.pk for claim in new], actor=actor)
    return new


def _notify_auditors(incident: Incident) -> None:
    names = {"actor": incident.opened_by.name, "scope": incident.scope.key}
    told = messages.INCIDENT_OPENED(**names)
    auditors = find_holders(Role.AUDITOR, incident.scope).exclude(pk=incident.opened_by_id)
    notify(auditors, Notice.Topic.INCIDENT, told, reverse("incident", args=[incident.pk]), scope=incident.scope)
