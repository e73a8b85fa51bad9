"""Candidates that keep breaking the judge. They stay pending and are tried ever more rarely, so admins are told."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from approvals.judging.scheduling import STUCK_AFTER_ATTEMPTS
from approvals.messages import notices as messages
from approvals.models import Candidate
from approvals.verdicts.outcomes import Outcome
from memory.access import Access, Right, find_holders
from memory.events import EventType
from memory.models import Account, Notice, Role, Scope
from memory.notices.inbox import notify
from memory.scopes.tree import filter_within

CANDIDATE_RETRIED = EventType("candidate.retried", _("Candidate sent to the judge again"))


def query_stuck_candidates() -> QuerySet[Candidate]:
    return Candidate.objects.filter(outcome=Outcome.PENDING, attempts__gte=STUCK_AFTER_ATTEMPTS)


def find_stuck_candidates(access: Access, scope: str | None = None) -> QuerySet[Candidate]:
    return filter_within(
        access.restrict(query_stuck_candidates().select_related("scope", "writer"), Right.MANAGE), access, scope
    )


def notify_of_stuck_candidates() -> None:
    """At most once a day for each scope."""
    today = timezone.now().date()
    for scope in Scope.objects.filter(pk__in=query_stuck_candidates().values("scope")):
        message, occasion = messages.CANDIDATES_STUCK(scope=scope.key), f"stuck:{scope.pk}:{today}"
        admins = find_holders(Role.ADMIN, scope)
        notify(admins, Notice.Topic.JUDGING, message, reverse("stuck"), occasion=occasion, scope=scope)


@transaction.atomic
def retry_candidate(candidate_id: UUID, *, actor: Account) -> None:
    """The next sweep takes it, by itself."""
    candidate = Access(actor).get(query_stuck_candidates(), candidate_id, Right.MANAGE)
    Candidate.objects.filter(pk=candidate.pk).update(due_at=timezone.now(), attempts=1)
    CANDIDATE_RETRIED.record(actor=actor, scope_id=candidate.scope_id, subject_id=candidate.pk)
