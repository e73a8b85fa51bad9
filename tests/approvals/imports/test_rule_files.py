"""An entry keeps what gives it its meaning, and a line that says nothing by itself is no entry."""

import pytest

from approvals.imports.readers.records import LeftOut
from tests.approvals.imports.files import Read


@pytest.mark.parametrize(
    ("above", "context"),
    [
        ("## Never\n", "Never: "),
        ("**Never:**\n", "Never: "),
        ("**Never**\n\n", "Never: "),
        ("NEVER\n", "NEVER: "),
        ("Never\n-----\n", "Never: "),
        ("### ❌\n", "❌: "),
        ("## 3. Anti-patterns\n", "Anti-patterns: "),
        ("You must not:\n<!-- see the wiki -->\n\n", "You must not: "),
        ("Under no circumstances should you\n", "Under no circumstances should you: "),
        ("The following are forbidden.\n\n", "The following are forbidden: "),
        ("- Never:\n", "Never: "),
        ("1. Never do these:\n", "Never do these: "),
        ("<forbidden_actions>\n", "Forbidden actions: "),
        ("<details>\n<summary>On Windows</summary>\n\n", "On Windows: "),
        ("## Backend\n### Never\n#### Git\n", "Backend › Never › Git: "),
        ("Never do the following:\n### Git\n", "Never do the following › Git: "),
        ("When releasing:\n\nNever:\n", "When releasing › Never: "),
        ("##二、禁止事项\n", "禁止事项："),
        ("如果新增了依赖，需要：\n", "如果新增了依赖，需要："),
        ("# Python style guide\n## General rules\n", "Python style: "),
        ("# Team rules\n## Do's and Don'ts\n### Do\n", ""),
        ("# When editing CLAUDE.md\n", "When editing CLAUDE.md: "),
        ("# CLAUDE.md\n", ""),
        ("## Never\n## Notes\n", ""),
        ("Never:\n\nAlways:\n", "Always: "),
    ],
)
def test_each_item_keeps_what_stands_above_it(above, context):
    texts = Read("AGENTS.md", f"{above}- Push to main\n- Skip the review\n").texts
    assert texts == [f"{context}Push to main", f"{context}Skip the review"]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("Always:\n- Run tests\nNever:\n- Push to main\n", ["Always: Run tests", "Never: Push to main"]),
        ("- Avoid:\n- Deep nesting\n- Prefer:\n- Early returns\n", ["Avoid: Deep nesting", "Prefer: Early returns"]),
        ("**Never**\n- Log tokens\n\nRotate keys yearly.\n", ["Never: Log tokens", "Rotate keys yearly."]),
        (
            "DO NOT:\nMutate props\nUse classes\n\nUse hooks.\n",
            ["DO NOT: Mutate props", "DO NOT: Use classes", "Use hooks."],
        ),
        ("<never>\nPush to main\n</never>\nUse tabs\n", ["Never: Push to main", "Use tabs"]),
        ("- **Never**:\n  - Push to main\n- Use tabs\n", ["Never: Push to main", "Use tabs"]),
        ("**Backend**\n\nUse tabs.\n\n**Web**\n\nUse spaces.\n", ["Backend: Use tabs.", "Web: Use spaces."]),
        ("| a |\n|---|\n| 1 |\nNever:\n- Push to main\n", ["a: 1", "Never: Push to main"]),
        ("## Don't\n- Don't skip hooks\n- No error handling\n", ["Don't skip hooks", "Don't: No error handling"]),
        ("Do not:\n\nUse emojis.\n\nNote: tabs are fine.\n", ["Do not: Use emojis.", "Note: tabs are fine."]),
        (
            "**Before merging**\n- Rebase\n\nAfter merging:\n- Tag it\n",
            ["Before merging: Rebase", "After merging: Tag it"],
        ),
        (
            "Never:\n1. Drop tables\n\nWe lost data.\n\n2. Rotate keys\n",
            ["Never: Drop tables\n   We lost data.", "Never: Rotate keys"],
        ),
        ("Never commit secrets.\n\n- Use tabs\n", ["Never commit secrets.", "Use tabs"]),
        ("## Production\n- Show product names\n", ["Production: Show product names"]),
        ("Never:\n- Use var\n- Always:\n  - Use const\n", ["Never: Use var", "Always: Use const"]),
        ("Never:\n\nWe learnt this.\n\n- Use var\n", ["Never: We learnt this.", "Never: Use var"]),
        ("Never:\n```\nrm -rf\n```\n- Use var\n", ["Never: `rm -rf`\n- Use var"]),
        ("## Mistakes\n### Do\n- Use the ORM\n", ["Mistakes › Do: Use the ORM"]),
        ("## Invoices\n- Invoices go out on Mondays.\n", ["Invoices go out on Mondays."]),
    ],
)
def test_a_label_reaches_as_far_as_a_reader_takes_it(content, texts):
    assert Read("AGENTS.md", content).texts == texts


@pytest.mark.parametrize(
    "content",
    [
        "Use one of these loggers:\n- structlog in services\n- logging in scripts",
        "To release, do the following in order:\n1. Tag the commit\n2. Push the tag",
        "The front end uses:\n- React 19\n- Tailwind",
        "Never retry a charge.\n\n**Why:** we charged 40 customers twice.",
        "金额一律用整数分存储。\n原因：浮点数会有舍入误差。",
        "- Keep migrations reversible.\n  - Except those that drop data",
        "- Restart the worker after a deploy.\n- Otherwise it runs the old code.",
        "Never do any of the things listed here. They have caused outages.\n- Flush the cache",
        "Tests use a real database.\n**How to apply:**\n- Start it with Docker",
        "- Dropping tables\n- Rotating keys\n\nNever do any of the above.",
    ],
)
def test_lines_that_would_mislead_apart_are_one_entry(content):
    assert Read("AGENTS.md", content).texts == [content.removeprefix("- ")]


def test_a_list_too_long_for_one_entry_repeats_its_lead_in():
    items = [f"Keep the receipts of shop {number} for seven years" for number in range(30)]
    texts = Read("AGENTS.md", "- Follow the tax law.\n" + "".join(f"  - {item}\n" for item in items)).texts
    assert texts == [f"Follow the tax law: {item}" for item in items]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("Run the tests with:\n```sh\nmake test\n```\n", ["Run the tests with: `make test`"]),
        ("Log through the wrapper, for example:\n```\nif a:\n    log(a)\n```\n", ["Log through the wrapper"]),
        ("Example:\n```\nmake test\n```\n", []),
        ("The config looks like this:\n\n    server {\n      # port\n    }\n", []),
    ],
)
def test_code_is_no_entry_but_a_short_command_completes_its_lead_in(content, texts):
    assert Read("AGENTS.md", content).texts == texts


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("@docs/style.md", LeftOut.INCLUDE),
        ("- Git workflow: @~/.claude/git.md", LeftOut.INCLUDE),
        ("详见 @docs/db.md", LeftOut.INCLUDE),
        ("- [Testing](docs/testing.md) — how we test", LeftOut.LINKS),
        ("1. [Style](#style)", LeftOut.LINKS),
        ("[![CI](https://example.com/b.svg)](https://example.com)", LeftOut.LINKS),
        ("[docs]: https://example.com/docs", LeftOut.LINKS),
        ("## References\n- https://example.com/a", LeftOut.LINKS),
        ("src/\n├── api/\n└── core/", LeftOut.CODE),
        ("- ~~Run Jenkins~~", LeftOut.COMMENT),
        ("**Notes:**", LeftOut.LABEL),
        ("**Further Reading**", LeftOut.LABEL),
    ],
)
def test_a_line_that_says_nothing_by_itself_is_left_out_and_counted(line, kind):
    read = Read("CLAUDE.md", line)
    assert (read.texts, read.left_out) == ([], [kind])


@pytest.mark.parametrize(
    "line", ["Read @docs/db.md before you change a table.", "@types/node", "Staging: https://staging.example.com"]
)
def test_a_rule_that_mentions_a_path_or_a_link_stays(line):
    assert Read("CLAUDE.md", f"- {line}").texts == [line]


def test_a_row_keeps_its_column_names():
    content = (
        "| **Do** | Don't |\n|---|---|\n| `a \\| b` | `Union` |\n| | print |\n\n|环境|备注|\n|-|-|\n|测试|每晚重置|"
    )
    assert Read("a.md", content).texts == ["Do: `a | b`; Don't: `Union`", "Don't: print", "环境：测试；备注：每晚重置"]


@pytest.mark.parametrize(
    ("settings", "bound"),
    [
        ("globs: *.{ts,tsx}, *.go\nalwaysApply: false", " (in files matching `*.{ts,tsx}`, `*.go`)"),
        ('paths:\n  - "api/**"', " (in files matching `api/**`)"),
        ("globs: *.ts\nalwaysApply: true", ""),
        ("applyTo: '**'", ""),
        ("description: Style\nglobs:\nalwaysApply: false", ""),
    ],
)
def test_a_rule_for_some_files_says_which(settings, bound):
    assert Read("style.mdc", f"---\n{settings}\n---\n- Use tabs\n").texts == [f"Use tabs{bound}"]


@pytest.mark.parametrize(
    "content",
    [
        "rules:\n  do_not:\n    - push to main\n  testing:\n    runner: jest\n",
        '{\n  "rules": {\n    "do_not": [\n      "push to main"\n],\n    "testing": {\n      "runner": "jest"\n}}}',
    ],
    ids=["yaml", "json"],
)
def test_rules_in_yaml_or_json_keep_their_keys(content):
    assert Read(".cursorrules", content).texts == ["do not: push to main", "testing: runner: jest"]
