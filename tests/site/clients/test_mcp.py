"""With the SDK's own client."""

import asyncio

import httpx
import httpx2
import pytest
from django.utils import timezone
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from memory.models import Exposure
from tests.cast import ANA, RULES, WEB


@pytest.fixture
def talk(address):
    def run(member, conversation):
        async def connected():
            async with (
                httpx2.AsyncClient(headers={"Authorization": f"Bearer {member.token}"}, timeout=60) as http,
                Client(streamable_http_client(f"{address}/mcp", http_client=http)) as client,
            ):
                return await conversation(client)

        return asyncio.run(connected())

    return run


@pytest.fixture
def call(talk):
    return lambda member, tool, **arguments: talk(member, lambda client: client.call_tool(tool, arguments))


def memory(text, **fields):
    return {"scope": WEB, "text": text, "evidence": text, "origin": "user", "source_id": f"about {text[:9]}", **fields}


def test_no_tool_approves(team, talk):
    listed = talk(team.reviewer, lambda client: client.list_tools())
    assert {tool.name for tool in listed.tools} == {"remember", "recall", "proposal_status", "report"}


def test_a_memory_is_proposed_approved_recalled_and_reported(team, call):
    proposed = call(team.agent, "remember", **memory(RULES[0])).structured_content
    assert proposed["outcome"] == "queued"
    claim_id = team.reviewer.decide({"id": proposed["proposal_id"], "version": 1}, "approve")["claim_id"]
    status = call(team.agent, "proposal_status", proposal_id=proposed["proposal_id"]).structured_content
    assert (status["outcome"], status["memory_id"]) == ("written", claim_id)

    (found,) = call(team.reader, "recall", query="invoices", task="t1").structured_content["memories"]
    assert (found["text"], found["provider"], found["confidence"]) == (RULES[0], "producer", 0.95)
    assert Exposure.objects.get().recall.task == "t1"
    assert not call(team.reader, "report", memory_id=claim_id, reason="It looks odd.").is_error
    assert [each["claim_id"] for each in team.auditor.all("/suspects")] == [claim_id]


def test_a_held_proposal_is_told_what_would_help(team, call):
    held = call(team.agent, "remember", **memory(RULES[0], grade="behavioral")).structured_content
    assert (held["outcome"], held["reason"]) == ("parked", "single_observation")
    assert "second observation" in held["next_step"]


def test_an_owners_token_has_only_an_agents_authority(team, call):
    assert call(team.owner, "remember", **memory(RULES[0], scope=ANA)).structured_content["outcome"] == "queued"


def test_a_refusal_reaches_the_model_with_its_cause(team, call):
    refusals = [
        call(team.agent, "remember", **memory(RULES[0], valid_until="soon")),
        call(team.agent, "recall", query="anything"),
        call(team.outsider, "recall", query="anything", scope=WEB),
    ]
    assert all(each.is_error for each in refusals)
    for refusal, cause in zip(refusals, ("valid_until", WEB, "does not exist"), strict=True):
        assert cause in refusal.content[0].text


def test_twenty_calls_at_once_are_each_answered(team, talk):
    texts = [f"Shelf{n} holds box{n}." for n in range(20)]
    answers = talk(team.agent, lambda client: asyncio.gather(*(client.call_tool("remember", memory(t)) for t in texts)))
    assert [answer.structured_content["outcome"] for answer in answers] == ["queued"] * 20
    assert sorted(each["text"] for each in team.reviewer.all("/candidates")) == sorted(texts)


def test_a_revoked_token_is_refused_from_its_next_call(team, talk, address):
    async def conversation(client):
        assert not (await client.call_tool("recall", {"query": "x"})).is_error
        await asyncio.to_thread(team.reader.account.tokens.update, revoked_at=timezone.now())
        await client.call_tool("recall", {"query": "x"})

    with pytest.raises(ExceptionGroup) as raised:
        talk(team.reader, conversation)
    assert not raised.group_contains(AssertionError)
    for headers in ({"Authorization": f"Bearer {team.reader.token}"}, {}):
        assert httpx.post(f"{address}/mcp", json={}, headers=headers).status_code == 401
