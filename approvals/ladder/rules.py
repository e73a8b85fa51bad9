"""The ladder's rules, as functions of plain values. The live ladder and the replay both go by these."""

from collections.abc import Sequence

from approvals.models import Candidate, Lane, SpotCheck
from memory.models.vocabulary import Grade
from memory.scopes.policy import Policy

NEVER_AUTOMATIC = (Candidate.Entrance.IMPORT, Candidate.Entrance.PUBLICATION)
FLAWED_WINDOW = 100


def may_skip_review(lane: Lane, policy: Policy, *, entrance: str, is_doubted: bool) -> bool:
    """Whether the lane writes such a candidate automatically, unless it is paused."""
    is_eligible = not is_doubted and entrance not in NEVER_AUTOMATIC and lane.grade != Grade.INFERENTIAL
    return is_eligible and lane.is_allowlisted and policy.automatic_writes


def is_promoted_by(streak: int, lane: Lane, policy: Policy) -> bool:
    """Whether a clean approval that makes this streak promotes the lane."""
    return lane.may_rise and streak >= policy.promote_after


def is_spot_checked(draw: float, policy: Policy) -> bool:
    """`draw` is uniform between 0 and 1."""
    return draw < policy.spot_check_rate


def is_too_flawed(verdicts: Sequence[str], policy: Policy) -> bool:
    """`verdicts` are the lane's spot checks since its promotion, oldest first."""
    latest = verdicts[-FLAWED_WINDOW:]
    return bool(latest) and latest.count(SpotCheck.Verdict.FLAWED) / len(latest) > policy.max_flawed_rate
