"""With the SDK's own client."""

import asyncio

import httpx
import httpx2
import pytest
from django.utils import timezone
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import MCPError

from memory.models import Exposure
from tests.cast import ANA, APP, BO, RULES, WEB


@pytest.fixture
def talk(address):
    def run(member, conversation, headers=None):
        sent = {"Authorization": f"Bearer {member.token}", **(headers or {})}

        async def connected():
            async with (
                httpx2.AsyncClient(headers=sent, timeout=60) as http,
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
    assert {tool.name for tool in listed.tools} == {"briefing", "remember", "recall", "proposal_status", "report"}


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


def test_a_delegates_model_only_proposes_and_needs_to_name_no_scope(team, talk):
    def remember(client):
        return client.call_tool("remember", memory(RULES[0], scope=None))

    assert talk(team.delegate, remember).is_error
    proposed = talk(team.delegate, remember, {"On-Behalf-Of": BO}).structured_content
    assert proposed["outcome"] == "queued"
    assert team.reviewer.get(f"/candidates/{proposed['proposal_id']}")["scope"] == BO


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


def test_recall_carries_dates_relevance_and_filters(team, call):
    said = memory(RULES[0], observed_at="2025-03-12T09:00:00Z", metadata={"team": "money"})
    proposed = call(team.agent, "remember", **said).structured_content
    team.reviewer.decide({"id": proposed["proposal_id"], "version": 1}, "approve")
    team.admit(WEB, RULES[1])
    (found,) = call(team.reader, "recall", query="x", filters={"metadata.team": "money"}).structured_content["memories"]
    assert (found["observed_at"], found["reviewed"]) == ("2025-03-12T09:00:00Z", True)
    assert call(team.reader, "recall", query="x", min_relevance=0.3).structured_content["memories"] == []


def test_the_briefing_is_a_tool_a_resource_and_a_prompt_and_each_is_traced(team, talk):
    claim_id = team.admit(WEB, RULES[0])
    markdown = team.agent.post("/briefings", {"scope": WEB})["markdown"]

    async def conversation(client):
        (listed,) = (await client.list_resources()).resources
        tool = await client.call_tool("briefing", {"task": "by-tool"})
        resources = [await client.read_resource(uri) for uri in (listed.uri, f"{listed.uri}?task=by-resource")]
        prompt = await client.get_prompt("briefing", {"task": "by-prompt"})
        assert prompt.messages[0].content.text.endswith(markdown)
        return {tool.structured_content["markdown"], *(each.contents[0].text for each in resources)}

    assert talk(team.reader, conversation) == {markdown}
    trace = team.auditor.post("/incidents", {"claim_id": claim_id, "reason": "check"})["trace"]
    assert sorted(trace["exposed_tasks"]) == ["by-prompt", "by-resource", "by-tool"]


def test_a_briefing_out_of_reach_is_refused_with_its_cause(team, talk):
    async def conversation(client):
        with pytest.raises(MCPError, match="does not exist"):
            await client.read_resource(f"harocue://briefing/{APP}")
        with pytest.raises(MCPError, match="does not exist"):
            await client.get_prompt("briefing", {"user": ANA})

    talk(team.reader, conversation)


def test_an_owner_needs_to_name_no_scope(team, call):
    team.owner.propose(ANA, RULES[0], evidence=[])
    assert RULES[0] in call(team.owner, "briefing").structured_content["markdown"]
