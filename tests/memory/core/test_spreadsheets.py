import csv
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory.core.spreadsheets import as_written, write_csv_lines


def cells(*row, delimiter=","):
    text = "".join(write_csv_lines([row])).removeprefix("\ufeff")
    return [cell for line in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) for cell in line]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-v is the flag", "@SUM(A1)", " =1+1", "＝1+1"])
def test_text_that_opens_like_a_formula_is_marked_as_text(text):
    assert cells(text) == [f"'{text}"]


@pytest.mark.parametrize("text", ["a;=1+1", "a\n=1+1", 'a;"=1+1', "\t=1+1"])
def test_no_formula_appears_where_a_spreadsheet_splits_at_semicolons(text):
    assert not [cell for cell in cells("id", text, delimiter=";") if cell.lstrip('"\t').startswith("=")]


def test_numbers_times_and_plain_text_are_left_as_they_are():
    noon = datetime(2026, 3, 4, 12, tzinfo=UTC)
    assert cells(-3, -0.5, None, noon, "a = b; -v") == ["-3", "-0.5", "", "2026-03-04T12:00:00+00:00", "a = b; -v"]


def test_only_the_first_line_has_a_byte_order_mark():
    assert list(write_csv_lines([["名"], ["b"]])) == ["\ufeff名\r\n", "b\r\n"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("a '\"=-;,\t\r\n", max_size=8))
def test_a_cell_can_be_read_back_as_it_was_written(text):
    assert as_written(cells("id", text)[1]) == text
