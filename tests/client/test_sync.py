import socket

import pytest

from harocue_client import HaroCueError
from harocue_client.blocks import find_block, replace_block
from harocue_client.cli import main
from tests.cast import ANA, RULES, WEB

BEGIN, END = f'<!-- harocue:begin scope="{WEB}" -->', "<!-- harocue:end -->"


@pytest.fixture
def file(team, address, tmp_path, monkeypatch):
    monkeypatch.setenv("HAROCUE_URL", address)
    monkeypatch.setenv("HAROCUE_TOKEN", team.reader.token)
    path = tmp_path / "AGENTS.md"
    path.write_text("# Ours\n")
    return path


def sync(*arguments):
    return main(["sync", *map(str, arguments)])


def test_a_quarantine_reaches_the_file_and_the_trace_names_it(team, file):
    claim_id = team.admit(WEB, RULES[0])
    assert (sync(file, "--check"), file.read_text()) == (1, "# Ours\n")
    assert (sync(file), sync(file, "--check")) == (0, 0)
    assert team.reader.post("/briefings", {"scope": WEB})["markdown"] in file.read_text()

    file.write_text(file.read_text() + "\n## Also ours")
    incident = team.auditor.post("/incidents", {"claim_id": claim_id, "reason": "check"})
    assert incident["trace"]["exposed_tasks"] == ["sync:AGENTS.md"]
    assert (sync(file, "--check"), sync(file)) == (1, 0)
    assert RULES[0] not in file.read_text()
    assert file.read_text().endswith(f"{END}\n\n## Also ours")


def test_the_file_stays_if_the_server_is_away_or_refuses(team, file, monkeypatch, capsys):
    monkeypatch.setattr("harocue_client.transport.FIRST_PAUSE", 0)
    team.admit(WEB, RULES[0])
    sync(file)
    before = file.read_bytes()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert sync(file, "--url", f"http://127.0.0.1:{closed.getsockname()[1]}") == 2
    monkeypatch.setenv("HAROCUE_TOKEN", "revoked")
    assert sync(file) == 2
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
    assert capsys.readouterr().err.count("is left as it is") == 2


def test_a_link_and_permissions_are_kept_and_the_size_is_remembered(team, file):
    for text in RULES[:3]:
        team.admit(WEB, text)
    file.chmod(0o640)
    link = file.with_name("CLAUDE.md")
    link.symlink_to(file.name)
    assert (sync(link, "--max-characters", 150), sync(link, file, "--check")) == (0, 0)
    assert (link.is_symlink(), file.stat().st_mode & 0o777) == (True, 0o640)
    assert "2 more left out" in file.read_text()


def test_a_file_cannot_ask_for_a_persons_memory(team, file, monkeypatch):
    team.admit(ANA, RULES[0])
    monkeypatch.setenv("HAROCUE_TOKEN", team.agent.token)
    file.write_text(f"{BEGIN.replace(WEB, ANA)}\n{END}\n")
    assert (sync(file), RULES[0] in file.read_text()) == (2, False)
    assert (sync(file, "--scope", ANA), RULES[0] in file.read_text()) == (0, True)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "gbk"])
def test_another_encoding_is_refused(file, encoding):
    content = ("# 规则\n" if encoding == "gbk" else "# Rules\n").encode(encoding)
    file.write_bytes(content)
    assert (sync(file), file.read_bytes()) == (2, content)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\ufeff",
        "No newline at the end",
        "\ufeff# Windows\r\n\r\ntext\r\n",
        f"```markdown\n{BEGIN}\n{END}\n```\nUse `{END}` to end it.\n",
        f"````\n```\n{BEGIN}\n````\n",
    ],
)
def test_a_new_block_is_appended_and_replacing_it_changes_nothing_else(text):
    first = replace_block(text, "- One\n", WEB, None)
    assert first.startswith(text)
    assert replace_block(first + "tail", "- Two\n", WEB, None) == first.replace("- One", "- Two") + "tail"
    assert first.count("\r\n") in (0, first.count("\n"))


def test_bare_markers_are_filled_in():
    filled = replace_block("\ufeff<!--harocue:begin-->  \n<!-- harocue:end -->  \nrest", "- One\n", WEB, 500)
    assert (find_block(filled).scope, find_block(filled).max_characters) == (WEB, 500)
    assert filled.endswith(f"{END}  \nrest")


@pytest.mark.parametrize(
    "text", [BEGIN, END, f"{END}\n{BEGIN}", f"{BEGIN}\n{END}\n" * 2, f"<!-- harocue:begin x -->\n{END}", "```\nopen"]
)
def test_damaged_markers_are_refused(text):
    with pytest.raises(HaroCueError):
        replace_block(text, "- One\n", WEB, None)
