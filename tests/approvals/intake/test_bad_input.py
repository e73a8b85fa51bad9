"""Bad input gets problem JSON that names the field, and stores nothing."""

import json

from approvals.models import Candidate
from memory.models import Evidence
from tests.cast import RULES, USERS, WEB, evidence, proposal

GOOD = proposal(WEB, RULES[0])
BAD_FIELDS = [
    ({"text": ""}, "text"),
    ({"text": " \n"}, "text"),
    ({"text": "x" * 2001}, "text"),
    ({"text": "a\x00b"}, "text"),
    ({"text": "a\ud800b"}, "text"),
    ({"text": 7}, "text"),
    ({"type": "rumour"}, "type"),
    ({"type": ["fact"]}, "type"),
    ({"scope": "acme"}, "scope"),
    ({"scope": USERS}, "scope"),
    ({"valid_from": "2026-02-30T00:00:00Z"}, "valid_from"),
    ({"valid_from": "2026-02-01T00:00:00"}, "valid_from"),
    ({"valid_from": "2026"}, "valid_from"),
    ({"valid_until": "0001-01-01T00:00:00+14:00"}, "valid_until"),
    ({"valid_from": "2030-01-02T00:00:00Z", "valid_until": "2030-01-01T00:00:00Z"}, "valid_until"),
    ({"valid_untill": "2030-01-01T00:00:00Z"}, "valid_untill"),
    ({"entities": ["a\x00"]}, "entities.0"),
    ({"metadata": {"a": ["\x00"]}}, "metadata"),
    ({"metadata": {"a": "x" * 9000}}, "metadata"),
    ({"replaces": "nothing"}, "replaces"),
    ({"type": "preference", "subject": "line\nbreak"}, "subject"),
    ({"evidence": [evidence("x")] * 21}, "evidence"),
    ({"evidence": [evidence("汉" * 22_000)]}, "evidence.0.text"),
    ({"evidence": [evidence("x", origin="god")]}, "evidence.0.origin"),
    ({"evidence": [evidence("x", speaker="\udfff")]}, "evidence.0.speaker"),
    ({"evidence": [{"id": "3f0e6a52-0000-4000-8000-000000000000"}]}, "evidence.0.id"),
]
BAD_BODIES = [
    (b"", 422),
    (b"{", 422),
    (b"[]", 422),
    (b"\xff\xfe\xfd", 422),
    (b"[" * 100_000, 422),
    (b" " * (2 * 1024 * 1024 + 1), 413),
]


def refusal(response):
    assert response["Content-Type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["detail"].split(":")[0]


def test_a_bad_field_is_named(team):
    answers = [team.agent.call("POST", "/candidates", json.dumps(GOOD | change).encode()) for change, _ in BAD_FIELDS]
    assert [refusal(answer) for answer in answers] == [(422, field) for _, field in BAD_FIELDS]
    assert Candidate.objects.count() == Evidence.objects.count() == 0


def test_a_bad_body_is_named(team):
    answers = [team.agent.call("POST", "/candidates", body) for body, _ in BAD_BODIES]
    assert [refusal(answer) for answer in answers] == [(status, "body") for _, status in BAD_BODIES]


def test_a_made_up_field_cannot_break_the_answer(team):
    assert team.agent.call("POST", "/candidates", json.dumps(GOOD | {"\ud800": 1}).encode()).status_code == 422


def test_a_bad_parameter_is_named(team):
    bad = {"limit": 201, "cursor": "forged", "status": "lost", "q": "a\x00", "known_at": "yesterday"}
    answers = [team.agent.call("GET", "/claims", **{name: value}) for name, value in bad.items()]
    assert [refusal(answer) for answer in answers] == [(422, name) for name in bad]


def test_a_batch_past_its_limit_is_refused_whole(team):
    assert refusal(team.agent.call("POST", "/candidates/batch", {"candidates": [GOOD] * 101})) == (422, "candidates")


def test_an_unknown_scope_and_a_hidden_one_get_the_same_answer(team):
    missing = team.agent.call("POST", "/candidates", GOOD | {"scope": "project:acme/none"})
    hidden = team.outsider.call("POST", "/candidates", GOOD)
    assert (missing.status_code, missing.json()) == (404, hidden.json())


def test_unknown_routes_and_methods_get_problem_json(team):
    assert refusal(team.agent.call("GET", "/nothing"))[0] == 404
    assert refusal(team.agent.call("GET", "/claims/not-an-id"))[0] == 404
    assert refusal(team.agent.call("DELETE", "/recall"))[0] == 405


def test_a_list_shows_each_row_once_across_its_pages(team):
    ids = [team.agent.propose(WEB, text, evidence=[])["id"] for text in RULES[:5]]
    assert [each["id"] for each in team.reviewer.all("/candidates", limit=2)] == ids
