"""What an export holds: the claims that a recall in the scope is served, as far as the account may see them."""

from collections.abc import Iterator
from dataclasses import dataclass

from memory.access import Access, Right
from memory.core.paging import page_of
from memory.models import Claim, Scope
from memory.models.claims import ClaimQuerySet
from memory.scopes.tree import served_to

PAGE_SIZE = 200


@dataclass(frozen=True)
class Contents:
    access: Access
    scope: Scope

    def served(self) -> ClaimQuerySet:
        return self.access.claims().served().filter(scope__in=[each.pk for each in served_to(self.scope)])

    def claims(self, *prefetched: str, **narrower: object) -> Iterator[Claim]:
        """Oldest first, a page at a time, so that a slow download keeps no query open."""
        claims = self.served().filter(**narrower).select_related("scope", "only_with").prefetch_related(*prefetched)
        page = page_of(claims, limit=PAGE_SIZE)
        yield from page.items
        while page.next:
            page = page_of(claims, page.next, PAGE_SIZE)
            yield from page.items

    def shows_sources_of(self, claim: Claim) -> bool:
        return self.access.may(Right.INSPECT, claim.scope)
