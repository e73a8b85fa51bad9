"""A lane at each level: one that earned automatic writing, one that lost it, and one that an admin pinned."""

from approvals.ladder.lanes import LevelChange, change_level
from approvals.ladder.levels import find_claim_lane
from approvals.ladder.spot_checks import answer_spot_check
from approvals.models import Action, Lane, SpotCheck
from harocue_site.demo.cast import MOBILE, SUPPORT, Cast
from memory.models import Claim
from memory.scopes.policy import change_policy

EARNS = [
    "Escalations go to the engineer on call, not to the team channel.",
    "Replies to customers are signed with a first name only.",
    "Tickets about lost parcels are tagged with the carrier's name.",
    "Complaints from the press are forwarded to the communications lead.",
    "Voucher codes given as an apology are valid for one year.",
    "Phone callbacks are booked in the customer's own time zone.",
    "Chat transcripts are attached to the ticket before it is closed.",
    "Requests to delete an account are confirmed in writing.",
]
LOSES = [
    "Release builds are signed on the build server, not on laptops.",
    "Store screenshots are taken with the sample account.",
    "Deep links open the product page inside the app.",
    "Push notifications are held back during the night.",
    "The app supports the last three major versions of iOS.",
    "Crash reports are grouped by app version.",
]


def tell(cast: Cast) -> None:
    admin, reviewer = cast["demo-admin"], cast["demo-reviewer"]
    for name in ("helpdesk-agent", "release-bot", "survey-bot"):
        cast.add_agent(name)
    # A short ladder for as long as the story lasts, so that it needs few proposals.
    for scope in (SUPPORT, MOBILE):
        change_policy(scope, {"promote_after": 3, "spot_check_rate": 1}, actor=admin)

    for check in _climb_ladder(cast, "helpdesk-agent", SUPPORT, EARNS)[:-2]:
        answer_spot_check(check.pk, SpotCheck.Verdict.RIGHT, actor=reviewer)
    for check in _climb_ladder(cast, "release-bot", MOBILE, LOSES)[-2:-1]:
        answer_spot_check(check.pk, SpotCheck.Verdict.WRONG, actor=reviewer, note="That was dropped in the spring.")

    first = cast.admit("survey-bot", SUPPORT, "Satisfaction surveys are sent two days after a ticket is solved.")
    if first and (lane := find_claim_lane(first)):
        pin = LevelChange(level=Lane.Level.PINNED, reason="It runs on a new model. Review everything for a month.")
        change_level(lane.pk, pin, actor=admin)

    for scope in (SUPPORT, MOBILE):
        change_policy(scope, {"promote_after": None, "spot_check_rate": None}, actor=admin)


def _climb_ladder(cast: Cast, writer: str, scope: str, texts: list[str]) -> list[SpotCheck]:
    """Approves whatever needs a reviewer, and gives the spot checks on the rest."""
    for text in texts:
        cast.decide(cast.propose(writer, scope, text, pipeline="notes-v2"), Action.APPROVE)
    written = Claim.objects.filter(writer=cast[writer])
    return list(SpotCheck.objects.open().filter(claim__in=written).order_by("created_at"))
