"""With the SDK's own tool runner, and a scripted model."""

import asyncio

import pytest
from anthropic import Anthropic, AsyncAnthropic

from harocue_client import HaroCue
from harocue_client.anthropic import AsyncHaroCueMemoryTool, HaroCueMemoryTool
from tests.cast import RULES, WEB

PATH = "/memories/team/billing.md"
ASKING = {"model": "scripted", "max_tokens": 9, "messages": [{"role": "user", "content": "Go."}]}


@pytest.fixture
def run(claude, harocue):
    """Gives the tool's result for each command, with `error:` before a failure."""

    def run_commands(task, *commands, client=harocue):
        claude.commands, claude.results = list(commands), []
        tools = [HaroCueMemoryTool(client, WEB, task=task)]
        Anthropic().beta.messages.tool_runner(tools=tools, **ASKING).until_done()
        return [("error: " if each.get("is_error") else "") + each["content"] for each in claude.results]

    return run_commands


def command(name, path=PATH, **fields):
    return {"command": name, "path": path, **fields}


def test_a_file_is_edited_in_its_task_and_shared_once_approved(team, run, claude):
    results = run(
        "t1",
        command("create", file_text=f"{RULES[0]}\n"),
        command("insert", insert_line=1, insert_text=RULES[1]),
        command("str_replace", old_str="quarter", new_str="month"),
        command("view", view_range=[2, -1]),
        command("view", "/memories/"),
    )
    assert claude.tools == [{"type": "memory_20250818", "name": "memory"}]
    assert all("pending review" in each for each in results)
    assert results[3].splitlines()[1:] == ["     2\tBackups are restored once each month as a test."]
    assert run("t2", command("view")) == [f"error: The path {PATH} does not exist."]

    (waiting,) = team.reviewer.all("/candidates", outcome="queued")
    team.reviewer.decide(waiting, "approve")
    file, briefing = run("t2", command("view"), command("view", "/memories/briefing.md"))
    assert f"     1\t{RULES[0]}" in file
    assert RULES[0] in briefing


def test_the_model_is_told_why_a_command_did_nothing(run):
    results = run(
        "t1",
        command("create", file_text=f"{RULES[0]} {RULES[0]}"),
        command("create", file_text="Use port 81 for this task."),
        command("create", file_text="x" * 2_001),
        command("create", "/memories/../etc/passwd", file_text=RULES[0]),
        command("create", "/memories/briefing.md", file_text=RULES[0]),
        command("create", "/memories/" + "x" * 200, file_text=RULES[0]),
        command("str_replace", old_str="Invoices", new_str="Bills"),
        command("insert", insert_line=5, insert_text="More."),
        command("delete", "/memories"),
    )
    causes = ["not saved", "2000", "under /memories", "can't be changed", "key", "2 times", "0 and 1", "be changed"]
    for result, cause in zip(results[1:], causes, strict=True):
        assert result.startswith("error: ")
        assert cause in result


def test_renaming_and_deleting_never_remove_an_approved_file(team, run):
    team.admit(WEB, RULES[0], key=PATH)
    renamed, listing, deleted, after = run(
        "t1",
        {"command": "rename", "old_path": "/memories/team", "new_path": "/memories/old"},
        command("view", "/memories"),
        command("delete", "/memories/old"),
        command("view", "/memories"),
    )
    assert f"A reviewer was asked to remove {PATH}" in renamed
    assert "/memories/old/billing.md (pending" in listing
    assert deleted == "Deleted /memories/old/billing.md."
    assert after.endswith(f"\t{PATH}")


def test_a_refused_token_is_an_error_for_the_model_and_not_a_crash(run, address):
    (result,) = run("t1", command("view"), client=HaroCue(address, "revoked"))
    assert result.startswith("error: ")
    assert "401" in result


def test_the_async_runner_uses_it_too(claude, harocue):
    claude.commands = [command("create", file_text=RULES[0])]

    async def converse():
        async with AsyncAnthropic() as client:
            tools = [AsyncHaroCueMemoryTool(harocue, WEB)]
            return await client.beta.messages.tool_runner(tools=tools, **ASKING).until_done()

    assert asyncio.run(converse()).content[0].text.startswith(f"Saved {PATH}")
