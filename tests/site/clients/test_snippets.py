"""The Connect page's snippets and the manual's example agent run as they are."""

import json
import os
import subprocess
import sys

import httpx

from tests.cast import RULES, WEB


def test_the_snippets_and_the_example_agent_run(team, address, tmp_path):
    team.admit(WEB, RULES[0])
    page = team.reader.pages.get("/connect", headers={"Host": httpx.URL(address).netloc.decode()})
    snippets = {name: snippet for name, _title, snippet in page.context["snippets"]}
    env = {
        "HAROCUE_TOKEN": team.agent.token,
        "HAROCUE_URL": address,
        "MEM0_TELEMETRY": "False",
        "MEM0_DIR": str(tmp_path),
    }

    def output(*command):
        return subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=True).stdout

    assert json.loads(output("sh", "-c", snippets["curl"]))["outcome"] == "queued"
    assert RULES[0] in output(sys.executable, "-c", snippets["python"])
    assert "'results': []" in output(sys.executable, "-c", snippets["mem0"])
    assert json.loads(snippets["mcp"])["mcpServers"]["harocue"]["url"] == f"{address}/mcp"
    assert output(sys.executable, "docs/example_agent.py", WEB, RULES[1]).splitlines() == [
        f"Remembered, at confidence 0.95: {RULES[0]}",
        "queued: Waiting for a reviewer.",
    ]
