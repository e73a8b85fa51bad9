"""Rescuing a rejection, settling what was left undecided, and reviewing one's own import."""

import pytest

from approvals.models import Lane
from audit.ledger.verifying import find_first_fault
from memory.models import Claim, Event
from tests.approvals.desk.acts import NINETY, THIRTY, undo
from tests.approvals.imports.files import listed, send
from tests.cast import RULES, WEB


def served():
    return {claim.text for claim in Claim.objects.served()}


def test_a_typed_reason_is_for_reviewers_and_the_rescue_can_be_undone(team, colleague):
    rejected = team.reviewer.decide(team.agent.propose(WEB, RULES[0]), "reject", reason="Only in the EU.")
    path = f"/candidates/{rejected['id']}"
    assert (colleague.get(path)["decision"]["reason"], team.agent.get(path)["decision"]) == ("Only in the EU.", None)
    assert colleague.try_to_decide(rejected, "rescue", reason="").status_code == 422
    rescued = colleague.decide(rejected, "rescue")
    assert (served(), team.reviewer.all("/decisions")) == ({RULES[0]}, [])
    assert undo(colleague, rescued) == rejected | {"version": 4}


@pytest.mark.parametrize(
    ("action", "left"),
    [("supersede", {NINETY}), ("correct", {NINETY}), ("coexist", {THIRTY, NINETY}), ("reject", {THIRTY})],
)
def test_an_undecided_pair_is_settled_by_a_second_decision_which_can_be_undone(team, colleague, action, left):
    team.admit(WEB, THIRTY)
    undecided = team.reviewer.decide(team.agent.propose(WEB, NINETY), "undecided")
    assert [each["id"] for each in colleague.all("/open-conflicts")] == [undecided["id"]]
    settled = colleague.decide(undecided, action)
    assert (served(), colleague.all("/open-conflicts")) == (left, [])
    reopened = undo(colleague, settled)
    assert (served(), len(colleague.all("/open-conflicts"))) == (set(), 1)
    assert (undo(team.reviewer, reopened)["outcome"], served()) == ("conflict", {THIRTY})
    assert find_first_fault() is None


def test_only_a_projects_only_reviewer_decides_their_own_import_and_earns_nothing_by_it(team):
    solo = team.add("solo", proposer=[WEB], reviewer=[WEB])
    send(solo, listed(*RULES[:2]))
    first, second = solo.all("/candidates", outcome="queued")
    assert solo.try_to_decide(solo.propose(WEB, RULES[2]), "approve").status_code == 403
    assert solo.decide(first, "approve")["decision"]["self_reviewed"]
    assert Event.objects.get(action="candidate.decided").details["self_reviewed"]
    assert {lane.streak for lane in Lane.objects.all()} == {0}
    assert team.reviewer
    assert solo.try_to_decide(second, "approve").status_code == 403
