"""The review desk: the queue beside one card. The same URL serves the page and its htmx fragment."""

from collections import Counter
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import push_url, replace_url

from approvals.candidates.visibility import find_undecidable, find_visible_candidates
from approvals.desk import keys, queue
from approvals.desk.cards import (
    Card,
    build_candidate_card,
    build_removal_card,
    build_second_review_card,
    build_spot_check_card,
)
from approvals.desk.leases import take_lease
from approvals.desk.lines import get_card_url, group_lines
from approvals.desk.news import News
from approvals.desk.queue import QueuePage, QueuePosition, Tab
from approvals.models import Candidate
from approvals.review.blind_reviews import get_second_review
from approvals.review.undo import find_recent_decisions
from approvals.verdicts.outcomes import Reason
from memory.access import Access, Right
from memory.core.errors import StaleError
from memory.core.inputs import Input
from memory.models.vocabulary import ClaimType
from memory.views.base import PageRequest, page, read_form

MOST_RECENT = 30


class Skip(Input):
    after: UUID | None = None


@page("GET")
def review(request: PageRequest) -> HttpResponse:
    request.access.require_anywhere(Right.INSPECT, Right.MANAGE)
    return show_next(request, read_form(QueuePosition, request.GET), read_form(Skip, request.GET).after)


@page("GET")
def open_card(request: PageRequest, candidate_id: UUID) -> HttpResponse:
    place = read_form(QueuePosition, request.GET)
    return show_card(
        request, place.model_copy(update={"tab": Tab.QUEUE}) if place.tab.statement else place, candidate_id
    )


@page("GET")
def show_removal(request: PageRequest, request_id: UUID) -> HttpResponse:
    return show_card(request, read_form(QueuePosition, request.GET, tab=Tab.REMOVALS), request_id)


@page("GET")
def show_spot_check(request: PageRequest, spot_check_id: UUID) -> HttpResponse:
    return show_card(request, read_form(QueuePosition, request.GET, tab=Tab.SPOT_CHECKS), spot_check_id)


@page("GET")
def show_second_review(request: PageRequest, review_id: UUID) -> HttpResponse:
    return show_card(request, read_form(QueuePosition, request.GET, tab=Tab.SECOND_REVIEWS), review_id)


@page("GET")
def show_tabs(request: PageRequest) -> HttpResponse:
    request.access.require_anywhere(Right.INSPECT, Right.MANAGE)
    return render(request, "desk/tabs.html", _build_tabs_context(request.access, read_form(QueuePosition, request.GET)))


def show_next(
    request: PageRequest, place: QueuePosition, after: UUID | None, news: Sequence[News] = ()
) -> HttpResponse:
    """Two reviewers can be handed the same item at once. The one who loses its lease moves on."""
    while True:
        listed = queue.find_next_item(place, request.access, after)
        leased = listed.item if place.tab.is_work else None
        if leased is None or take_lease(leased.pk, request.user).holder_id == request.user.pk:
            break
    place = place.model_copy(update={"cursor": listed.cursor})
    shown = listed.item and _build_card(request.access, place.tab, listed.item.pk)
    return _render_desk(request, place, listed, shown, news)


def show_card(request: PageRequest, place: QueuePosition, item_id: UUID, news: Sequence[News] = ()) -> HttpResponse:
    try:
        shown = _build_card(request.access, place.tab, item_id)
    except StaleError as gone:
        return show_next(request, place, item_id, [News(str(gone))])
    if shown.choices and (lease := take_lease(item_id, request.user)).holder_id != request.user.pk:
        news = news or [News(_("%(holder)s has this card open. The first decision counts.") % {"holder": lease.holder})]
    return _render_desk(request, place, queue.page_at(place, request.access), shown, news)


def encode_position(place: QueuePosition, **changes: Any) -> str:
    fields = place.model_copy(update=changes).model_dump(exclude_defaults=True, mode="json")
    return f"?{urlencode(fields)}" if fields else ""


def _build_card(access: Access, tab: Tab, item_id: UUID) -> Card:
    if tab == Tab.SECOND_REVIEWS:
        return build_second_review_card(get_second_review(access, item_id), access)
    if tab == Tab.REMOVALS:
        return build_removal_card(item_id, access)
    if tab == Tab.SPOT_CHECKS:
        return build_spot_check_card(item_id, access)
    return build_candidate_card(
        access.get(Candidate.objects.select_related("writer", "lane"), item_id, Right.INSPECT), access
    )


def _build_tabs_context(access: Access, place: QueuePosition) -> dict[str, Any]:
    counts = queue.count_waiting(access, place.scope)
    shown = [tab for tab in Tab if tab != Tab.REMOVALS or counts.get(tab) or tab == place.tab]
    return {
        "place": place,
        "query": encode_position(place),
        "most_counted": queue.MOST_COUNTED,
        "tabs": [(tab, encode_position(place, tab=tab, cursor=None, reason=None), counts.get(tab)) for tab in shown],
    }


def _render_desk(
    request: PageRequest, place: QueuePosition, listed: QueuePage, shown: Card | None, news: Sequence[News]
) -> HttpResponse:
    access = request.access
    context = _build_tabs_context(access, place) | {
        "card": shown,
        "news": news,
        "card_page": get_card_url(place.tab),
        "groups": [
            (source, encode_position(place, source=source, cursor=None), lines)
            for source, lines in group_lines(listed, place).items()
        ],
        "next_page": listed.page.next and encode_position(place, cursor=listed.page.next),
        "first_page": encode_position(place, cursor=None),
        "unfiltered": encode_position(place, cursor=None, **dict.fromkeys(queue.NARROWING)),
        "regrouped": encode_position(place, group=None if place.group else "source"),
        "may_decide": access.may_anywhere(Right.DECIDE),
        "recent": list(find_recent_decisions(access).order_by("-created_at")[:MOST_RECENT]),
        "undecidable": find_undecidable(access) if access.may_anywhere(Right.MANAGE) else [],
        "types": ClaimType.choices,
        "all_reasons": Reason.choices,
        "reasons": keys.REASONS,
        "help": [
            (_("A candidate"), keys.ACTIONS),
            (_("A spot check"), keys.VERDICTS),
            (_("A removal request"), keys.REMOVAL_ANSWERS),
        ],
    }
    if shown is None:
        context |= _empty_state(request, place)
    if not request.htmx:
        return render(request, "desk/page.html", context)
    url = reverse(get_card_url(place.tab), args=[shown.id]) if shown else reverse("review")
    remember = push_url if request.method == "GET" and request.htmx.trigger != "waiting" else replace_url
    return remember(render(request, "desk/desk.html", context), url + encode_position(place))


def _empty_state(request: PageRequest, place: QueuePosition) -> dict[str, Any]:
    """What tells the kinds of empty apart."""
    return {
        "held": Counter(queue.list_holders(place, request.access)).most_common(),
        "is_connected": find_visible_candidates(request.access).exists(),
        "address": request.build_absolute_uri("/api/v1/candidates"),
        "example_scope": request.access.scopes().filter(kind="project").order_by("key").first(),
    }
