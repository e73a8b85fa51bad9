"""What was found wrong stays out: its copies go with it, and its words come back only past a person."""

import pytest

from audit.ledger.verifying import find_first_fault
from memory.models import Claim
from tests.approvals.desk.acts import NINETY, THIRTY, undo
from tests.cast import ANA, APP, ORG, RULES, WEB, results


def change(member, claim_id, how, **body):
    return member.post(f"/claims/{claim_id}/{how}", body)


def publish(team, colleague, claim_id):
    return colleague.decide(change(team.reviewer, claim_id, "publish", scope=ORG), "approve")["claim_id"]


def find_wrong(member, claim_id):
    change(member, claim_id, "retract", reason="Untrue.", wrong=True)


@pytest.mark.parametrize("by", ["retraction", "spot check", "incident"])
def test_every_copy_goes_with_a_claim_that_is_found_wrong(team, colleague, climb, by):
    climb.allowlist(spot_check_rate=1)
    first = team.agent.propose(WEB, THIRTY)["claim_id"]
    reworded = change(team.reviewer, first, "reword", text="Audit logs stay 30 days.")["claim_id"]
    narrowed = change(team.reviewer, publish(team, colleague, reworded), "narrow", scope=APP)["claim_id"]
    assert team.agent.recall(APP, THIRTY) == [narrowed]
    if by == "retraction":
        find_wrong(team.add("lou", reviewer=[WEB]), first)
    elif by == "spot check":
        climb.answer(first, "wrong")
    else:
        incident = team.auditor.post("/incidents", {"claim_id": first, "reason": "Odd."})
        team.auditor.post(f"/incidents/{incident['id']}/settle", {"finding": "honest_error"})
    assert {claim.status for claim in Claim.objects.with_status().filter(text__startswith="Audit")} == {"retracted"}
    assert find_first_fault() is None


def test_a_withdrawal_that_is_no_fault_leaves_the_copies(team, colleague):
    first = team.admit(WEB, THIRTY)
    copy = publish(team, colleague, first)
    change(team.reviewer, first, "retract", reason="Tidying.")
    assert team.agent.recall(APP, THIRTY) == [copy]


def test_a_correction_is_no_copy_and_its_undo_brings_the_copies_back(team, colleague):
    first = team.admit(WEB, THIRTY)
    copy = publish(team, colleague, first)
    ruled = team.reviewer.decide(team.agent.propose(ORG, NINETY), "correct")
    assert [team.reviewer.claim(each)["status"] for each in (first, copy)] == ["retracted"] * 2
    assert team.agent.recall(WEB, THIRTY) == [ruled["claim_id"]]
    undo(team.reviewer, ruled)
    assert (team.agent.recall(WEB, THIRTY), team.reviewer.claim(first)["status"]) == ([copy], "superseded")


def test_what_its_owner_confirmed_is_only_theirs_to_take_back(team):
    ana, first = team.owner, team.admit(ANA, THIRTY)
    confirmed = change(ana, first, "confirm")["claim_id"]
    find_wrong(team.reviewer, first)
    assert ana.recall(ANA, THIRTY) == [confirmed]


@pytest.mark.parametrize("again", [THIRTY, THIRTY.upper(), f"Really, {THIRTY}", f"{RULES[3]} {THIRTY}"])
def test_a_trusted_lane_cannot_write_it_again(team, climb, again):
    climb.allowlist()
    find_wrong(team.reviewer, team.admit(WEB, THIRTY, by=team.proposer))
    candidate = team.agent.propose(WEB, again)
    assert (candidate["outcome"], results(candidate)["duplicate"]) == ("queued", "doubt")
    assert team.reviewer.decide(candidate, "approve")["outcome"] == "written"


def test_nor_in_a_project_that_had_its_published_copy(team, colleague, climb):
    climb.allowlist(APP)
    first = team.admit(WEB, THIRTY, by=team.proposer)
    publish(team, colleague, first)
    find_wrong(team.reviewer, first)
    assert team.agent.propose(APP, THIRTY)["outcome"] == "queued"


def test_nor_what_was_purged_in_other_words(team, climb):
    climb.allowlist()
    claim_id = team.admit(WEB, THIRTY, by=team.proposer)
    incident = team.auditor.post("/incidents", {"claim_id": claim_id, "reason": "Odd."})
    team.auditor.post(f"/incidents/{incident['id']}/settle", {"finding": "honest_error"})
    assert team.agent.propose(WEB, f"Really, {THIRTY}")["outcome"] == "queued"


def test_what_was_found_wrong_in_another_project_is_not_held_against_it(team, climb):
    climb.allowlist(APP)
    find_wrong(team.reviewer, team.admit(WEB, THIRTY, by=team.proposer))
    assert team.agent.propose(APP, THIRTY)["outcome"] == "written"


def test_a_card_that_was_waiting_when_its_words_were_found_wrong_comes_back_with_the_warning(team):
    claim_id = team.admit(WEB, THIRTY)
    waiting = team.agent.propose(ORG, THIRTY)
    find_wrong(team.reviewer, claim_id)
    assert "found to be wrong" in team.reviewer.try_to_decide(waiting, "approve").json()["detail"]
    assert team.reviewer.decide(team.reviewer.get(f"/candidates/{waiting['id']}"), "approve")["outcome"] == "written"
