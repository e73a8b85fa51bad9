import pytest

from tests.audit.erasure.traces import traces_of
from tests.cast import ANA, BO, ORG, USERS, WEB, results

HEALTH, PHONE = "I have asthma.", "My mobile is +44 7700 900123."


@pytest.mark.parametrize(
    ("policy", "text", "result"),
    [
        ({}, HEALTH, "doubt"),
        ({}, PHONE, "pass"),
        ({"special_data": "allow"}, HEALTH, "pass"),
        ({"contact_data": "review"}, PHONE, "doubt"),
        ({"contact_data": "refuse"}, PHONE, "fail"),
        ({"contact_data": "refuse"}, f"{HEALTH} {PHONE}", "fail"),
    ],
)
def test_the_policy_decides_in_a_personal_scope(team, policy, text, result):
    team.policy(USERS, **policy)
    assert results(team.agent.check(BO, text))["sensitive"] == result


def test_an_owners_words_skip_review_and_not_a_refusal(team):
    assert team.owner.propose(ANA, HEALTH, evidence=[])["outcome"] == "written"
    team.policy(USERS, contact_data="refuse")
    assert team.owner.propose(ANA, PHONE, evidence=[])["reason"] == "sensitive"


def test_what_the_policy_refuses_is_never_stored(team):
    team.policy(ORG, special_data="refuse")
    for scope in (BO, WEB):
        refused = team.agent.propose(scope, "I have spleenwort asthma.")
        assert (refused["outcome"], refused["gate"], refused["reason"]) == ("rejected", "screen", "sensitive")
    assert traces_of("spleenwort") == []


@pytest.mark.parametrize(
    "fields",
    [
        {"text": "Ana Silva is allergic to peanuts.", "subject": "ana"},
        {"text": "Allergic to peanuts.", "subject": "ana"},
        {"text": "Lunch is ordered without nuts.", "mechanism": "Ana has a nut allergy."},
        {"text": "Lunch is ordered by ten.", "metadata": {"contact": "ana.silva@example.com"}},
    ],
)
def test_a_shared_scope_doubts_a_persons_data_whatever_the_policy_allows(team, fields):
    team.policy(ORG, special_data="allow")
    assert results(team.agent.check(WEB, type="fact", **fields))["sensitive"] == "doubt"


@pytest.mark.parametrize(("subject", "result"), [("ana", "doubt"), ("billing service", "pass")])
def test_naming_a_person_as_the_subject_gets_a_doubt_in_a_project(team, subject, result):
    assert results(team.agent.check(WEB, "Rests on Sundays.", type="fact", subject=subject))["scope"] == result
