"""Forgetting a claim, a candidate or a whole scope. It leaves service in one short transaction, and is then erased."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from approvals.candidates.erasing import UNDECIDED, drop_undecided
from approvals.models import Candidate
from audit.erasure.family import Family, find_copies_elsewhere
from audit.erasure.plan import ErasurePlan
from audit.erasure.steps import LEASE, finish_erasure
from audit.erasure.tasks import finish_erasures
from audit.models import Erasure
from audit.models.erasures import ERASURE_STARTED
from memory.access import Access, Right
from memory.claims.erasing import bar_texts, withdraw_claims
from memory.core.jobs import enqueue
from memory.events import EventType
from memory.models import Account, Claim, Evidence, Scope
from memory.scopes.tree import ensure_saved, get_scope, lock_scopes, refuse_unless_it_holds_memory

SCOPE_CLEARED = EventType("scope.cleared", _("Scope cleared"))

# Rows. Up to this many are erased before the call returns, and more by a job.
MOST_ERASED_AT_ONCE = 1_500


@dataclass(frozen=True)
class ErasureCounts:
    forgotten: int  # claims in the scope
    copies: int  # claims that were published from it
    dropped: int  # candidates that nobody had decided

    @classmethod
    def of(cls, plan: ErasurePlan) -> "ErasureCounts":
        claims = plan.claims.filter(forgotten_at=None)
        return cls(
            forgotten=claims.filter(scope=plan.scope).count(),
            copies=claims.exclude(scope=plan.scope).count(),
            dropped=plan.candidates.filter(UNDECIDED, forgotten_at=None, claim=None).count(),
        )


@dataclass(frozen=True)
class Clearing(ErasureCounts):
    epoch: int


def plan_for_claim(access: Access, claim_id: UUID) -> ErasurePlan:
    claim = access.get(Claim.objects.all(), claim_id, Right.ERASE)
    return ErasurePlan(
        Family(claim_ids={claim.pk}).completed(lambda scope: access.may(Right.ERASE, scope)), claim.scope
    )


def plan_for_candidate(access: Access, candidate_id: UUID) -> ErasurePlan:
    candidate = access.get(Candidate.objects.all(), candidate_id, Right.ERASE)
    family = Family(candidate_ids={candidate.pk}).completed(lambda scope: access.may(Right.ERASE, scope))
    return ErasurePlan(family, candidate.scope)


def get_clearable_scope(access: Access, key: str) -> Scope:
    scope = get_scope(access, key, Right.ERASE)
    refuse_unless_it_holds_memory(scope)
    return scope


def plan_for_scope(scope: Scope) -> ErasurePlan:
    """The scopes below it are left as they are."""
    outside = [Candidate.objects.filter(publishes__scope=scope), find_copies_elsewhere(scope, scope.claims.all())]
    family = Family(candidate_ids={pk for rows in outside for pk in rows.values_list("pk", flat=True)})
    return ErasurePlan(family.completed(lambda _origin: False), scope, is_clearing=True)


def forget_claim(claim_id: UUID, *, actor: Account) -> None:
    _forget(lambda: plan_for_claim(Access(actor), claim_id), actor)


def forget_candidate(candidate_id: UUID, *, actor: Account) -> None:
    """If it was admitted, its claim goes with it."""
    _forget(lambda: plan_for_candidate(Access(actor), candidate_id), actor)


def forget_unused_claim(claim: Claim, is_unused: Callable[[ErasurePlan], bool]) -> None:
    """For the retention policy. `is_unused` is asked under the locks, about all that would go with the claim."""

    def make_plan() -> ErasurePlan:
        family = Family(claim_ids={claim.pk}).completed(lambda scope: scope.pk == claim.scope_id)
        return ErasurePlan(family, claim.scope, is_barring=False)

    with transaction.atomic():
        plan = _plan_under_locks(make_plan)
        if not is_unused(plan):
            return
        erasure = _start_erasure(plan, None)
    _erase_now_or_later(erasure, plan, None)


def clear_scope(key: str, *, actor: Account) -> Clearing:
    with transaction.atomic():
        scope = ensure_saved(get_clearable_scope(Access(actor), key), actor=actor)
        plan = _plan_under_locks(lambda: plan_for_scope(scope))
        tally = vars(ErasureCounts.of(plan))
        Scope.objects.filter(pk=scope.pk).update(epoch=F("epoch") + 1, revision=F("revision") + 1)
        scope.refresh_from_db()
        erasure = _start_erasure(plan, actor)
        SCOPE_CLEARED.record(actor=actor, scope_id=scope.pk, epoch=scope.epoch, **tally)
    _erase_now_or_later(erasure, plan, actor)
    return Clearing(**tally, epoch=scope.epoch)


def _forget(make_plan: Callable[[], ErasurePlan], actor: Account) -> None:
    with transaction.atomic():
        plan = _plan_under_locks(make_plan)
        erasure = _start_erasure(plan, actor)
    _erase_now_or_later(erasure, plan, actor)


def _plan_under_locks(make_plan: Callable[[], ErasurePlan]) -> ErasurePlan:
    """Only a plan tells which locks it needs, and only one made under them is sure to be whole."""
    locked: set[UUID] = set()
    while True:
        plan = make_plan()
        needed = {home.pk for home in plan.homes}
        if needed <= locked:
            return plan
        lock_scopes(*needed)
        locked |= needed


def _start_erasure(plan: ErasurePlan, actor: Account | None) -> Erasure:
    """From this commit on, none of it is served, decided or proposed again."""
    if plan.is_barring:
        bar_texts(plan.barred_candidates.filter(pk__in=plan.family.candidate_ids))
    withdraw_claims(plan.claims, plan.at)
    drop_undecided(plan.candidates)
    erasure = Erasure.objects.create(
        created_at=plan.at,
        actor=actor,
        scope=plan.scope,
        is_clearing=plan.is_clearing,
        claim_ids=list(map(str, plan.family.claim_ids)),
        candidate_ids=list(map(str, plan.family.candidate_ids)),
        due_at=timezone.now() + LEASE,
    )
    ERASURE_STARTED.record(actor=actor, scope_id=plan.scope.pk, subject_id=erasure.pk, at=plan.at.isoformat())
    return erasure


def _erase_now_or_later(erasure: Erasure, plan: ErasurePlan, actor: Account | None) -> None:
    evidence = Evidence.objects.filter(plan.in_cleared_scope(), erased_at=None)
    if sum(rows.count() for rows in (plan.claims, plan.candidates, evidence)) <= MOST_ERASED_AT_ONCE:
        finish_erasure(erasure, actor=actor)
    else:
        Erasure.objects.filter(pk=erasure.pk).update(due_at=timezone.now())
        enqueue(finish_erasures)
