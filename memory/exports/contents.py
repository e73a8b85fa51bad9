"""What an export holds: the claims that a recall in the scope is served, as far as the account may see them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from memory.access import Access, Right
from memory.core.paging import fetch_page
from memory.models import Claim, Mark, Scope
from memory.models.claims import ClaimQuerySet, has_mark
from memory.models.vocabulary import Status, Support
from memory.scopes.tree import list_served_scopes

PAGE_SIZE = 200
# Why a claim whose status is `current` may be left out.
LOST_EVIDENCE = "lost_evidence"
EXCEPTED = "excepted"


@dataclass(frozen=True)
class Contents:
    access: Access
    scope: Scope
    with_future: bool = False

    def included(self) -> ClaimQuerySet:
        known = self._known()
        served = known.served() if self.scope.is_personal else known.served_in(self.scope)
        if not self.with_future:
            return served
        now = timezone.now()
        is_held = has_mark(Mark.Kind.CONFLICT, now) | has_mark(Mark.Kind.HYPOTHESIS, now)
        is_due = Q(status=Status.FUTURE, support=Support.GROUNDED, shown_text__isnull=False) & ~is_held
        return served | known.filter(is_due)

    @cached_property
    def left_out(self) -> dict[str, int]:
        """A count for each reason, which is a status as a rule. What was forgotten is no longer there to leave out."""
        others: QuerySet[Any] = self._known().exclude(pk__in=self.included().values("pk")).filter(forgotten_at=None)
        counts: dict[str, int] = {}
        for status, support, count in others.order_by().values_list("status", "support").annotate(Count("pk")):
            reason = status if status != Status.CURRENT else EXCEPTED if support == Support.GROUNDED else LOST_EVIDENCE
            counts[reason] = counts.get(reason, 0) + count
        return dict(sorted(counts.items()))

    def describe_left_out(self) -> str:
        labels = dict(Status.choices) | {LOST_EVIDENCE: _("Evidence lost"), EXCEPTED: _("Has an exception here")}
        counts = ", ".join(f"{labels[reason]} ({count})" for reason, count in self.left_out.items())
        return counts and _("Left out, because they are not in use: %(counts)s.") % {"counts": counts}

    def claims(self, *prefetched: str, **narrower: object) -> Iterator[Claim]:
        """Oldest first, a page at a time, so that a slow download keeps no query open."""
        claims = self.included().filter(**narrower).select_related("scope", "only_with").prefetch_related(*prefetched)
        ending = claims.annotate(replaced_at=_select_replacement_time())
        cursor: str | None = ""
        while cursor is not None:
            page = fetch_page(ending, cursor, PAGE_SIZE)
            for claim in page.items:
                # A copy cannot be superseded later, so it says now when it will end.
                claim.valid_until = min(filter(None, (claim.valid_until, claim.replaced_at)), default=None)
                yield claim
            cursor = page.next

    def shows_sources_of(self, claim: Claim) -> bool:
        return self.access.may(Right.INSPECT, claim.scope)

    def _known(self) -> ClaimQuerySet:
        return self.access.claims().filter(scope__in=[each.pk for each in list_served_scopes(self.scope)])


def _select_replacement_time() -> Subquery:
    marks = Mark.objects.filter(claim=OuterRef("pk"), kind=Mark.Kind.SUPERSEDED, lifted_at=None)
    return Subquery(marks.order_by("effective_at").values("effective_at")[:1])
