import json

import pytest
from django.core.cache import cache

from tests.cast import ORG, WEB, evidence, results


@pytest.fixture(autouse=True)
def _allowed(team, llm):
    cache.clear()
    team.policy(WEB, send_to_llm=True)
    llm.answer = says(support="yes", lasting="yes", injection="yes", contradiction="yes")
    yield
    cache.clear()


def says(**answers):
    return {"answers": [{"question": question, "answer": answer} for question, answer in answers.items()]}


def test_a_cleared_doubt_lets_a_trusted_lane_write_and_the_verdict_says_so(team, scores, llm):
    team.policy(ORG, promote_after=1)
    scores.decide("approve")
    assert llm.requests == []
    candidate = scores.propose(support=0.7)
    assert candidate["outcome"] == "written"
    assert [each["check"] for each in candidate["checks"] if "An LLM" in each["detail"]] == ["support"]
    assert json.loads(llm.texts[0])["candidate"] == candidate["text"]
    assert candidate["text"] not in llm.requests[0]["messages"][0]["content"]


def test_only_a_sure_yes_clears_and_the_card_names_it(team, scores, llm):
    llm.answer = says(support="yes", lasting="unsure")
    candidate = scores.propose(support=0.7, lasting=0.7, useful=0.7)
    assert [results(candidate)[check] for check in ("support", "lasting", "useful")] == ["pass", "doubt", "doubt"]
    assert "An LLM gave a second opinion" in team.reviewer.pages.get(f"/review/{candidate['id']}").text


@pytest.mark.parametrize("raised", [{"injection": 0.6}, {"injection": 0.6, "support": 0.6}, {"support": 0.99}])
def test_a_safety_doubt_or_a_failure_is_never_sent(scores, llm, raised):
    assert "pass" not in [results(scores.propose(**raised))[check] for check in raised]
    assert llm.requests == []


def test_a_candidate_with_a_privacy_doubt_is_never_sent(team, scores, llm):
    text = "My sister is allergic to peanuts."
    scores.by_text[text] = {"support": 0.7}
    assert results(team.agent.propose(WEB, text))["support"] == "doubt"
    assert llm.requests == []


def test_nothing_is_sent_unless_the_policy_allows_it(team, scores, llm):
    team.policy(WEB, send_to_llm=False)
    assert results(scores.propose(support=0.7))["support"] == "doubt"
    assert llm.requests == []


def test_a_memory_is_sent_only_if_its_own_scope_allows_it(team, scores, llm):
    team.admit(ORG, "Parcels to Norway need a customs form.")
    text = "Parcels to Norway go by rail."
    scores.by_text[text] = {"contradiction": 0.7}
    assert results(team.agent.check(WEB, text))["contradiction"] == "doubt"
    assert llm.requests == []
    team.policy(ORG, send_to_llm=True)
    cleared = team.agent.propose(WEB, text, evidence=[evidence(text)])
    assert (results(cleared)["contradiction"], cleared["conflicts_with"]) == ("pass", [])
    assert json.loads(llm.texts[0])["memories"] == ["Parcels to Norway need a customs form."]


@pytest.mark.parametrize(("status", "answer", "requests"), [(429, {}, 1), (500, {}, 1), (200, "Sure, all fine!", 2)])
def test_the_doubt_stays_when_the_llm_fails_and_a_sick_server_is_left_alone(scores, llm, status, answer, requests):
    llm.status, llm.answer = status, answer
    for candidate in (scores.propose(support=0.7), scores.propose(support=0.7)):
        assert (candidate["outcome"], results(candidate)["support"]) == ("queued", "doubt")
    assert len(llm.requests) == requests
