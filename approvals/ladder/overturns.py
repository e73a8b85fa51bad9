"""Retracting a claim. If it was wrong, its copies are retracted too and its lane is demoted."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.ladder import levels
from approvals.ladder.copies import find_copies, find_scopes_with_copies
from approvals.models import Lane, LanePause, Overturn, SpotCheck
from approvals.verdicts.outcomes import Gate
from memory.access import Access, Right
from memory.claims.changes import mark_claim, retract
from memory.core.errors import ForbiddenError, StaleError
from memory.events import EventType
from memory.models import Account, Claim, Mark
from memory.models.vocabulary import Authority, Status
from memory.scopes.tree import lock_scopes

CLAIM_OVERTURNED = EventType("claim.overturned", gettext_lazy("Memory found wrong"))
OVERTURN_WITHDRAWN = EventType("claim.overturn_withdrawn", gettext_lazy("Finding of a wrong memory undone"))
LANE_PAUSED = EventType("lane.paused", gettext_lazy("Lane paused by an owner"))
LANE_RESUMED = EventType("lane.resumed", gettext_lazy("Lane resumed"))


def may_retire(access: Access, claim: Claim) -> bool:
    """What an owner said or confirmed, only they take back."""
    return access.may(Right.DECIDE, claim.scope) and (claim.authority != Authority.USER or access.owns(claim.scope))


@transaction.atomic
def retract_claim(claim_id: UUID, *, reason: str, wrong: bool, actor: Account) -> None:
    access = Access(actor)
    lock_scopes(*find_scopes_with_copies([access.claim(claim_id)]))
    claim = access.claim(claim_id)
    if not may_retire(access, claim):
        raise ForbiddenError(_("Only a reviewer of its scope retracts a memory, and only an owner their own words."))
    if claim.status in (Status.RETRACTED, Status.FORGOTTEN):
        raise StaleError(_("The memory is retracted or forgotten already."))
    retract(claim, actor=actor, note=reason)
    if wrong:
        overturn(claim, Overturn.Cause.RETRACTION, actor=actor)


def overturn(
    claim: Claim, cause: Overturn.Cause, *, actor: Account, missed_by: Gate = Gate.TRUTH, cause_id: UUID | None = None
) -> None:
    """Retracts the claim's copies and demotes its lane, in the transaction that retracts the claim itself."""
    _retract_copies(claim, actor=actor, cause_id=cause_id)
    lane = levels.find_claim_lane(claim)
    defaults = {"lane": lane, "cause": cause, "missed_by": missed_by, "actor": actor}
    if Overturn.objects.get_or_create(claim=claim, defaults=defaults)[1]:
        CLAIM_OVERTURNED.record(actor=actor, scope_id=claim.scope_id, claim_id=claim.pk, cause=cause)
    if lane is None:
        return
    if actor.owns(claim.scope):
        # Many people share this lane, so one person's word pauses it only for them until a reviewer has looked.
        if LanePause.objects.get_or_create(lane=levels.lock_lane(lane.pk), scope=claim.scope, lifted_at=None)[1]:
            LANE_PAUSED.record(actor=actor, scope_id=claim.scope_id, subject_id=lane.pk)
        levels.open_spot_check(claim, lane, SpotCheck.Kind.OWNER)
    else:
        levels.demote(lane.pk, actor=actor, cause=cause)


def withdraw_overturn(row: Overturn, *, actor: Account) -> None:
    row.withdraw()
    OVERTURN_WITHDRAWN.record(actor=actor, scope_id=row.claim.scope_id, claim_id=row.claim_id, subject_id=row.pk)


def _retract_copies(claim: Claim, *, actor: Account, cause_id: UUID | None) -> None:
    """A copy that its owner has vouched for is only theirs to take back."""
    copies = find_copies([claim.pk])
    lock_scopes(*copies.values_list("scope", flat=True))
    access = Access(actor)
    for copy in copies:
        if copy.authority != Authority.USER or access.owns(copy.scope):
            # Even one that is retracted already: that retraction may yet be undone.
            retract(copy, actor=actor, cause_id=cause_id)
            mark_claim(copy, Mark.Kind.WRONG_COPY, actor=actor, cause_id=cause_id)


def lift_pause(lane: Lane, scope_id: UUID, *, actor: Account, note: str = "") -> bool:
    """For a locked lane. The pause stays while any of that owner's overturns waits for a reviewer."""
    waiting = SpotCheck.objects.open().filter(lane=lane, kind=SpotCheck.Kind.OWNER, claim__scope=scope_id)
    if waiting.exists() or not lane.pauses.filter(scope=scope_id, lifted_at=None).update(lifted_at=timezone.now()):
        return False
    LANE_RESUMED.record(actor=actor, scope_id=scope_id, subject_id=lane.pk, note=note)
    return True
