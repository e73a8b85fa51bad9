"""Spot checks and second reviews, on the same card."""

import pytest

from approvals.models import Candidate, SecondReview
from tests.approvals.desk.acts import HTMX, NINETY, THIRTY, look, offered, queue_up, shown, standing, undo
from tests.cast import ANA, APP, ORG, RULES, WEB


def answer_check(member, check_id, verdict):
    return member.pages.post(f"/review/spot-checks/{check_id}/answer", {"verdict": verdict}, headers=HTMX)


@pytest.fixture
def automatic(team):
    team.policy(ORG, promote_after=1, spot_check_rate=1, max_flawed_rate=1)
    team.admit(WEB, RULES[5])
    return [each["claim_id"] for each in queue_up(team, 2)]


def test_a_flawed_spot_check_leads_to_the_claim_and_a_wrong_one_demotes(team, automatic):
    response = look(team.reviewer, "/review?tab=spot-checks&group=source&type=decision&q=e")
    assert (offered(response), response.context["card"].text) == (["right", "flawed", "wrong"], RULES[0])
    response = answer_check(team.reviewer, shown(response), "flawed")
    assert f'href="/memory/{automatic[0]}"' in response.text
    assert shown(answer_check(team.reviewer, shown(response), "wrong")) is None
    assert (team.reviewer.claim(automatic[1])["status"], standing()) == ("retracted", ("review", 0))


def test_a_spot_check_that_someone_else_answered_says_who(team, automatic, colleague):
    check_id = shown(look(team.reviewer, "/review?tab=spot-checks"))
    answer_check(colleague, check_id, "right")
    for response in (
        answer_check(team.reviewer, check_id, "wrong"),
        look(team.reviewer, f"/review/spot-checks/{check_id}"),
    ):
        assert "noor has answered this already" in response.text


def test_a_second_review_is_blind(team, colleague):
    team.policy(ORG, second_review_rate=1)
    colleague.decide(team.agent.propose(ORG, RULES[0]), "narrow", scope=APP, text="Invoices carry a nickname.")
    response = look(team.reviewer, "/review?tab=second-reviews")
    desk = response.text + str(team.reviewer.get("/second-reviews"))
    assert (RULES[0] in desk, "narrow" in offered(response)) == (True, True)
    assert [giveaway for giveaway in ("noor", "nickname", APP, "Approved") if giveaway in desk] == []
    assert colleague.all("/second-reviews") == []


def test_a_second_review_of_a_ruling_hides_what_became_of_the_old_claim(team, colleague):
    team.admit(WEB, THIRTY)
    team.policy(ORG, second_review_rate=1)
    colleague.decide(team.agent.propose(WEB, NINETY), "correct")
    desk = look(team.reviewer, "/review?tab=second-reviews").text
    assert ("<del>30</del>" in desk, "Not served" in desk) == (True, False)


@pytest.mark.parametrize(("action", "agreed"), [("approve", True), ("reject", False)])
def test_a_second_review_is_measured_and_changes_nothing(team, colleague, action, agreed):
    team.policy(ORG, second_review_rate=1)
    team.admit(WEB, RULES[0])
    (review,) = colleague.all("/second-reviews")
    path = f"/second-reviews/{review['id']}/answer"
    assert team.reviewer.status("POST", path, {"action": action}) == 403
    assert colleague.status("POST", path, {"action": "supersede"}) == 422
    assert colleague.post(path, {"action": action}) == {"agreed": agreed, "first_action": "approve"}
    assert colleague.status("POST", path, {"action": action}) == 409
    assert (SecondReview.objects.get().agreed, Candidate.objects.get().outcome) == (agreed, "written")
    assert standing() == ("review", 1)


def test_no_second_review_waits_for_a_lone_reviewer_an_owner_or_an_undone_decision(team):
    team.policy(ORG, second_review_rate=1)
    team.admit(WEB, RULES[0])
    team.owner.decide(team.agent.propose(ANA, RULES[1]), "approve")
    assert not SecondReview.objects.exists()
    team.add("noor", reviewer=[ORG])
    decided = team.reviewer.decide(team.agent.propose(WEB, RULES[2]), "approve")
    assert SecondReview.objects.count() == 1
    undo(team.reviewer, decided)
    assert not SecondReview.objects.exists()
