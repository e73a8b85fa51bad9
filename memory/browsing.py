"""Looking through claims, as pages and the API both do."""

from django.db.models import Q

from memory.access import Access
from memory.inputs import Input, Key, Label, Moment
from memory.models.claims import ClaimQuerySet
from memory.models.vocabulary import ClaimType, Status
from memory.scopes import within


class Clocks(Input):
    known_at: Moment | None = None
    valid_at: Moment | None = None


class ClaimFilter(Clocks):
    scope: Key | None = None
    status: Status | None = None
    type: ClaimType | None = None
    q: Label | None = None


def find_claims(access: Access, wanted: ClaimFilter) -> ClaimQuerySet:
    claims = within(access.claims(wanted.known_at, wanted.valid_at), access, wanted.scope)
    claims = claims.filter(**wanted.model_dump(include={"status", "type"}, exclude_none=True))
    # Matching a text that is not shown would let a reader spell it out.
    for word in (wanted.q or "").split():
        claims = claims.filter(Q(shown_text__icontains=word))
    return claims.select_related("scope", "writer", "approver")
