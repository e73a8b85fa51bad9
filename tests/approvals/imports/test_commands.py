import pytest
from django.core.management import CommandError, call_command

from approvals.models import Candidate, Import
from tests.cast import RULES, WEB


@pytest.fixture
def rules(tmp_path):
    path = tmp_path / "rules.csv"
    path.write_text(f"text;type\n{RULES[0]};fact\nUse red for this task.;fact\n先跑测试;rumour\n", encoding="gb18030")
    return path


def run(command, member, *arguments):
    call_command(command, "--scope", WEB, "--as", member.name, *map(str, arguments))


def test_import_needs_no_server_and_prints_the_account(team, jobs, rules, capsys):
    jobs.hold()
    run("import", team.agent, rules, "--encoding", "gb18030")
    printed = [line.strip() for line in capsys.readouterr().out.splitlines()]
    assert printed[0].startswith("line 4: The type")
    assert {"2  Candidates", "1  Passed", "1  Stopped", "1  Only matters for this task"} <= set(printed)


def test_a_preview_imports_nothing(team, rules, capsys):
    run("import", team.agent, rules, "--encoding", "gb18030", "--preview")
    assert RULES[0] in capsys.readouterr().out
    assert (Candidate.objects.count(), Import.objects.count()) == (0, 0)


def test_a_refusal_is_one_line_that_names_the_cause(team, rules):
    with pytest.raises(CommandError, match="Name its encoding"):
        run("import", team.agent, rules)
    with pytest.raises(CommandError, match="No such file"):
        run("import", team.agent, rules.with_name("gone.csv"))
    with pytest.raises(CommandError, match="do not allow"):
        run("export", team.proposer)


def test_export_writes_to_standard_output_or_a_file(team, tmp_path, capsys):
    team.admit(WEB, RULES[0])
    run("export", team.reader, "--format", "jsonl")
    run("export", team.reader, "--format", "jsonl", "--output", tmp_path / "memory.jsonl")
    assert RULES[0] in (printed := capsys.readouterr().out)
    assert (tmp_path / "memory.jsonl").read_text(encoding="utf-8") == printed
