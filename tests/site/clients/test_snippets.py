"""The Connect page: its snippets and the manual's example agent run as they are, and it shows their first call."""

import asyncio
import json
import os
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import httpx
import httpx2
import pytest
from django.utils import timezone
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from harocue_site.views.connect import CLIENTS
from tests.browser import serious_findings
from tests.cast import APP, RULES, WEB
from tests.client.claude import claude

__all__ = ["claude"]

CLIENT_PACKAGE = Path(__file__).parents[3] / "client"
AS_INSTALLED = f'harocue-client() {{ "{sys.executable}" -m harocue_client "$@"; }}\n'


def run_program(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True).stdout


def run_python(snippet, folder):
    return run_program(sys.executable, "-c", snippet, cwd=folder)


def run_shell(snippet, folder):
    return run_program("bash", "-ec", AS_INSTALLED + snippet, cwd=folder)


def run_mcp_host(snippet, folder):
    server = json.loads(os.path.expandvars(snippet))["mcpServers"]["harocue"]

    async def load_briefing():
        async with (
            httpx2.AsyncClient(headers=server["headers"]) as http,
            Client(streamable_http_client(server["url"], http_client=http)) as client,
        ):
            return (await client.call_tool("briefing", {"scope": WEB})).content[0].text

    return asyncio.run(load_briefing())


RUNS = {
    "curl": (run_shell, '"outcome":"queued"'),
    "python": (run_python, "queued"),
    "mcp": (run_mcp_host, RULES[0]),
    "langgraph": (run_python, "pending=True"),
    "anthropic": (run_python, "Saved /memories/cards.md"),
    "agents-md": (run_shell, "AGENTS.md is up to date"),
    "mem0": (run_python, "'results': []"),
}


@pytest.fixture
def environment(team, claude, monkeypatch, tmp_path):
    team.admit(WEB, RULES[0])
    claude.commands = [{"command": "create", "path": "/memories/cards.md", "file_text": RULES[1]}]
    settings = {"HAROCUE_TOKEN": team.agent.token, "MEM0_TELEMETRY": "False", "MEM0_DIR": tmp_path}
    for name, value in settings.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setenv("PYTHONPATH", str(CLIENT_PACKAGE))


def watch(member, since):
    return member.pages.get("/connect/first-call", {"since": since})


@pytest.mark.parametrize("name", [client.name for client in CLIENTS])
def test_each_snippet_runs_and_its_call_is_shown(team, address, environment, tmp_path, name):
    host = {"Host": httpx.URL(address).netloc.decode()}
    page = team.admin.pages.get("/connect", {"client": name, "scope": WEB}, headers=host).context
    run, expected = RUNS[name]
    assert expected in run(page["snippet"], tmp_path)
    shown = watch(team.admin, page["since"])
    assert (f"<strong>{team.agent.name}</strong>" in shown.text, shown.context["is_watching"]) == (True, False)


def test_the_example_agent_runs(address, environment, monkeypatch):
    monkeypatch.setenv("HAROCUE_URL", address)
    assert run_program(sys.executable, "docs/example_agent.py", WEB, RULES[1]).splitlines() == [
        f"Remembered, at confidence 0.95: {RULES[0]}",
        "queued: Waiting for a reviewer.",
    ]


def test_a_call_is_shown_only_to_those_who_govern_its_scope(team):
    since = timezone.now().isoformat()
    team.agent.propose(APP, RULES[0])
    team.agent.recall(APP, "invoices")
    for member in (team.reader, team.outsider, team.add("pia", reviewer=[WEB])):
        assert team.agent.name not in watch(member, since).text
    assert "Open the candidate" in watch(team.reviewer, since).text
    assert "Open the candidate" not in watch(team.admin, since).text


def test_an_admin_is_told_of_a_call_that_was_refused(team):
    since = timezone.now().isoformat()
    assert team.proposer.status("POST", "/recall", {"scope": WEB, "query": "invoices"}) == 403
    assert "check the scope that it names and its roles" in watch(team.admin, since).text


def test_watching_ends_by_itself(team):
    assert "every 2s" not in watch(team.admin, (timezone.now() - timedelta(hours=1)).isoformat()).text


def test_the_first_call_appears_without_a_reload(team, browse):
    page = browse(team.reviewer, "/connect?client=langgraph")
    assert serious_findings(page) == []
    team.agent.propose(WEB, RULES[0])
    page.get_by_role("link", name="Open the candidate").wait_for()
    page.get_by_role("button", name="Watch for the next call").click()
    page.get_by_text("Waiting for a call").wait_for()
