"""The list beside the card: one line for each item, by age or by source."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from approvals.desk.queue import QueuePage, QueuePosition, Tab
from approvals.models import Candidate, RemovalRequest, SecondReview, SpotCheck
from memory.models import Scope
from memory.models.claims import Statement

CARD_PAGES = {
    Tab.REMOVALS: "removal-card",
    Tab.SPOT_CHECKS: "spot-check-card",
    Tab.SECOND_REVIEWS: "second-review-card",
}


@dataclass(frozen=True)
class QueueLine:
    id: UUID
    statement: Statement
    scope: Scope
    since: datetime
    holder: str | None
    candidate: Candidate | None  # None where its outcome is not the point, or would give a blind review away


def get_card_url(tab: Tab) -> str:
    return CARD_PAGES.get(tab, "card")


def group_lines(listed: QueuePage, place: QueuePosition) -> dict[str, list[QueueLine]]:
    """By what a source id says before its `#`, so that the turns of one chat stand together. Or all in one group."""
    groups: dict[str, list[QueueLine]] = {}
    for item in listed.page.items:
        source = (item.source or "").partition("#")[0] if place.group else ""
        groups.setdefault(source, []).append(_build_line(item, listed.holders.get(item.pk)))
    return groups


def _build_line(item: Candidate | RemovalRequest | SpotCheck | SecondReview, holder: str | None) -> QueueLine:
    match item:
        case RemovalRequest() | SpotCheck():
            return QueueLine(item.pk, item.claim, item.claim.scope, item.created_at, holder, None)
        case SecondReview():
            return QueueLine(item.pk, item.decision.candidate, item.scope, item.created_at, holder, None)
    return QueueLine(item.pk, item, item.scope, item.created_at, holder, item)
