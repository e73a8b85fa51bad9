"""A share of decisions is put, blind, to a second reviewer, to measure how far reviewers agree."""

import random
from copy import copy
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.models import Action, Candidate, Decision, SecondReview
from approvals.review.allowed import list_open_actions
from memory.access import Access, Right, find_holders
from memory.core.errors import ForbiddenError, InvalidError, StaleError
from memory.core.inputs import Input
from memory.events import EventType
from memory.models import Account, Role
from memory.scopes.policy import get_policy
from memory.scopes.tree import lock_scopes

SECOND_REVIEW_OPENED = EventType("second_review.opened", gettext_lazy("Second review opened"))
SECOND_REVIEW_ANSWERED = EventType("second_review.answered", gettext_lazy("Second review answered"))

chance = random.SystemRandom()


class BlindAnswer(Input):
    action: Action


def draw_second_review(decision: Decision, seen: Candidate) -> None:
    """In the decision's transaction. An owner has the last word, and none is drawn that nobody could answer."""
    scope = seen.scope
    if not seen.is_waiting or decision.is_owners:
        return
    others = [decision.reviewer_id, seen.writer_id]
    is_drawn = chance.random() < get_policy(scope).second_review_rate
    if is_drawn and find_holders(Role.REVIEWER, scope).exclude(pk__in=others).exists():
        review = SecondReview.objects.create(decision=decision, scope=scope)
        SECOND_REVIEW_OPENED.record(actor=None, scope_id=scope.pk, subject_id=review.pk)


def find_open_second_reviews(access: Access) -> QuerySet[SecondReview]:
    me = access.account
    unanswered = SecondReview.objects.filter(answered_at=None, decision__candidate__forgotten_at=None)
    if me.acting_for:
        return unanswered.none()
    others = unanswered.exclude(decision__reviewer=me).exclude(decision__candidate__writer=me)
    return access.restrict(others, Right.DECIDE).select_related("scope", "decision__candidate__writer")


def get_second_review(access: Access, pk: UUID) -> SecondReview:
    """An open one, or the refusal that says why it is not this account's to answer."""
    if review := find_open_second_reviews(access).filter(pk=pk).first():
        return review
    review = access.get(SecondReview.objects.all(), pk, Right.DECIDE)
    if review.reviewer:
        raise StaleError(_("%(reviewer)s has answered this already.") % {"reviewer": review.reviewer.name})
    if review.decision.candidate.forgotten_at:
        raise StaleError(_("The candidate was forgotten."))
    raise ForbiddenError(_("A second review takes someone who neither wrote nor decided it."))


def as_first_seen(review: SecondReview) -> Candidate:
    """A copy of the candidate as its first reviewer found it."""
    candidate = copy(review.decision.candidate)
    candidate.scope, candidate.outcome, candidate.decided_at = review.scope, review.decision.found_outcome, None
    return candidate


def list_answers(review: SecondReview) -> list[Action]:
    return list_open_actions(as_first_seen(review))


@transaction.atomic
def answer_second_review(review_id: UUID, action: Action, *, actor: Account) -> SecondReview:
    access = Access(actor)
    lock_scopes(get_second_review(access, review_id).scope_id)
    review = get_second_review(access, review_id)
    if action not in list_answers(review):
        raise InvalidError("action", _("This action does not apply to this candidate."))
    review.reviewer, review.action, review.answered_at = actor, action, timezone.now()
    review.agreed = action == review.decision.action
    review.save()
    SECOND_REVIEW_ANSWERED.record(
        actor=actor, scope_id=review.scope_id, subject_id=review.pk, decision=action, agreed=review.agreed
    )
    return review
