"""Which candidates an account may see, and which wait for it."""

from uuid import UUID

from django.db.models import Q, QuerySet

from approvals.models import Candidate
from approvals.outcomes import WAITING, Outcome, Reason
from memory.access import Access, Right
from memory.errors import NotFoundError
from memory.inputs import Input, Key, Label
from memory.models.vocabulary import ClaimType
from memory.scopes import within


class CandidateFilter(Input):
    scope: Key | None = None
    outcome: Outcome | None = None
    reason: Reason | None = None
    type: ClaimType | None = None
    writer: Label | None = None
    q: Label | None = None


def visible_candidates(access: Access) -> QuerySet[Candidate]:
    """Those in scopes that it inspects, and its own for as long as it holds the role that it sent them with."""
    own = Q(writer=access.account) & (
        Q(requested_scope__in=access.scopes(Right.PROPOSE, Right.PRESET))
        | Q(publishes__scope__in=access.scopes(Right.DECIDE))
    )
    visible = Candidate.objects.filter(Q(scope__in=access.scopes(Right.INSPECT)) | own)
    return visible.select_related("scope", "requested_scope", "writer")


def find_candidates(access: Access, wanted: CandidateFilter) -> QuerySet[Candidate]:
    candidates = within(visible_candidates(access), access, wanted.scope)
    candidates = candidates.filter(**wanted.model_dump(include={"outcome", "reason", "type"}, exclude_none=True))
    if wanted.writer:
        candidates = candidates.filter(writer__name=wanted.writer)
    for word in (wanted.q or "").split():
        candidates = candidates.filter(text__icontains=word)
    return candidates


def get_candidate(access: Access, pk: UUID) -> Candidate:
    candidate = visible_candidates(access).filter(pk=pk).first()
    if candidate is None:
        access.get(Candidate.objects.all(), pk, Right.INSPECT)
        raise NotFoundError
    return candidate


def waiting_for(access: Access) -> QuerySet[Candidate]:
    """The queue: what this account may decide now. A suspended writer's candidates are held."""
    me = access.account
    waiting = access.restrict(Candidate.objects.filter(outcome__in=WAITING, writer__is_active=True), Right.DECIDE)
    others = ~Q(writer=me) & ~Q(authority="user")
    return waiting.filter(others | Q(scope__owner=me)).select_related("scope", "requested_scope", "writer")
