"""Two contradicting claims are never both served without a ruling, whatever way the candidate took to its card."""

import pytest

from memory.models import Claim
from tests.approvals.desk.acts import NINETY, SIXTY, THIRTY, undo
from tests.cast import WEB


def served():
    return {claim.text for claim in Claim.objects.served()}


def refused(team, candidate, action):
    """The candidate as the refusal leaves it."""
    assert team.reviewer.try_to_decide(candidate, action).status_code == 409
    return team.reviewer.get(f"/candidates/{candidate['id']}")


@pytest.mark.parametrize("held_by", ["gate", "reviewer"])
@pytest.mark.parametrize("rival_came", ["before", "after"])
def test_a_rescue_that_meets_a_contradiction_takes_a_ruling(team, held_by, rival_came):
    def hold():
        if held_by == "reviewer":
            return team.reviewer.decide(team.agent.propose(WEB, NINETY), "hypothesis")
        return team.agent.propose(WEB, NINETY, grade="inferential")

    if rival_came == "before":
        rival, held = team.admit(WEB, THIRTY), hold()
    else:
        held, rival = hold(), team.admit(WEB, THIRTY)
    waiting = refused(team, held, "rescue")
    assert (waiting["outcome"], waiting["conflicts_with"], served()) == ("conflict", [rival], {THIRTY})
    team.reviewer.decide(waiting, "supersede")
    assert served() == {NINETY}
    assert team.reviewer.all("/claims", status="hypothesis") == []


def test_a_rival_that_an_undo_brings_back_is_compared_again(team):
    rival = team.admit(WEB, THIRTY)
    sixty, ninety = (team.agent.propose(WEB, text) for text in (SIXTY, NINETY))
    ruled = team.reviewer.decide(ninety, "supersede")
    sixty = refused(team, sixty, "supersede")
    undo(team.reviewer, ruled)
    sixty = refused(team, sixty, "supersede")
    assert (sixty["outcome"], sixty["conflicts_with"]) == ("conflict", [rival])


def test_undoing_a_hypothesis_that_has_met_a_rival_opens_no_way_round_the_ruling(team):
    kept = team.reviewer.decide(team.agent.propose(WEB, NINETY), "hypothesis")
    team.admit(WEB, THIRTY)
    back = undo(team.reviewer, refused(team, kept, "rescue"))
    assert refused(team, back, "approve")["outcome"] == "conflict"
