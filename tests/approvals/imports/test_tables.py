from datetime import UTC, date, datetime

import pytest

from approvals.imports.readers.records import LeftOut
from memory.core.errors import InvalidError, TooLargeError
from tests.approvals.imports.files import Read, workbook

MEANT = [
    ("Ship on Tuesdays, not Fridays", "decision", datetime(2026, 3, 4, tzinfo=UTC)),
    ("Pin versions", "fact", None),
]


def meaning(read):
    return [(proposal.text, proposal.type, proposal.valid_from) for proposal in read.proposals]


@pytest.mark.parametrize(
    "content",
    [
        'text,type,valid_from\n"Ship on Tuesdays, not Fridays",decision,2026-03-04\nPin versions,,\n',
        '\ufefftext,type,valid_from\r\n"Ship on Tuesdays, not Fridays",decision,2026-03-04\r\nPin versions\r\n',
        "Text\n\n TEXT ;Type;Valid From\n;;\nShip on Tuesdays, not Fridays;DECISION;4 Mar 2026\nPin versions;Lesson;",
        "sep=\t\nValid-From\ttext\ttype\n2026/3/4\tShip on Tuesdays, not Fridays\tDecision\n\tPin versions\t\n",
        ',text, type, valid_from,\n0, "Ship on Tuesdays, not Fridays", decision, 20260304,\n1,Pin versions,fact,,',
        'text,type,valid_from  \n"Ship on Tuesdays, not Fridays" ,Decision.,"2026-03-04"  \nPin versions  ',
        "text|type|valid_from\nShip on Tuesdays, not Fridays|decision|2026-03-04\ntext|type|valid_from\nPin versions||",
    ],
)
def test_a_table_means_the_same_however_it_was_saved(content):
    read = Read("rules.csv", content)
    assert (meaning(read), read.problems) == (MEANT, {})


def test_in_a_single_column_a_comma_is_part_of_the_text():
    assert Read("rules.csv", 'text\nOne, two; three\n"Four, ""five"""\n').texts == ["One, two; three", 'Four, "five"']


def test_a_spreadsheets_text_file_is_a_table():
    assert Read("rules.txt", "text\ttype\nPin versions\tdecision\n").proposals[0].type == "decision"


def test_each_bad_row_is_reported_by_line_and_the_rest_is_read():
    read = Read(
        "rules.csv",
        'text,type\n"Two\nlines",fact\nUse a, b,fact\n,fact\nUse c,rumour\n"Left open,fact\nUse d,fact\n"Use e",fact\n',
    )
    assert read.texts == ["Two\nlines", "Use d", "Use e"]
    assert [entry.place.number for entry in read.entries] == [2, 8, 9]
    assert list(read.problems) == [4, 5, 6, 7]
    causes = ["more cells", "no text", "type is not", "quotation marks"]
    assert all(cause in problem for cause, problem in zip(causes, read.problems.values(), strict=True))


def test_a_bad_rows_message_repeats_none_of_it():
    read = Read("rules.csv", "text,type,valid_from\nfact,Ana is ill,\nUse a,fact,Ana is ill\n")
    assert len(read.problems) == 2
    assert "Ana" not in str(read.problems)


def test_two_text_columns_are_not_guessed_between():
    assert "same name" in Read("rules.csv", "text,Text\nUse a,Use b\n").problems[2]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "Use a,fact\nUse b,fact\n"), ("a.xlsx", workbook([["Use a", "fact"]] * 2 + [["Use b"]]))],
    ids=["csv", "xlsx"],
)
def test_a_table_without_a_header_raises_a_question(name, content):
    assert Read(name, content).questions == ["Which column holds the memory's text?"]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('text,type\n"Left open,fact\nUse a,fact\nOrder the 27",fact\n', ["Use a", 'Order the 27"']),
        ('text\n"Left open\nUse a\nOrder the 27"\n', ["Use a", 'Order the 27"']),
        ('text\n"Left open\nUse a\n"Use b, c"\n', ["Use a", "Use b, c"]),
    ],
)
def test_an_open_quote_is_reported_at_its_line_and_swallows_nothing(content, texts):
    read = Read("a.csv", content)
    assert (read.texts, list(read.problems)) == (texts, [2])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "```csv\ntext\nUse a\n```\n"),
        ("a.csv", "Here it is:\n```\ntext\nUse a\n```\n"),
        ("a.txt", "```\ntext\nUse a\n```"),
        ("a.json", '```json\n[{"text": "Use a"}]\n```\n'),
        ("a.jsonl", '```\n{"text": "Use a"}\n```\n'),
        ("a.csv", "| text | type |\n|---|---|\n| Use a | fact |\n"),
    ],
)
def test_a_file_copied_from_a_chat_is_read_without_its_fence(name, content):
    read = Read(name, content)
    assert (read.texts, read.problems) == (["Use a"], {})


def test_a_hidden_row_is_named_and_not_taken():
    def hide(book):
        book.worksheets[0].row_dimensions[3].hidden = True

    read = Read("rules.xlsx", workbook([["text"], ["Use a"], ["Use b"], ["Use c"]], adjust=hide))
    assert read.texts == ["Use a", "Use c"]
    assert "hidden" in read.problems[3]


def test_a_workbook_means_what_its_csv_means():
    rows = [["Our rules"], [], [None, "Text", "Type", "Valid from"], [None, MEANT[0][0], "Decision", date(2026, 3, 4)]]
    read = Read("rules.xlsx", workbook([["Cover"]], rows, [["text"], ["Pin versions"]]))
    assert meaning(read) == MEANT
    assert [str(entry.place) for entry in read.entries] == ["sheet 2, row 4", "sheet 3, row 2"]
    assert read.left_out == [LeftOut.SHEET, LeftOut.TITLE]


def test_a_hidden_sheet_is_left_out():
    def hide(book):
        book.worksheets[1].sheet_state = "hidden"

    read = Read("rules.xlsx", workbook([["text"], ["Use a"]], [["text"], ["Use b"]], adjust=hide))
    assert (read.texts, read.left_out) == (["Use a"], [LeftOut.SHEET])


def test_a_merged_cell_speaks_for_each_of_its_rows():
    rows = [["type", "text"], ["decision", "Use a"], [None, "Use b"], [None, "Use c"]]
    read = Read("rules.xlsx", workbook(rows, adjust=lambda book: book.worksheets[0].merge_cells("A2:A3")))
    assert [proposal.type for proposal in read.proposals] == ["decision", "decision", "fact"]


def test_cells_that_hold_no_words_are_reported():
    read = Read("rules.xlsx", workbook([["text"], ["#N/A"], [date(2026, 3, 4)], ["Use a"]]))
    assert (read.texts, list(read.problems)) == (["Use a"], [2, 3])


@pytest.mark.parametrize("content", [b"text\nUse a\n", workbook([["text"], ["Use a"]])[:-40]], ids=["csv", "cut"])
def test_a_damaged_workbook_is_refused(content):
    with pytest.raises(InvalidError, match="damaged"):
        Read("rules.xlsx", content)


def test_a_sheet_whose_columns_run_past_the_limit_is_refused():
    rows = [["text", *(f"c{number}" for number in range(99)), "user"], ["Likes tea", *[1] * 99, "ana"]]
    with pytest.raises(TooLargeError, match="100 columns"):
        meaning(Read("a.xlsx", workbook(rows)))
