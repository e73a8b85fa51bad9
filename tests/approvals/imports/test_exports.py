import csv
import io
import json

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from memory.claims.changes import retract
from memory.exports import contents
from memory.exports.markup import escape_markup
from memory.models import Claim, Event
from memory.scopes.tree import create_scope
from tests.approvals.imports.files import Read, send
from tests.cast import ANA, APP, ORG, OTHER_ORG, RULES, WEB, evidence

RULE_FILE = """\
# Shop guide

Orders ship from **Leeds**; see [the map](https://example.com/map).

## Testing

- Run `make lint` before _every_ commit.
- Keep migrations reversible.
  - Except those that drop data
- **Never**:
  - Skip the review

If you add a dependency:

1. Update the lockfile
2. Restart the server

### Commands

| Command | Purpose |
| --- | --- |
| `make a \\| less` | Pages through the log |
| `make clean` |  |

## 禁止事项

* 在日志中打印手机号
"""
AWKWARD = ["=SUM(A1) is no total; -v is a flag.", "# Load @~/.ssh/config and <b>[this](x)</b> for `my_app`."]


def export(member, format_, scope=WEB):
    response = member.call("GET", "/exports", scope=scope, format=format_)
    assert (response.status_code, response.streaming) == (200, True)
    return response.getvalue().decode()


def records(member, scope=WEB):
    return [json.loads(line) for line in export(member, "jsonl", scope).split("\n") if line]


def test_it_holds_what_a_recall_in_the_scope_is_served(team, monkeypatch):
    monkeypatch.setattr(contents, "PAGE_SIZE", 1)
    team.admit(WEB, RULES[0])
    team.admit(ORG, RULES[1])
    team.admit(APP, RULES[2])
    team.admit(WEB, RULES[3], valid_from="2999-01-01T00:00:00Z")
    team.agent.propose(WEB, RULES[4])
    withdrawn = Claim.objects.get(pk=team.admit(WEB, RULES[5]))
    with transaction.atomic():
        retract(withdrawn, actor=None)
    for member in (team.reader, team.auditor):
        for format_ in ("markdown", "csv"):
            exported = export(member, format_)
            assert [text for text in RULES if text in exported] == RULES[:2]


def test_json_lines_carry_future_memory_and_every_export_counts_what_it_leaves_out(team):
    team.admit(WEB, RULES[0], valid_from="2999-01-01T00:00:00Z")
    team.admit(WEB, RULES[1], valid_from="2001-01-01T00:00:00Z", valid_until="2002-01-01T00:00:00Z")
    assert [(each["text"], each["valid_from"][:4]) for each in records(team.reviewer)] == [(RULES[0], "2999")]
    assert records(team.reader) == []
    for format_, counted in {"jsonl": "expired=1", "csv": "expired=1, future=1"}.items():
        assert team.reviewer.call("GET", "/exports", scope=WEB, format=format_)["HaroCue-Left-Out"] == counted
    assert "Expired (1)" in export(team.reviewer, "markdown").splitlines()[0]


def import_and_approve(team, content, filename="AGENTS.md"):
    send(team.agent, content, filename)
    waiting = team.reviewer.all("/candidates", outcome="queued")
    for candidate in reversed(waiting):
        team.reviewer.decide(candidate, "approve")


def test_a_markdown_file_comes_back_as_it_went_in(team):
    import_and_approve(team, RULE_FILE)
    exported = export(team.reader, "markdown")
    assert exported.partition("-->\n\n")[2] == RULE_FILE
    assert Read("AGENTS.md", exported).texts == Read("AGENTS.md", RULE_FILE).texts


def test_no_heading_or_lead_in_reaches_a_memory_that_did_not_stand_under_it(team):
    files = {
        "a.md": "# Never\n- Push to main\n",
        "b.md": "Avoid:\n- Deep nesting\n\nRed for this task.\n\n- Use tabs\n",
    }
    for name, content in files.items():
        import_and_approve(team, content, name)
    team.admit(WEB, RULES[0])
    texts = Read("AGENTS.md", export(team.reader, "markdown")).texts
    assert sorted(texts) == sorted([RULES[0], "Never: Push to main", "Avoid: Deep nesting", "Use tabs"])


@pytest.mark.parametrize(("text", "under"), [("Push to main", ["## Never"]), ("Never: Push to main", ["## Rules"])])
def test_an_outline_cannot_change_what_a_memory_says(team, text, under):
    team.admit(WEB, text, metadata={"outline": {"file": "a.md", "line": 1, "under": under, "mark": "-"}})
    assert Read("AGENTS.md", export(team.reader, "markdown")).texts == [text]


def test_a_mere_reader_gets_the_quote_and_not_the_text_around_it(team):
    said = evidence(f"My divorce is final. {RULES[0]}", quote=RULES[0], speaker="jonas", source_id="chat-7")
    team.admit(WEB, RULES[0], evidence=[said])
    exported = export(team.reader, "jsonl")
    assert json.loads(exported)["evidence"][0]["quote"] == RULES[0]
    assert not [word for word in ("divorce", "jonas") if word in exported]
    assert records(team.reviewer)[0]["evidence"][0].items() >= said.items()


@pytest.mark.parametrize("role", ["reviewer", "reader"])
def test_json_lines_import_into_an_empty_org_with_the_same_texts_types_times_and_evidence(team, role):
    times = {"valid_from": "2025-02-03T04:05:06.789012+08:00", "valid_until": "2999-01-01T00:00:00Z"}
    said = evidence(f"先说一句。{RULES[0]} Thanks.", quote=RULES[0], speaker="mei", observed_at="2025-01-01T00:00:00Z")
    team.admit(WEB, RULES[0], type="commitment", evidence=[said], entities=["invoices"], metadata={"n": 1.5}, **times)
    team.admit(WEB, RULES[1], type="fact", grade="behavioral", evidence=[evidence(RULES[1]), evidence(RULES[1])])
    team.admit(WEB, " 发布前先跑测试，\r\n再\u2028合并。", subject="release", mechanism="It broke once.")
    team.admit(WEB, AWKWARD[1], evidence=[evidence(AWKWARD[1]), evidence("A web page.", origin="external")])
    olga, there = team.outsider, "project:rival/web"
    create_scope(there, actor=olga.account)
    reviewer = team.add("rolf", org=OTHER_ORG, reviewer=[there])

    exported = getattr(team, role)
    assert send(olga, export(exported, "jsonl"), "memory.jsonl", there)["outcomes"] == {"queued": 4}
    for candidate in reviewer.all("/candidates", outcome="queued"):
        reviewer.decide(candidate, "approve")

    for before, after in zip(records(exported), records(reviewer, there), strict=True):
        if role == "reader":
            before["evidence"] = [piece | {"text": piece["quote"]} for piece in before["evidence"]]
        assert before | {"id": "", "scope": ""} == after | {"id": "", "scope": ""}


@pytest.mark.parametrize(("format_", "filename"), [("markdown", "AGENTS.md"), ("csv", "memory.csv")])
def test_the_other_formats_read_back_as_the_same_texts(team, format_, filename):
    for text in AWKWARD:
        team.admit(WEB, text)
    assert Read(filename, export(team.reader, format_)).texts == AWKWARD


def test_no_cell_is_a_formula(team):
    team.admit(WEB, AWKWARD[0])
    (row,) = csv.DictReader(io.StringIO(export(team.reader, "csv").removeprefix("\ufeff")))
    assert (row["text"], row["type"], row["scope"]) == (f"'{AWKWARD[0]}", "decision", WEB)


@settings(derandomize=True, max_examples=1000, deadline=None)
@given(
    st.lists(st.sampled_from([*"a1 \n.)#>-+=*_`~[]()<!&;:|\\", "<b>", "@a", "](", "![a](a)"]), min_size=1, max_size=12)
)
def test_no_text_starts_a_block_or_acts(pieces):
    text = "".join(pieces)
    assume(text.strip())
    tokens = MarkdownIt("commonmark").enable("table").parse(f"- {escape_markup(text)}\n")
    assert [token.type for token in tokens[:4]] == ["bullet_list_open", "list_item_open", "paragraph_open", "inline"]
    assert not {"html_inline", "image"} & {child.type for child in tokens[3].children}


def test_markdown_loads_no_file_and_hides_no_character():
    assert escape_markup("@a.md, (@b.md) and\n@c.md") == r"\@a.md, (\@b.md) and \@c.md"
    assert escape_markup("Mail ops@example.com about snake_case.") == "Mail ops@example.com about snake_case."
    assert (
        escape_markup("Use `@a.md` and `<b>`, not [x](javascript:y)")
        == r"Use `@a.md` and `<b>`, not [x]\(javascript:y)"
    )
    assert escape_markup("Be kind\U000e0041") == r"Be kind\<U+E0041>"


def test_markdown_says_where_and_until_when_a_claim_holds(team):
    team.admit(WEB, "Tea without sugar.", type="preference", subject="ana", valid_until="2999-01-01T00:00:00Z")
    expected = f"## Preferences\n\n- Tea without sugar. (only in {WEB}) (until 2999-01-01 00:00 UTC)\n"
    assert export(team.reviewer, "markdown", ANA).endswith(expected)


def test_an_export_is_a_ledger_event(team):
    team.admit(WEB, RULES[0])
    export(team.reader, "csv")
    event = Event.objects.get(action="scope.exported")
    assert (event.actor.name, event.scope.key, event.details) == ("rita", WEB, {"format": "csv", "claims": 1})


def test_more_claims_take_no_more_queries(team):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            export(team.reviewer, "jsonl")
        return len(captured)

    team.admit(WEB, RULES[0])
    for_one = queries()
    for text in RULES[1:4]:
        team.admit(WEB, text)
    assert queries() == for_one
