"""Spot checks: a reviewer's verdict on a claim after it was written."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.ladder import levels, rules
from approvals.ladder.copies import find_scopes_with_copies
from approvals.ladder.overturns import lift_pause, overturn
from approvals.models import Lane, Overturn, SpotCheck
from memory.access import Access, Right
from memory.claims.changes import retract
from memory.core.errors import ForbiddenError, NotFoundError, StaleError
from memory.events import EventType
from memory.models import Account
from memory.models.vocabulary import Status
from memory.scopes.policy import get_policy
from memory.scopes.tree import lock_scopes

SPOT_CHECK_ANSWERED = EventType("spot_check.answered", gettext_lazy("Spot check answered"))
SPOT_CHECK_WITHDRAWN = EventType("spot_check.withdrawn", gettext_lazy("Spot check withdrawn"))


def find_open_spot_checks(access: Access) -> QuerySet[SpotCheck]:
    """Those that this account may answer: of no claim that it wrote, and of none in its own personal scope."""
    me = access.account
    checks = access.restrict(SpotCheck.objects.open(), Right.DECIDE, field="claim__scope")
    others = checks.none() if me.acting_for else checks.exclude(claim__scope__owner=me).exclude(claim__writer=me)
    return others.select_related("claim__scope", "claim__writer", "lane")


@transaction.atomic
def answer_spot_check(spot_check_id: UUID, verdict: SpotCheck.Verdict, *, actor: Account, note: str = "") -> SpotCheck:
    """One answer counts, however many arrive at once."""
    access = Access(actor)
    check = _lock_to_answer(spot_check_id, access)
    check.verdict, check.reviewer, check.answered_at = verdict, actor, timezone.now()
    check.save(update_fields=["verdict", "reviewer", "answered_at"])
    claim = check.claim
    SPOT_CHECK_ANSWERED.record(
        actor=actor, scope_id=claim.scope_id, claim_id=claim.pk, subject_id=check.pk, note=note, verdict=verdict
    )
    if verdict == SpotCheck.Verdict.WRONG:
        if access.claim(claim.pk).status != Status.RETRACTED:
            retract(claim, actor=actor, cause_id=check.pk)
        overturn(claim, Overturn.Cause.SPOT_CHECK, actor=actor, cause_id=check.pk)
    if check.lane_id is None:
        return check
    lane = levels.lock_lane(check.lane_id)
    if verdict == SpotCheck.Verdict.FLAWED and lane.is_allowlisted and has_too_many_flaws(lane, lane.promoted_at):
        levels.demote(lane.pk, actor=actor, cause=levels.Cause.FLAWED)
    if check.kind == SpotCheck.Kind.OWNER:
        lift_pause(lane, claim.scope_id, actor=actor)
    return check


def withdraw_spot_checks(checks: QuerySet[SpotCheck], *, actor: Account) -> None:
    """Those that were answered stay on the lane's record."""
    for check in checks.filter(verdict="").select_related("claim"):
        check.withdraw()
        SPOT_CHECK_WITHDRAWN.record(
            actor=actor, scope_id=check.claim.scope_id, claim_id=check.claim_id, subject_id=check.pk
        )


def _lock_to_answer(spot_check_id: UUID, access: Access) -> SpotCheck:
    lock_scopes(*find_scopes_with_copies([get_spot_check(access, spot_check_id).claim]))
    return get_spot_check(access, spot_check_id)


def get_spot_check(access: Access, spot_check_id: UUID) -> SpotCheck:
    """An open one, or the refusal that says why it is not this account's to answer."""
    checks = SpotCheck.objects.select_related("claim__scope", "reviewer").filter(pk=spot_check_id)
    check = checks.first()
    if check is None:
        raise NotFoundError
    access.require(Right.DECIDE, check.claim.scope)
    if check.reviewer:
        names = {"reviewer": check.reviewer.name, "verdict": check.get_verdict_display()}
        raise StaleError(_("%(reviewer)s has answered this already: %(verdict)s.") % names)
    if not checks.open().exists():
        raise StaleError(_("The memory was retracted or forgotten, so there is nothing left to check."))
    if not find_open_spot_checks(access).filter(pk=check.pk).exists():
        raise ForbiddenError(_("A spot check takes a reviewer who neither proposed the memory nor owns its scope."))
    return check


def has_too_many_flaws(lane: Lane, promoted_at: datetime | None) -> bool:
    answered = SpotCheck.objects.of_lanes().filter(lane=lane, created_at__gte=promoted_at).exclude(verdict="")
    latest = answered.order_by("-answered_at").values_list("verdict", flat=True)[: rules.FLAWED_WINDOW]
    return rules.is_too_flawed(list(latest)[::-1], get_policy(lane.area))
