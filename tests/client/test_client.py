import asyncio
import inspect
from datetime import UTC, datetime

import httpx
import pytest

from harocue_client import AsyncHaroCue, HaroCue, RefusedError, said_by_user
from tests.cast import RULES, WEB


def test_a_memory_goes_the_whole_way(team, harocue):
    evidence = said_by_user(RULES[0], "chat-1") | {"observed_at": datetime(2025, 3, 12, tzinfo=UTC)}
    assert harocue.check(WEB, RULES[0], [evidence]).id is None
    candidate = harocue.propose(WEB, RULES[0], [evidence], type="decision", metadata={"team": "money"}, task="t1")
    assert candidate.is_waiting
    team.reviewer.decide({"id": str(candidate.id), "version": 1}, "approve")

    recall = harocue.recall(WEB, "invoices", filters={"metadata.team": "money"}, user=None, task="t2")
    (memory,) = recall.memories
    assert (memory.id, memory.observed_at.year) == (harocue.get_candidate(candidate.id).claim_id, 2025)
    assert RULES[0] in harocue.get_briefing(WEB).markdown
    harocue.give_feedback(recall.id, memory.id, corrected=True)
    harocue.report(memory.id, "It looks odd.")
    assert [each["claim_id"] for each in team.auditor.all("/suspects")] == [str(memory.id)]


def test_recorded_evidence_is_cited_by_its_id(team, harocue, address):
    evidence_id = HaroCue(address, team.recorder.token).record_evidence(WEB, said_by_user(RULES[0], "chat-1"))
    assert harocue.propose(WEB, RULES[0], [{"id": evidence_id}]).outcome == "queued"


def test_a_conversation_becomes_candidates(harocue):
    added = harocue.add_conversation(WEB, [{"role": "user", "content": RULES[0]}], task="t1")
    assert [each.text for each in harocue.get_conversation(added.id).candidates] == [RULES[0]]


def test_a_delegate_acts_for_a_person_whatever_their_name(team, address):
    scope = "user:acme/林 晓%41"
    person = HaroCue(address, team.delegate.token).acting_for(scope)
    assert person.propose(scope, RULES[0], []).outcome == "written"


def test_a_refusal_names_its_field(harocue):
    with pytest.raises(RefusedError, match="limit") as raised:
        harocue.recall(WEB, "invoices", limit=0)
    assert raised.value.status == 422


def test_a_proposal_whose_answer_was_lost_is_stored_once(team, address, monkeypatch):
    monkeypatch.setattr("harocue_client.transport.FIRST_PAUSE", 0)
    answers = []

    def lose_the_first(response):
        answers.append(response)
        if len(answers) == 1:
            raise httpx.ReadError("reset")

    client = HaroCue(address, team.agent.token, http=httpx.Client(event_hooks={"response": [lose_the_first]}))
    assert client.propose(WEB, RULES[0], [said_by_user(RULES[0], "chat-1")]).outcome == "queued"
    assert (len(answers), len(team.reviewer.all("/candidates"))) == (2, 1)


def test_the_async_client_proposes_and_recalls(team, address):
    team.admit(WEB, RULES[0])

    async def work():
        async with AsyncHaroCue(address, team.agent.token) as client:
            proposing = client.propose(WEB, RULES[1], [said_by_user(RULES[1], "chat-1")])
            return await asyncio.gather(proposing, client.recall(WEB, "invoices"))

    candidate, recall = asyncio.run(work())
    assert (candidate.outcome, recall.memories[0].text) == ("queued", RULES[0])


def test_both_clients_have_the_same_methods():
    def signatures(client):
        methods = inspect.getmembers(client, inspect.isfunction)
        return {name: inspect.signature(method) for name, method in methods if not name.startswith("_")}

    assert signatures(HaroCue) == signatures(AsyncHaroCue)
