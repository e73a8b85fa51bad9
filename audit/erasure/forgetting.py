"""Forgetting a claim, a candidate or a whole scope."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from approvals.candidates.erasing import UNDECIDED, erase_candidates, erase_mentions, erase_quotes_of
from approvals.models import Candidate
from audit.erasure.family import Family
from audit.erasure.plan import Plan
from audit.erasure.storage import scrub_after_commit
from memory.access import Access, Right
from memory.claims.erasing import bar_texts, erase_claims, erase_evidence
from memory.events import EventType
from memory.models import Account, Claim, Note, Scope
from memory.scopes.tree import ensure_saved, get_scope, lock_scopes, refuse_unless_it_holds_memory

SCOPE_CLEARED = EventType("scope.cleared", _("Scope cleared"))


@dataclass(frozen=True)
class Tally:
    forgotten: int  # claims in the scope
    copies: int  # claims that were published from it
    dropped: int  # candidates that nobody had decided

    @classmethod
    def of(cls, plan: Plan) -> "Tally":
        claims = plan.claims.filter(forgotten_at=None)
        return cls(
            forgotten=claims.filter(scope=plan.cleared).count(),
            copies=claims.exclude(scope=plan.cleared).count(),
            dropped=plan.candidates.filter(UNDECIDED, forgotten_at=None, claim=None).count(),
        )


@dataclass(frozen=True)
class Clearing(Tally):
    epoch: int


def plan_for_claim(access: Access, claim_id: UUID) -> Plan:
    claim = access.get(Claim.objects.all(), claim_id, Right.ERASE)
    return Plan(Family(claim_ids={claim.pk}).completed(lambda scope: access.may(Right.ERASE, scope)))


def plan_for_candidate(access: Access, candidate_id: UUID) -> Plan:
    candidate = access.get(Candidate.objects.all(), candidate_id, Right.ERASE)
    return Plan(Family(candidate_ids={candidate.pk}).completed(lambda scope: access.may(Right.ERASE, scope)))


def scope_to_clear(access: Access, key: str) -> Scope:
    scope = get_scope(access, key, Right.ERASE)
    refuse_unless_it_holds_memory(scope)
    return scope


def plan_for_scope(scope: Scope) -> Plan:
    """The scopes below it are left as they are."""
    publications = set(Candidate.objects.filter(publishes__scope=scope).values_list("pk", flat=True))
    return Plan(Family(candidate_ids=publications).completed(lambda _origin: False), cleared=scope)


@transaction.atomic
def forget_claim(claim_id: UUID, *, actor: Account) -> None:
    access = Access(actor)
    _carry_out(_locked(lambda: plan_for_claim(access, claim_id)), actor=actor)


@transaction.atomic
def forget_candidate(candidate_id: UUID, *, actor: Account) -> None:
    """If it was admitted, its claim goes with it."""
    access = Access(actor)
    _carry_out(_locked(lambda: plan_for_candidate(access, candidate_id)), actor=actor)


@transaction.atomic
def clear_scope(key: str, *, actor: Account) -> Clearing:
    scope = ensure_saved(scope_to_clear(Access(actor), key), actor=actor)
    plan = _locked(lambda: plan_for_scope(scope))
    tally = vars(Tally.of(plan))
    _carry_out(plan, actor=actor)
    Note.objects.filter(event__scope=scope).update(text="")
    Scope.objects.filter(pk=scope.pk).update(epoch=F("epoch") + 1, revision=F("revision") + 1)
    scope.refresh_from_db()
    SCOPE_CLEARED.record(actor=actor, scope_id=scope.pk, epoch=scope.epoch, **tally)
    return Clearing(**tally, epoch=scope.epoch)


def _locked(draw_up: Callable[[], Plan]) -> Plan:
    """Only a plan tells which locks it needs, and only one made under them is sure to be whole."""
    locked: set[UUID] = set()
    while not (needed := (plan := draw_up()).scope_ids()) <= locked:
        lock_scopes(*needed)
        locked |= needed
    return plan


def _carry_out(plan: Plan, *, actor: Account) -> None:
    around = Scope.objects.filter(Q(*(home.subtree() for home in plan.homes), _connector=Q.OR))
    erased = (plan.claims, plan.candidates, plan.evidence)
    erased_ids = {pk for rows in erased for pk in rows.values_list("pk", flat=True)}
    for text in plan.texts:
        orgs = Q(event__scope__org__in=[home.org_id for home in plan.homes])
        Note.objects.filter(orgs | Q(event__scope__in=around), text__icontains=text).update(text="")

    bar_texts(plan.claims)
    bar_texts(plan.barred_candidates)
    erase_claims(plan.claims, actor=actor)
    erase_candidates(plan.candidates, actor=actor)
    erase_quotes_of(plan.evidence)
    plan.passages.move_kept_quotes()
    erase_evidence(plan.evidence, actor=actor)
    erase_mentions(
        erased_ids, Candidate.objects.filter(Q(scope__in=around) | Q(scope__in=plan.evidence.values("scope")))
    )
    scrub_after_commit()
