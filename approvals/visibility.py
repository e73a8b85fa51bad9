"""Which candidates an account may see, and which wait for it."""

from uuid import UUID

from django.db.models import Q, QuerySet

from approvals.models import Candidate
from approvals.outcomes import WAITING
from memory.access import Access, Right
from memory.errors import NotFoundError


def visible_candidates(access: Access) -> QuerySet[Candidate]:
    """Those in scopes that it inspects, and its own for as long as it holds the role that it sent them with."""
    own = Q(writer=access.account) & (
        Q(requested_scope__in=access.scopes(Right.PROPOSE, Right.PRESET))
        | Q(publishes__scope__in=access.scopes(Right.DECIDE))
    )
    visible = Candidate.objects.filter(Q(scope__in=access.scopes(Right.INSPECT)) | own)
    return visible.select_related("scope", "requested_scope", "writer")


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
