"""The README's examples run as they are, in this environment and from a fresh installation."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cast import RULES, WEB

CHECKOUT = Path(__file__).parents[2]
EXAMPLES = re.findall(r"```python\n(.*?)```", (CHECKOUT / "client" / "README.md").read_text(), re.DOTALL)


@pytest.fixture
def environment(team, address, monkeypatch):
    team.admit(WEB, RULES[0])
    monkeypatch.setenv("HAROCUE_URL", address)
    monkeypatch.setenv("HAROCUE_TOKEN", team.agent.token)


def test_each_example_runs(environment, claude, capsys):
    claude.commands = [{"command": "create", "path": "/memories/cards.md", "file_text": RULES[1]}]
    for example, expected in zip(EXAMPLES, [RULES[0], "vegetarian.'} pending", "Saved /memories"], strict=True):
        exec(example, {"__name__": "__main__"})
        assert expected in capsys.readouterr().out


def wheel(folder):
    build = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT / "client"]
    subprocess.run(build, check=True)
    return next(folder.glob("harocue_client-*.whl"))


def git_url(folder):
    return f"git+{CHECKOUT.as_uri()}#subdirectory=client"


@pytest.mark.package
@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_client_installs_by_itself(source, environment, tmp_path):
    programs = tmp_path / "venv" / "bin"
    outside = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def output(*command):
        return subprocess.run(command, cwd=tmp_path, env=outside, stdout=subprocess.PIPE, text=True, check=True).stdout

    output(sys.executable, "-m", "venv", programs.parent)
    output(programs / "pip", "install", source(tmp_path))
    assert "django" not in output(programs / "pip", "freeze").lower()
    assert "queued" in output(programs / "python", "-c", EXAMPLES[0])
    output(programs / "harocue-client", "sync", "AGENTS.md", "--scope", WEB)
    assert RULES[0] in (tmp_path / "AGENTS.md").read_text()
    assert list(programs.parent.glob("lib/*/site-packages/harocue_client/py.typed"))
