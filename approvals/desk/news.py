"""What the desk tells a reviewer above the card, about what they have just done."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from approvals.ladder import levels
from approvals.models import Lane
from memory.access import Access
from memory.scopes.policy import get_policy


@dataclass(frozen=True)
class News:
    words: str
    tone: str = "warn"
    claim_id: UUID | None = None  # a claim to go and mend


def list_lane_news(access: Access, since: datetime, credited_lane_id: UUID | None = None) -> list[News]:
    """A line for each lane that this account's request moved. A promotion has no actor, so its lane is named."""
    is_theirs = Q(actor=access.account) | Q(actor=None, subject_id=credited_lane_id)
    moved = levels.find_level_changes().filter(is_theirs, created_at__gte=since).values("subject_id")
    return [_describe_level(lane) for lane in Lane.objects.filter(pk__in=moved).select_related("writer", "area")]


def name_lane(lane: Lane) -> dict[str, object]:
    """The values for a sentence about a lane."""
    kinds = {
        "fact": _("facts"),
        "preference": _("preferences"),
        "decision": _("decisions"),
        "commitment": _("commitments"),
    }
    policy = get_policy(lane.area)
    return {
        "writer": lane.writer.name,
        "kind": kinds[lane.type],
        "area": lane.area.label,
        "streak": lane.streak,
        "needed": policy.promote_after,
        "rate": f"{policy.spot_check_rate:.0%}",
    }


def _describe_level(lane: Lane) -> News:
    if lane.is_allowlisted:
        words = _(
            "%(writer)s is now allowlisted for %(kind)s in %(area)s: those that no check doubts skip review, "
            "and %(rate)s of them come back as spot checks."
        )
        return News(words % name_lane(lane), "good")
    words = _(
        "%(writer)s needs review again for %(kind)s in %(area)s. "
        "Its latest unreviewed memories, if any, now wait under Spot checks."
    )
    return News(words % name_lane(lane))
