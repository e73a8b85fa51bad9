"""Settling an incident: saving the finding, and clearing or purging the claims that it holds."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from approvals.ladder import levels
from approvals.ladder.copies import find_scopes_with_copies
from approvals.ladder.overturns import overturn
from approvals.models import Candidate, Overturn, Rule
from approvals.verdicts.outcomes import Gate, Outcome
from audit.incidents import events
from audit.incidents.flags import lift_flags
from audit.incidents.lanes import list_lane_ids, restore_lanes
from audit.incidents.lineage import Lineage, trace_lineage
from audit.incidents.quarantine import hold_claims, refuse_if_settled
from audit.incidents.referrals import refer_hidden_claims
from audit.incidents.related import list_source_ids
from audit.incidents.safeguards import add_rule
from audit.incidents.visibility import get_incident
from audit.messages import notices as messages
from audit.models import Clearance, Incident
from memory.access import Access, Right, find_holders
from memory.accounts.suspension import suspend
from memory.claims.changes import lift_marks, mark_claim, retract
from memory.core.errors import ForbiddenError, InvalidError
from memory.core.inputs import Input, Name, Remark
from memory.models import Account, Citation, Claim, Mark, Notice, Role, Scope
from memory.notices.inbox import notify
from memory.scopes.tree import get_home_scope, lock_scopes
from memory.search import index

Finding = Incident.Finding


class Settlement(Input):
    finding: Incident.Finding
    note: Remark = ""
    speaker: Name | None = Field(None, description="For `poisoning`: who misled the writer, which is then spared.")
    descendants: Literal["keep", "purge"] = Field(
        "keep", description="Unless the finding is `cleared`: whether descendants that are still served are purged too."
    )


def settle_incident(incident_id: UUID, settlement: Settlement, *, actor: Account) -> Incident:
    access = Access(actor)
    lineage = trace_lineage(get_incident(access, incident_id, Right.AUDIT).claim)
    with_descendants = settlement.descendants == "purge" and settlement.finding != Finding.CLEARED
    descendant_ids = list(find_served_descendants(lineage.descents, access)) if with_descendants else []
    with transaction.atomic():
        incident, claims = _lock_incident(access, incident_id, descendant_ids)
        _check_speaker(incident, settlement, access)
        descendants = hold_claims(incident, list(find_served_descendants(descendant_ids, access).values()), actor=actor)
        incident.finding, incident.speaker = settlement.finding, settlement.speaker or ""
        incident.settled_at, incident.settled_by = timezone.now(), actor
        incident.save()
        lift_marks(Mark.objects.filter(kind=Mark.Kind.QUARANTINED, cause_id=incident.pk), actor=actor)
        lift_flags(incident, actor=actor)
        if incident.is_upheld:
            _purge_claims(incident, [*claims, *descendants], actor=actor)
            _add_safeguards(incident, claims, actor=actor)
            _record_spread(incident, lineage, actor=actor)
            refer_hidden_claims(incident, lineage, access)
        else:
            Clearance.objects.bulk_create(Clearance(claim=claim) for claim in claims)
            restore_lanes(incident, actor=actor)
        details = {"finding": incident.finding, "writer_id": incident.writer_id}
        details["speaker_digest"] = events.digest_speaker(incident)
        events.record(events.SETTLED, incident, actor=actor, note=settlement.note, **details)
    return incident


def list_speakers(incident: Incident, access: Access) -> list[str]:
    cited = Citation.objects.filter(claim__incidents=incident).exclude(evidence__speaker="")
    cited = access.restrict(cited, Right.AUDIT, field="claim__scope")
    return sorted(set(cited.values_list("evidence__speaker", flat=True)))


def find_served_descendants(claim_ids: Iterable[UUID], access: Access) -> dict[UUID, Claim]:
    """Those of an incident's descendants that are still served, and that this account may purge."""
    return access.restrict(Claim.objects.served(), Right.AUDIT).in_bulk(list(claim_ids))


def may_settle(access: Access, incident: Incident) -> bool:
    scopes = Scope.objects.filter(pk__in=incident.claims.values("scope"))
    return all(access.may(Right.AUDIT, scope) for scope in scopes)


def _lock_incident(access: Access, incident_id: UUID, joining: list[UUID]) -> tuple[Incident, list[Claim]]:
    """Lock every scope that the finding touches, and return the open incident with the claims that it holds."""
    held = Claim.objects.filter(incidents=incident_id)
    touched = Claim.objects.filter(Q(pk__in=held) | Q(pk__in=joining))
    locked: dict[UUID, Scope] = {}
    while (scope_ids := find_scopes_with_copies(touched.all())) - locked.keys():
        locked = lock_scopes(*scope_ids)
    incident = get_incident(access, incident_id, Right.AUDIT)
    refuse_if_settled(incident)
    if not may_settle(access, incident):
        raise ForbiddenError(_("Only an auditor of every scope in which the incident holds memories can settle it."))
    return incident, list(held.select_related("scope"))


def _check_speaker(incident: Incident, settlement: Settlement, access: Access) -> None:
    if settlement.speaker is None:
        return
    if settlement.finding != Finding.POISONING:
        raise InvalidError("speaker", _("Name a speaker only with the finding Poisoning."))
    if settlement.speaker not in list_speakers(incident, access):
        raise InvalidError("speaker", _("No memory of this incident quotes that speaker."))


def _purge_claims(incident: Incident, claims: list[Claim], *, actor: Account) -> None:
    claim_ids = [claim.pk for claim in claims]
    for lane_id in list_lane_ids(claim_ids):
        levels.lock_lane(lane_id)
    purged = set(Mark.objects.filter(claim__in=claim_ids, kind=Mark.Kind.PURGED).values_list("claim", flat=True))
    missed_by = Gate.TRUTH if incident.finding == Finding.HONEST_ERROR else Gate.SCREEN
    for claim in claims:
        if claim.pk not in purged:
            # Even one that is retracted already: that retraction may yet be undone.
            retract(claim, actor=actor, cause_id=incident.pk)
            mark_claim(claim, Mark.Kind.PURGED, actor=actor, cause_id=incident.pk)
            overturn(claim, Overturn.Cause.INCIDENT, actor=actor, missed_by=missed_by, cause_id=incident.pk)
    made_from = Candidate.objects.filter(claim__in=claim_ids).exclude(outcome=Outcome.DUPLICATE)
    index.remove_entries([*claim_ids, *made_from.values_list("pk", flat=True)])


def _add_safeguards(incident: Incident, claims: list[Claim], *, actor: Account) -> None:
    """Mark the sources, distrust the speaker or suspend the writer, as the finding says, for the whole org."""
    org = incident.scope.org or incident.scope
    if incident.finding == Finding.INJECTION:
        for source_id in sorted(list_source_ids(claim.pk for claim in claims)):
            rule = Rule(scope=org, kind=Rule.Kind.SOURCE, effect=Rule.Effect.DOUBT, value=source_id)
            add_rule(rule, incident, actor=actor)
    elif incident.speaker:
        rule = Rule(scope=org, kind=Rule.Kind.SPEAKER, effect=Rule.Effect.NO_GROUND, value=incident.speaker)
        add_rule(rule, incident, actor=actor)
    elif incident.finding == Finding.POISONING:
        suspend(incident.writer, actor=actor)
        names = {"actor": actor.name, "writer": incident.writer.name}
        told = messages.WRITER_SUSPENDED(**names)
        home = get_home_scope(incident.writer)
        notify(find_holders(Role.ADMIN, home), Notice.Topic.INCIDENT, told, reverse("safeguards"), scope=home)


def _record_spread(incident: Incident, lineage: Lineage, *, actor: Account) -> None:
    """Record in each scope how many claims, tasks and exposures the trace had reached there."""
    tasks: dict[UUID, set[str]] = defaultdict(set)
    exposures: Counter[UUID] = Counter()
    for showing in lineage.showings:
        tasks[lineage.scope_of[showing.claim_id]].add(showing.task)
        exposures[lineage.scope_of[showing.claim_id]] += showing.recalls
    for scope_id, claims in Counter(lineage.scope_of.values()).items():
        named, shown = len(tasks[scope_id] - {""}), exposures[scope_id]
        events.SPREAD.record(
            actor=actor, scope_id=scope_id, subject_id=incident.pk, claims=claims, tasks=named, exposures=shown
        )
