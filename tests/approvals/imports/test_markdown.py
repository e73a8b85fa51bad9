import pytest

from approvals.imports.readers.markdown import blocks
from approvals.imports.readers.records import LeftOut
from memory.core.errors import InvalidError
from memory.wording.secrets import mask_secrets
from tests.approvals.imports.files import Read

LONG = "The services of the shop run on two clusters that the platform team keeps"
NOTES = """\
---
description: House rules
alwaysApply: true
---
# Rules

Orders ship from Leeds,
never from York.

## Testing

Before a release:

1. Run the slow tests.
2. Keep `__init__.py` and *.pyc out of it.

```
- no entry
```

| a | b |
|---|---|
| 1 | 2 |

<!-- a note

for people -->
## Billing
> Invoices go out on Mondays.
"""


def test_list_items_paragraphs_and_rows_are_entries():
    assert Read("CLAUDE.md", NOTES).texts == [
        "Orders ship from Leeds, never from York.",
        "Testing › Before a release: Run the slow tests.",
        "Testing › Before a release: Keep `__init__.py` and *.pyc out of it.",
        "Testing: a: 1; b: 2",
        "Billing: Invoices go out on Mondays.",
    ]


def test_what_is_no_entry_is_counted():
    left_out = {LeftOut.FRONT_MATTER, LeftOut.CODE, LeftOut.LABEL, LeftOut.COMMENT}
    assert sorted(Read("rules.mdc", NOTES).left_out) == sorted(left_out)


def test_the_entry_at_its_place_is_the_evidence():
    evidence = Read("CLAUDE.md", NOTES).proposals[4].evidence[0]
    assert evidence.text == "CLAUDE.md, line 29\n\nBilling: Invoices go out on Mondays."
    assert (evidence.quote, evidence.origin) == ("Billing: Invoices go out on Mondays.", "agent")


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_byte_order_mark_and_line_ends_make_no_difference(line_end):
    saved = NOTES.replace("\n", line_end).encode("utf-8-sig")
    assert Read("CLAUDE.md", saved).entries == Read("CLAUDE.md", NOTES).entries


@pytest.mark.parametrize("window", [1, 7, 40])
def test_reading_in_pieces_gives_what_reading_it_whole_gives(monkeypatch, window):
    whole = Read("CLAUDE.md", NOTES * 3)
    monkeypatch.setattr(blocks, "WINDOW", window)
    in_pieces = Read("CLAUDE.md", NOTES * 3)
    assert (in_pieces.entries, sorted(in_pieces.left_out)) == (whole.entries, sorted(whole.left_out))


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("Likes tea\n§\nLikes jam\n§\n", ["Likes tea", "Likes jam"]),
        ("Likes tea. § Likes jam.", ["Likes tea.", "Likes jam."]),
        ("Follow the lease. § 5 and the § sign stay.", ["Follow the lease. § 5 and the § sign stay."]),
        ("---\n\n## Rules\n\n- Use tabs\n\n---\n", ["Use tabs"]),
        ("<rules>\n- Use tabs\n- <script setup> is our style\n</rules>\n", ["Use tabs", "<script setup> is our style"]),
        ("• Use tabs\n• Pin versions\n", ["Use tabs", "Pin versions"]),
        ("<!-- old --> Use tabs\n", ["Use tabs"]),
        ("1、先跑测试\n（2）再合并\n-不要强推\n", ["先跑测试", "再合并", "不要强推"]),
        ("Use tabs\nPin versions.\nShip on Tuesdays\n", ["Use tabs", "Pin versions.", "Ship on Tuesdays"]),
        (
            "# Always use strict mode\n# Never commit builds\nUse tabs\n",
            ["Always use strict mode", "Never commit builds", "Use tabs"],
        ),
        ("Rules\n    - Use tabs\n    - Pin versions\n", ["Use tabs", "Pin versions"]),
        ("```markdown\n- Use tabs\n```\n", ["Use tabs"]),
        ("> [!WARNING]\n> Staging is shared.\n", ["Staging is shared."]),
        (f"{LONG} and\nArgo deploys them.\n", [f"{LONG} and Argo deploys them."]),
        (
            f"{LONG}\nin Leeds. Changes need approval from the platform team, who meet weekly.\nAsk early.\n",
            [f"{LONG} in Leeds. Changes need approval from the platform team, who meet weekly. Ask early."],
        ),
        ("- 发布之前，\n  先跑测试。\n", ["发布之前，先跑测试。"]),
    ],
)
def test_entries_are_found_as_people_write_them(content, texts):
    assert Read(".cursorrules", content).texts == texts


def test_an_entry_after_a_separator_keeps_its_own_line():
    assert [entry.place.number for entry in Read("MEMORY.md", "One\n§\nTwo\n§\nThree\n").entries] == [1, 3, 5]


@pytest.mark.parametrize("opening", ["```", "<!--"])
def test_a_fence_or_comment_left_open_is_reported(opening):
    read = Read("CLAUDE.md", f"- Use tabs\n\n{opening}\n- Pin versions\n")
    assert read.texts == ["Use tabs"]
    assert "never closes" in read.problems[3]


def test_a_paragraph_that_is_too_long_does_not_stop_the_rest():
    read = Read("CLAUDE.md", f"{'word ' * 500}\n\nUse tabs\n")
    assert read.texts == ["Use tabs"]
    assert "2,000 characters" in read.problems[1]


def test_an_endless_block_is_refused():
    with pytest.raises(InvalidError, match="line 1 on is longer"):
        Read("CLAUDE.md", "word " * 500_000)


def test_a_no_break_space_after_a_mark_still_makes_a_heading_or_an_item():
    read = Read("a.md", "#\xa0Rules\n\n-\xa0Ship 5\xa0kg boxes\n\xa0\xa0-\xa0Tape them\n1.\u3000Weigh them\n")
    assert read.texts == ["Ship 5\xa0kg boxes\n  - Tape them", "Weigh them"]


def test_each_line_of_plain_text_is_an_entry():
    lines = ["Likes green tea,", "works nights", "It rains where she lives", "Allergic To Nuts", "我不吃辣", "住在上海"]
    read = Read("notes.txt", "\n".join([*lines, "```", "code", "```"]))
    assert (read.texts, read.left_out) == (lines, [LeftOut.CODE])


@pytest.mark.parametrize("name", ["CLAUDE.md", "notes.txt"])
def test_a_private_key_stays_one_entry_so_that_it_can_be_masked(name):
    body = "\n".join(f"Quillwort{line}" + "aB3/" * 12 for line in range(3))
    key = "-----BEGIN {0}-----\nProc-Type: 4,ENCRYPTED\n\n{1}\n-----END {0}-----".format("RSA PRIVATE KEY", body)
    read = Read(name, f"Works nights.\n{key}\nKeeps bees.\n")
    assert "Quillwort" not in str(list(map(mask_secrets, read.texts)))
    assert [entry.place.number for entry in read.entries] == [1, 2, 9]
