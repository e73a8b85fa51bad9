"""The desk's tabs, what waits in each, and which item comes next."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import Field

from approvals.candidates.visibility import find_undecided, find_waiting
from approvals.claims.removals import find_open_removal_requests
from approvals.desk.leases import find_others_leases, map_lease_holders
from approvals.ladder.spot_checks import find_open_spot_checks
from approvals.models import Candidate, Exhibit
from approvals.review.blind_reviews import find_open_second_reviews
from approvals.verdicts.outcomes import HELD, Outcome, Reason
from memory.access import Access, Right
from memory.core.inputs import Input, Key, Label
from memory.core.paging import Page, fetch_page
from memory.models import Scope
from memory.models.vocabulary import ClaimType
from memory.scopes.tree import filter_within

# Counting stops here, so that a long queue costs no more than a short one.
MOST_COUNTED = 99
NARROWING = ("type", "writer", "source", "reason", "q")


class Tab(models.TextChoices):
    QUEUE = "queue", _("Queue")
    CONFLICTS = "conflicts", _("Conflicts")
    PUBLICATIONS = "publications", _("Publications")
    REMOVALS = "removals", _("Removals")
    SPOT_CHECKS = "spot-checks", _("Spot checks")
    SECOND_REVIEWS = "second-reviews", _("Second reviews")
    PARKED = "parked", _("Parked")
    ARCHIVE = "archive", _("Archive")

    @property
    def explanation(self) -> StrOrPromise:
        return {
            Tab.CONFLICTS: _("Candidates that contradict a memory, and pairs that were left undecided."),
            Tab.PUBLICATIONS: _("Candidates that a whole organization, or everyone, would use."),
            Tab.SPOT_CHECKS: _("Memories that are already in use. Say whether each is right."),
            Tab.SECOND_REVIEWS: _("Candidates that a colleague has decided, to measure how often you agree."),
            Tab.PARKED: _("Candidates that wait for more evidence. You need not do anything."),
            Tab.ARCHIVE: _("What a check or a reviewer rejected. You can rescue a mistake."),
        }.get(self, "")

    @property
    def is_work(self) -> bool:
        """Its items wait for someone, so they are counted and leased."""
        return self not in (Tab.PARKED, Tab.ARCHIVE)

    @property
    def statement(self) -> str:
        """The way from one of its items to the candidate or claim that the item is about."""
        return "claim__" if self.is_about_claims else "decision__candidate__" if self == Tab.SECOND_REVIEWS else ""

    @property
    def is_about_claims(self) -> bool:
        return self in (Tab.REMOVALS, Tab.SPOT_CHECKS)


class QueuePosition(Input):
    """All that the URL says about where a reviewer is."""

    tab: Tab = Tab.QUEUE
    scope: Key | None = None
    type: ClaimType | None = None
    writer: Label | None = None
    source: Label | None = None
    reason: Reason | None = None
    q: Label | None = None
    group: Literal["source"] | None = None
    limit: int = Field(20, ge=1, le=100)
    cursor: str | None = None

    @property
    def is_filtered(self) -> bool:
        return any(getattr(self, name) for name in NARROWING)


@dataclass(frozen=True)
class QueuePage:
    """One page of a tab, and the first item on it that nobody else has open."""

    cursor: str | None
    page: Page[Any]
    holders: dict[UUID, str]
    item: Any | None


def find_tab_items(tab: Tab, access: Access, scope: str | None) -> QuerySet[Any]:
    return filter_within(_query_tab(tab, access), access, scope, "claim__scope" if tab.is_about_claims else "scope")


def _query_tab(tab: Tab, access: Access) -> QuerySet[Any]:
    readable = access.restrict(Candidate.objects.filter(forgotten_at=None), Right.INSPECT)
    match tab:
        case Tab.QUEUE:
            return find_waiting(access)
        case Tab.CONFLICTS:
            return find_waiting(access, [Outcome.CONFLICT]) | find_undecided(access)
        case Tab.PUBLICATIONS:
            wide = access.scopes(Right.DECIDE).filter(kind__in=[Scope.Kind.ORG, Scope.Kind.GLOBAL])
            return find_waiting(access).filter(scope__in=list(wide.values_list("pk", flat=True)))
        case Tab.REMOVALS:
            return find_open_removal_requests(access).filter(by_person=False)
        case Tab.SPOT_CHECKS:
            return find_open_spot_checks(access)
        case Tab.SECOND_REVIEWS:
            return find_open_second_reviews(access)
        case Tab.PARKED:
            return readable.filter(outcome__in=HELD)
        case Tab.ARCHIVE:
            return readable.filter(outcome=Outcome.REJECTED)


def count_waiting(access: Access, scope: str | None) -> dict[Tab, int]:
    """How many wait in each tab, up to one more than `MOST_COUNTED`."""
    waiting = {tab: find_tab_items(tab, access, scope).order_by().values("pk") for tab in Tab if tab.is_work}
    return {tab: items[: MOST_COUNTED + 1].count() for tab, items in waiting.items()}


def find_items(place: QueuePosition, access: Access) -> QuerySet[Any]:
    """The tab's items that match the filters, each with the `source` of its first piece of evidence."""
    to = place.tab.statement
    exhibits = Exhibit.objects.filter(candidate=OuterRef(f"{to}pk"))
    if place.tab.is_about_claims:
        exhibits = Exhibit.objects.filter(candidate__claim=OuterRef("claim")).exclude(candidate__outcome="duplicate")
    wanted = [Q(**{f"{to}text__icontains": word}) for word in (place.q or "").split()]
    if place.type:
        wanted.append(Q(**{f"{to}type": place.type}))
    if place.writer:
        wanted.append(Q(**{f"{to}writer__name": place.writer}))
    if place.reason and not to:
        wanted.append(Q(reason=place.reason))
    if place.source:
        from_it = Q(evidence__source_id=place.source) | Q(evidence__source_id__startswith=f"{place.source}#")
        wanted.append(Q(Exists(exhibits.filter(from_it))))
    items = find_tab_items(place.tab, access, place.scope).filter(*wanted).prefetch_related(f"{to}scope", f"{to}writer")
    return items.annotate(source=Subquery(exhibits.values("evidence__source_id")[:1])) if place.group else items


def find_next_item(place: QueuePosition, access: Access, after: UUID | None = None) -> QueuePage:
    """Goes on from the item just left, over as many pages as others hold, and then round to the start."""
    items = find_items(place, access)
    listed = _search_from(items, place, access, after)
    if listed.item is None and (after or place.cursor):
        return _search_from(items, place.model_copy(update={"cursor": None}), access, None)
    return listed


def _search_from(items: QuerySet[Any], place: QueuePosition, access: Access, after: UUID | None) -> QueuePage:
    left = items.model.objects.filter(pk=after).values_list("created_at", "pk").first() if after else None
    cursor, newest_first = place.cursor, place.tab == Tab.ARCHIVE
    while True:
        page = fetch_page(items, cursor, place.limit, newest_first=newest_first)
        holders = map_lease_holders([item.pk for item in page.items], access.account)
        ahead = _list_items_after(page, left, newest_first=newest_first)
        free = next((item for item in ahead if item.pk not in holders), None)
        if free or page.next is None:
            return QueuePage(cursor, page, holders, free)
        cursor, left = page.next, None


def _list_items_after(page: Page[Any], left: tuple[datetime, UUID] | None, *, newest_first: bool) -> list[Any]:
    if left is None:
        return page.items
    others = [item for item in page.items if item.pk != left[1]]
    ahead = [item for item in others if ((item.created_at, item.pk) > left) != newest_first]
    was_opened_by_a_link = not ahead and len(others) == len(page.items)
    return page.items if was_opened_by_a_link and page.next else ahead


def list_holders(place: QueuePosition, access: Access) -> list[str]:
    """Who else has the tab's items open: a name for each item."""
    leases = find_others_leases(access.account).filter(item_id__in=find_items(place, access).values("pk"))
    return list(leases.values_list("holder__name", flat=True))


def page_at(place: QueuePosition, access: Access) -> QueuePage:
    """The page as the URL names it, for a card that was asked for by its id."""
    page = fetch_page(find_items(place, access), place.cursor, place.limit, newest_first=place.tab == Tab.ARCHIVE)
    return QueuePage(place.cursor, page, map_lease_holders([item.pk for item in page.items], access.account), None)
