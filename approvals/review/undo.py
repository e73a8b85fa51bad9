"""Taking a decision back. Nothing is rewritten: its claim is retracted, its marks are lifted, and an event says so."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.candidates.visibility import get_candidate
from approvals.gates.case import Case
from approvals.gates.neighbours import SAME_TOPIC
from approvals.judging.indexing import refile
from approvals.ladder import levels
from approvals.ladder.restoration import withdraw_overturns
from approvals.models import Candidate, Decision, Overturn, SecondReview, SpotCheck
from approvals.review.snapshots import Standing
from approvals.verdicts.outcomes import Outcome
from memory.access import Access, Right
from memory.claims import changes
from memory.core.errors import ForbiddenError, StaleError
from memory.events import EventType
from memory.models import Account, Claim, Mark, Relation, Scope, Shelf
from memory.scopes.tree import lock_scopes, served_to
from memory.search import index

DECISION_UNDONE = EventType("candidate.undone", gettext_lazy("Decision undone"))

# Past this, agents have relied on the claim and the month's figures on the decision.
WINDOW = timedelta(hours=1)


def last_decision(access: Access) -> Decision | None:
    """The one that the desk offers to undo."""
    mine = _standing().filter(reviewer=access.account, created_at__gt=timezone.now() - WINDOW)
    readable = access.restrict(mine.filter(candidate__forgotten_at=None), Right.DECIDE, field="candidate__scope")
    return readable.select_related("candidate").last()


@transaction.atomic
def undo(candidate_id: UUID, version: int, *, actor: Account) -> Candidate:
    """`version` is the candidate's, as the decision left it."""
    access = Access(actor)
    decision = _own_decision(access, candidate_id, version)
    before = Standing.model_validate(decision.found)
    marks = list(Mark.objects.filter(cause_id=decision.pk).select_related("claim__scope"))
    others = {mark.claim for mark in marks if mark.claim_id != decision.claim_id}
    scopes = lock_scopes(before.scope_id, decision.candidate.scope_id, *(claim.scope_id for claim in others))
    decision = _own_decision(access, candidate_id, version)
    _refuse_if_unsound(decision, others, was_cleared=scopes[before.scope_id].epoch != before.scope_epoch)

    if decision.claim:
        _withdraw(decision.claim, decision)
    changes.lift_marks(Mark.objects.filter(pk__in=[mark.pk for mark in marks]), actor=actor)
    withdraw_overturns(decision, others, before.lanes)
    decision.undone_at = timezone.now()
    decision.save(update_fields=["undone_at"])
    levels.take_back(decision, actor=actor)
    SecondReview.objects.filter(decision=decision, answered_at=None).delete()
    candidate = _put_back(decision, before)
    DECISION_UNDONE.record(
        actor=actor,
        scope_id=candidate.scope_id,
        claim_id=decision.claim_id,
        subject_id=candidate.pk,
        decision=decision.action,
        version=decision.version,
    )
    return candidate


def _standing() -> QuerySet[Decision]:
    return Decision.objects.filter(undone_at=None).order_by("created_at")


def _own_decision(access: Access, candidate_id: UUID, version: int) -> Decision:
    candidate = get_candidate(access, candidate_id)
    access.require(Right.DECIDE, candidate.scope)
    decision = _standing().filter(candidate=candidate).last()
    if decision is None:
        raise StaleError(_("It has no decision to undo."))
    if decision.reviewer_id != access.account.pk:
        raise ForbiddenError(
            _("%(reviewer)s decided it, and only they can undo that.") % {"reviewer": decision.reviewer}
        )
    if version != candidate.version:
        raise StaleError(_("version: It has changed, and is now at version %(now)s.") % {"now": candidate.version})
    if decision.created_at <= timezone.now() - WINDOW:
        raise StaleError(_("A decision can be undone for an hour. Retract the claim, or propose it again."))
    decision.candidate = candidate
    return decision


def _refuse_if_unsound(decision: Decision, others: set[Claim], *, was_cleared: bool) -> None:
    touched = Claim.objects.filter(Q(pk=decision.claim_id) | Q(pk__in=[claim.pk for claim in others]))
    if was_cleared or decision.candidate.forgotten_at or touched.exclude(forgotten_at=None).exists():
        raise StaleError(_("It cannot be undone: something that it touched has been forgotten."))
    since = decision.created_at
    changed = Q(created_at__gte=since, lifted_at=None) | Q(created_at__lt=since, lifted_at__gte=since)
    why = _("It cannot be undone: a claim that it touched has changed since (%(change)s).")
    if mark := Mark.objects.filter(changed, claim__in=touched).exclude(cause_id=decision.pk).first():
        raise StaleError(why % {"change": mark.get_kind_display()})
    if SpotCheck.objects.filter(claim__in=others, verdict=SpotCheck.Verdict.WRONG).exists():
        raise StaleError(why % {"change": Overturn.Cause.SPOT_CHECK.label})
    if Mark.objects.filter(cause_id=decision.pk).exclude(lifted_at=None).exists():
        raise StaleError(_("It cannot be undone: what it left open has been settled since."))
    later = Claim.objects.filter(~Q(pk=decision.claim_id), created_at__gt=since).standing_during(timezone.now(), None)
    rulings = Relation.objects.exclude(kind=Relation.Kind.DERIVED_FROM)
    if rulings.filter(other=decision.claim_id, claim__in=later).exists():
        raise StaleError(_("It cannot be undone: a later ruling rests on its claim."))
    if any(_has_unread_neighbour(claim, later) for claim in others):
        raise StaleError(_("It cannot be undone: the old claim was never compared with a like one written since."))


def _has_unread_neighbour(claim: Claim, later: QuerySet[Claim]) -> bool:
    """Back in service, the claim could contradict one that was admitted while it was away."""
    vector = index.stored_vector(claim.pk)
    if vector is None:
        return False
    beside = Q(pk__in=[scope.pk for scope in served_to(claim.scope)]) | claim.scope.subtree()
    scopes = list(Scope.objects.filter(beside, pk__in=later.values("scope")))
    return bool(index.nearest(later, Shelf.CLAIMS, scopes, vector, 1, SAME_TOPIC))


def _withdraw(claim: Claim, decision: Decision) -> None:
    changes.retract(claim, actor=decision.reviewer, cause_id=decision.pk)
    claim.relations.all().delete()
    # Its sightings now repeat the candidate, which waits again.
    claim.candidates.filter(outcome=Outcome.DUPLICATE).update(claim=None, duplicate_of=decision.candidate)


def _put_back(decision: Decision, before: Standing) -> Candidate:
    candidate = decision.candidate
    before.restore(candidate)
    candidate.outcome = decision.found_outcome
    candidate.version += 1
    candidate.save()
    if (vector := index.stored_vector(candidate.pk)) is not None:
        case = Case.of(candidate)
        case.vector = vector
        refile(case)
    return candidate
