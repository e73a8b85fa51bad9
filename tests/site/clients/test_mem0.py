"""With mem0's own client."""

import asyncio
import importlib

import httpx
import pytest

from memory.models import Exposure
from tests.audit.erasure.traces import traces_of
from tests.cast import ANA, APP, RULES, WEB

ANAS = {"user_id": "ana"}


@pytest.fixture
def mem0(monkeypatch, tmp_path):
    """It reads these when it is first imported."""
    monkeypatch.setenv("MEM0_TELEMETRY", "False")
    monkeypatch.setenv("MEM0_DIR", str(tmp_path))
    return importlib.import_module("mem0")


@pytest.fixture
def client(mem0, team, address):
    return mem0.MemoryClient(api_key=team.agent.token, host=f"{address}/mem0")


def approve_all(team):
    return [
        team.reviewer.decide(each, "approve")["claim_id"] for each in team.reviewer.all("/candidates", outcome="queued")
    ]


def test_the_users_statements_are_sifted_reviewed_and_then_found(team, client, address):
    messages = [
        {"role": "user", "content": "I keep bees. I use smoke for this task every time."},
        {"role": "assistant", "content": "Noted!"},
    ]
    added = client.add(messages, user_id="ana@example.com", run_id="chat-1", metadata={"via": "app"})
    assert added["status"] == "PENDING"
    assert [(each["memory"], each["outcome"]) for each in added["results"]] == [
        ("I keep bees.", "queued"),
        ("I use smoke for this task every time.", "rejected"),
    ]
    assert client.search("bees", filters={"user_id": "ana@example.com"})["results"] == []

    (claim_id,) = approve_all(team)
    assert client.client.get(f"/v1/event/{added['event_id']}/").json()["status"] == "SUCCEEDED"
    (found,) = client.search("bees", filters={"AND": [{"user_id": "ana@example.com"}]}, top_k=3)["results"]
    assert (found["id"], found["user_id"], found["metadata"]) == (claim_id, "ana@example.com", {"via": "app"})
    assert client.search("bees", filters={"user_id": "bo"})["results"] == []
    assert client.search("bees", filters={"user_id": "ana@example.com", "agent_id": "other"})["results"] == []


def test_without_infer_each_message_keeps_the_origin_of_its_role(client):
    roles = ("user", "assistant", "tool", "system")
    messages = [{"role": role, "content": text} for role, text in zip(roles, RULES, strict=False)]
    added = client.add(messages, filters={"app_id": "web"}, infer=False)
    assert [each["reason"] for each in added["results"]] == [None, None, "external_origin", "noise"]


def test_get_all_pages_through_what_is_served_and_records_exposures(team, client):
    ids = [team.admit(WEB, text) for text in RULES[:3]]
    team.agent.propose(WEB, RULES[3])
    first, second, past = (client.get_all(filters={"app_id": "web"}, page=n, page_size=2) for n in (1, 2, 3))
    assert [each["id"] for each in first["results"] + second["results"] + past["results"]] == ids
    assert (first["count"], first["previous"], second["next"]) == (3, None, None)
    assert client.get(ids[0])["memory"] == RULES[0]
    client.feedback(ids[0], "NEGATIVE", "It is out of date.")
    assert list(Exposure.objects.order_by("pk").values_list("corrected", flat=True)) == [None, None, None, True]


def test_an_update_or_a_delete_changes_nothing_until_the_owner_agrees(team, client):
    old = team.owner.propose(ANA, "Lives in Porto.", evidence=[])["claim_id"]
    answers = [client.update(old, text="Lives in Lyon."), client.delete(old), client.delete_all(filters=ANAS)]
    assert [(each["status"], " only " in each["message"]) for each in answers] == [("PENDING", True)] * 3
    assert client.get(old)["memory"] == "Lives in Porto."

    new = team.owner.decide(team.owner.all("/candidates", outcome="conflict")[0], "supersede")["claim_id"]
    assert [(each["event"], each["new_memory"]) for each in client.history(new)] == [
        ("ADD", "Lives in Porto."),
        ("UPDATE", "Lives in Lyon."),
    ]


def test_what_is_not_understood_is_refused(team, client):
    claim_id = team.admit(WEB, RULES[0])
    calls = [
        lambda: client.search("x", filters={"NOT": [ANAS]}),
        lambda: client.search("x", filters=ANAS | {"categories": {"contains": "food"}}),
        lambda: client.search("x", filters={"AND": [ANAS, {"user_id": "bo"}]}),
        lambda: client.search("x", filters={"user_id": "*"}),
        lambda: client.search("x", filters=ANAS, show_expired=True),
        lambda: client.get_all(filters={}),
        lambda: client.add("I sail.", filters=ANAS, custom_instructions="Be terse."),
        lambda: client.delete(claim_id, delete_linked=True),
        lambda: client.delete_all(),
        lambda: client.delete_all(filters="{broken"),
    ]
    for refused in calls:
        with pytest.raises(Exception) as raised:  # noqa: PT011
            refused()
        assert isinstance(raised.value.__context__, httpx.HTTPStatusError)
        assert raised.value.__context__.response.status_code == 422
    assert (len(team.reviewer.all("/candidates")), team.auditor.all("/suspects")) == (1, [])


def test_the_async_client_works_and_a_wrong_key_is_told_so(team, mem0, address):
    client = mem0.AsyncMemoryClient(api_key=team.agent.token, host=f"{address}/mem0")
    claim_id = team.admit(WEB, RULES[0])

    async def use():
        return await client.add("I sail.", filters=ANAS), await client.search("invoices", filters={"app_id": "web"})

    added, found = asyncio.run(use())
    assert (added["status"], found["results"][0]["id"]) == ("PENDING", claim_id)
    with pytest.raises(ValueError, match="unknown, expired or revoked"):
        mem0.MemoryClient(api_key="wrong", host=f"{address}/mem0")


def test_a_key_that_spans_lines_is_not_stored_line_by_line(client):
    body = "\n".join(f"Quillwort{line}" + "aB3/" * 12 for line in range(3))
    key = "-----BEGIN {0}-----\n{1}\n-----END {0}-----".format("RSA PRIVATE KEY", body)
    added = client.add(f"I keep bees.\n{key}", filters=ANAS)
    assert traces_of("quillwort") == []
    assert [each["reason"] for each in added["results"]] == [None, "secret"]


def test_a_chat_that_is_sent_again_does_not_bring_a_forgotten_statement_back(team, client):
    assert team.owner
    chat = "I grow quillwort. I keep bees."
    client.add(chat, filters=ANAS)
    team.owner.post(f"/claims/{approve_all(team)[0]}/forget")
    assert [each["reason"] for each in client.add(chat, filters=ANAS)["results"]] == [None, None]
    assert traces_of("quillwort") == []


def test_feedback_on_a_forgotten_memory_keeps_no_reason(team, client):
    claim_id = team.admit(WEB, RULES[0])
    client.get(claim_id)
    team.admin.post(f"/claims/{claim_id}/forget")
    client.feedback(claim_id, "NEGATIVE", f"Wrong: {RULES[0]}")
    assert traces_of(RULES[0]) == []


def test_an_update_keeps_a_moved_preference_to_its_project(team, client):
    old = team.admit(WEB, "Short answers suit ana.", type="preference", subject="ana")
    client.update(old, text="Long essays delight her.")
    new = team.reviewer.decide(team.reviewer.all("/candidates", outcome="conflict")[0], "supersede")["claim_id"]
    assert [team.agent.recall(scope, "essays", user=ANA) for scope in (WEB, APP)] == [[new], []]
