import pytest

from approvals.imports.readers import markdown
from approvals.imports.readers.records import LeftOut
from memory.core.errors import InvalidError
from tests.approvals.imports.files import Read

NOTES = """\
---
description: House rules
globs: *.ts
---
# Shop

Orders ship from Leeds,
never from York.

## Testing

Before a release:

1. Run the slow tests.
   - Keep `__init__.py` and *.pyc out of it.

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


def test_list_items_and_paragraphs_are_entries():
    assert Read("CLAUDE.md", NOTES).texts == [
        "Orders ship from Leeds, never from York.",
        "Before a release:",
        "Run the slow tests.",
        "Keep `__init__.py` and *.pyc out of it.",
        "Invoices go out on Mondays.",
    ]


def test_what_is_no_entry_is_counted():
    assert Read("rules.mdc", NOTES).left_out == [LeftOut.FRONT_MATTER, LeftOut.CODE, LeftOut.TABLE, LeftOut.COMMENT]


def test_the_place_and_the_headings_are_the_evidence():
    evidence = [proposal.evidence[0] for proposal in Read("CLAUDE.md", NOTES).proposals]
    assert evidence[2].text == "CLAUDE.md, line 14 › Shop › Testing › Before a release:\n\nRun the slow tests."
    assert (evidence[2].quote, evidence[2].origin) == ("Run the slow tests.", "agent")
    assert evidence[4].text.startswith("CLAUDE.md, line 29 › Shop › Billing\n")


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_byte_order_mark_and_line_ends_make_no_difference(line_end):
    saved = NOTES.replace("\n", line_end).encode("utf-8-sig")
    assert Read("CLAUDE.md", saved).entries == Read("CLAUDE.md", NOTES).entries


@pytest.mark.parametrize("window", [1, 7, 40])
def test_reading_in_pieces_gives_what_reading_it_whole_gives(monkeypatch, window):
    whole = Read("CLAUDE.md", NOTES * 3)
    monkeypatch.setattr(markdown, "WINDOW", window)
    in_pieces = Read("CLAUDE.md", NOTES * 3)
    assert (in_pieces.entries, in_pieces.left_out) == (whole.entries, whole.left_out)


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("Likes tea\n§\nLikes jam\n§\n", ["Likes tea", "Likes jam"]),
        ("Likes tea. § Likes jam.", ["Likes tea.", "Likes jam."]),
        ("Follow the lease. § 5 and the § sign stay.", ["Follow the lease. § 5 and the § sign stay."]),
        ("---\n\n## Style\n\n- Use tabs\n\n---\n", ["Use tabs"]),
        ("<rules>\n- Use tabs\n- <script setup> is our style\n</rules>\n", ["Use tabs", "<script setup> is our style"]),
        ("• Use tabs\n• Pin versions\n", ["Use tabs", "Pin versions"]),
        ("<!-- old --> Use tabs\n", ["Use tabs"]),
        ("[docs]: https://example.com/docs\n", ["[docs]: https://example.com/docs"]),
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
    assert read.texts == ["Ship 5\xa0kg boxes", "Tape them", "Weigh them"]
