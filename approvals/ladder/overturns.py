"""Withdrawing a claim, and what it costs the lane when the claim was wrong."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.ladder import levels
from approvals.models import Lane, LanePause, Overturn, SpotCheck
from approvals.verdicts.outcomes import Gate
from memory.access import Access, Right
from memory.claims.changes import retract
from memory.core.errors import ForbiddenError, StaleError
from memory.events import EventType
from memory.models import Account, Claim
from memory.models.vocabulary import Authority, Status
from memory.scopes.tree import lock_scopes

CLAIM_OVERTURNED = EventType("claim.overturned", gettext_lazy("Claim found wrong"))
LANE_PAUSED = EventType("lane.paused", gettext_lazy("Lane paused by an owner"))
LANE_RESUMED = EventType("lane.resumed", gettext_lazy("Lane resumed"))


def may_retire(access: Access, claim: Claim) -> bool:
    """What an owner said or confirmed, only they take back."""
    return access.may(Right.DECIDE, claim.scope) and (claim.authority != Authority.USER or access.owns(claim.scope))


@transaction.atomic
def retract_claim(claim_id: UUID, *, reason: str, wrong: bool, actor: Account) -> None:
    access = Access(actor)
    lock_scopes(access.claim(claim_id).scope_id)
    claim = access.claim(claim_id)
    if not may_retire(access, claim):
        raise ForbiddenError(_("It takes a reviewer of its scope to retract a claim, and the owner to retract theirs."))
    if claim.status in (Status.RETRACTED, Status.FORGOTTEN):
        raise StaleError(_("The claim is retracted or forgotten already."))
    retract(claim, actor=actor, note=reason)
    if wrong:
        overturn(claim, Overturn.Cause.RETRACTION, actor=actor)


def overturn(claim: Claim, cause: Overturn.Cause, *, actor: Account, missed_by: Gate = Gate.TRUTH) -> None:
    """Runs in the transaction that retracts the claim, so that the demotion commits with it."""
    lane = levels.lane_of(claim)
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


def lift_pause(lane: Lane, scope_id: UUID, *, actor: Account, note: str = "") -> bool:
    """For a locked lane. The pause stays while any of that owner's overturns waits for a reviewer."""
    waiting = SpotCheck.objects.open().filter(lane=lane, kind=SpotCheck.Kind.OWNER, claim__scope=scope_id)
    if waiting.exists() or not lane.pauses.filter(scope=scope_id, lifted_at=None).update(lifted_at=timezone.now()):
        return False
    LANE_RESUMED.record(actor=actor, scope_id=scope_id, subject_id=lane.pk, note=note)
    return True
