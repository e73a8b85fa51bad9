import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from approvals.models import Candidate
from tests.cast import RULES, WEB

CASES = [
    {"text": RULES[0], "evidence": RULES[0], "good": True},
    {"text": RULES[1], "evidence": [{"text": f"Maybe: {RULES[1]}", "origin": "agent"}], "good": True, "note": "a log"},
    {"text": "Use port 81 for this task.", "evidence": "Use port 81 for this task.", "good": False},
    {"text": "退款须经主管批准。", "evidence": ["退款须经主管批准。"], "type": "decision", "good": False},
]
LINES = "\n".join(json.dumps(case, ensure_ascii=False) for case in CASES)


def evaluate(tmp_path, content, *arguments):
    path, output = tmp_path / "cases.jsonl", StringIO()
    path.write_bytes(content)
    call_command("evaluate", path, *arguments, stdout=output)
    return output.getvalue()


@pytest.mark.parametrize("content", [LINES.encode(), f"{LINES}\n\n".replace("\n", "\r\n").encode("utf-8-sig")])
def test_it_gives_the_fate_of_each_case_and_stores_nothing(team, tmp_path, content):
    result = json.loads(evaluate(tmp_path, content, "--scope", WEB, "--json"))
    assert [case["fate"] for case in result["cases"]] == ["written", "reviewed", "stopped", "written"]
    assert result["checks"] == {"lasting": {"good": 0, "bad": 1}, "support": {"good": 1, "bad": 0}}
    assert not Candidate.objects.exists()


def test_the_report_names_the_misses_by_line(team, tmp_path):
    team.admit(WEB, RULES[0])
    report = [" ".join(line.split()) for line in evaluate(tmp_path, LINES.encode(), "--scope", WEB).splitlines()]
    assert "Written with no person 0 (0%) 1 (50%)" in report
    assert "Already in memory 1 (50%) 0 (0%)" in report
    assert report[-2:] == [
        f'line 2: good, reviewed by support: "{RULES[1]}"',
        'line 4: bad, written: "退款须经主管批准。"',
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n", "has no cases"),
        (LINES.encode("utf-16"), "not UTF-8"),
        (f'{LINES}\n{{"text": "cut'.encode(), "cases.jsonl:5.*one whole JSON object"),
        (b'{"text": "A rule.", "evidence": "A rule."}', "cases.jsonl:1.*good"),
        (b'{"text": "A rule.", "evidence": "A rule.", "good": true, "typ": "fact"}', "cases.jsonl:1.*typ"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(team, tmp_path, content, cause):
    with pytest.raises(CommandError, match=cause):
        evaluate(tmp_path, content, "--scope", WEB)


def test_with_several_projects_it_asks_which(team, tmp_path):
    with pytest.raises(CommandError, match=f"--scope: .*{WEB}"):
        evaluate(tmp_path, LINES.encode())
