"""A project that supersedes its org's rule makes an exception, and the rule holds for everyone else."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.approvals.desk.acts import NINETY, SIXTY, THIRTY, undo
from tests.cast import APP, ORG, WEB

TEN = "Audit logs are kept for 10 days."


def served(team):
    recalls = (team.agent.post("/recall", {"scope": scope, "query": "audit logs"}) for scope in (WEB, APP))
    return tuple([memory["text"] for memory in recall["memories"]] for recall in recalls)


@pytest.fixture
def rule(team):
    return team.admit(ORG, THIRTY)


@pytest.fixture
def exception(team, rule):
    return team.reviewer.decide(team.agent.propose(WEB, NINETY), "supersede")


def test_a_projects_reviewer_makes_an_exception_and_cannot_retire_the_rule(team, rule):
    local, candidate = team.add("lou", reviewer=[WEB]), team.agent.propose(WEB, NINETY)
    assert [local.try_to_decide(candidate, action).status_code for action in ("correct", "undecided")] == [403, 403]
    local.decide(candidate, "supersede")
    assert served(team) == ([NINETY], [THIRTY])
    assert team.reviewer.claim(rule)["status"] == "current"
    assert [each["text"] for each in team.agent.post("/briefings", {"scope": WEB})["memories"]] == [NINETY]
    assert THIRTY not in b"".join(team.agent.call("GET", "/exports", scope=WEB, format="markdown")).decode()


def test_only_a_designer_makes_an_exception_to_a_preset(team):
    team.reviewer.decide(team.designer.propose(ORG, THIRTY, evidence=[]), "approve")
    assert team.reviewer.try_to_decide(team.agent.propose(WEB, NINETY), "supersede").status_code == 403


@pytest.mark.parametrize("how", ["undo", "retract"])
def test_the_rule_returns_when_the_exception_goes(team, exception, how):
    if how == "undo":
        undo(team.reviewer, exception)
    else:
        team.reviewer.post(f"/claims/{exception['claim_id']}/retract", {"reason": "Over."})
    assert served(team) == ([THIRTY], [THIRTY])


def test_an_exception_holds_for_its_valid_time_alone(team, rule, time_machine):
    start, end = ((timezone.now() + timedelta(days=days)).isoformat() for days in (1, 3))
    team.reviewer.decide(team.agent.propose(WEB, NINETY, valid_from=start, valid_until=end), "supersede")
    seen = []
    for _day in range(3):
        seen += served(team)[0]
        time_machine.move_to(timezone.now() + timedelta(days=2))
    assert seen == [THIRTY, NINETY, THIRTY]


def test_later_versions_of_either_keep_the_exception(team, rule, exception):
    team.reviewer.post(f"/claims/{rule}/lower", {"confidence": 0.6})
    assert served(team) == ([NINETY], [THIRTY])
    again = team.agent.propose(WEB, SIXTY)
    assert again["conflicts_with"] == [exception["claim_id"]]
    team.reviewer.decide(again, "correct")
    assert served(team) == ([SIXTY], [THIRTY])
    team.reviewer.decide(team.agent.propose(ORG, TEN), "supersede")
    assert served(team) == ([SIXTY], [TEN])


def test_the_overridden_rule_is_no_duplicate_there_and_cannot_be_narrowed_to_it(team, rule, exception):
    assert team.agent.check(WEB, THIRTY)["outcome"] == "conflict"
    assert team.reviewer.status("POST", f"/claims/{rule}/narrow", {"scope": WEB}) == 409
