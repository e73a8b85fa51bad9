from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from approvals.imports.readers.dates import read_date
from approvals.imports.readers.records import BadRowError

SHANGHAI = ZoneInfo("Asia/Shanghai")


def problem_with(text, order=""):
    with pytest.raises(BadRowError) as refusal:
        read_date(text, "valid_from", UTC, order)
    return str(refusal.value.problem)


@pytest.mark.parametrize(
    "text",
    ["2026-03-04", "2026/3/4", "2026.03.04", "20260304", "4 March 2026", "March 4th, 2026", "Wed, 04 Mar 2026",
     "4-Mar-26", "2026年3月4日", "２０２６－０３－０４", " 2026-03-04 00:00 "],
)  # fmt: skip
def test_a_day_starts_at_midnight_in_the_scopes_zone(text):
    assert read_date(text, "valid_from", SHANGHAI) == datetime(2026, 3, 4, tzinfo=SHANGHAI)


@pytest.mark.parametrize(
    "value",
    ["2026-03-25T13:30:00Z", "2026-03-25 21:30+08:00", "2026-03-25 21:30 GMT+8", "25/03/2026 13:30 UTC",
     "3/25/2026 9:30 PM", "3/25/26 21:30", "25.03.2026 21:30:00", 1774445400, "1774445400000"],
)  # fmt: skip
def test_a_time_is_the_same_instant_however_it_is_spelt(value):
    assert read_date(value, "valid_from", SHANGHAI) == datetime(2026, 3, 25, 13, 30, tzinfo=UTC)


@pytest.mark.parametrize("text", ["03/04/2026", "3.4.2026", "03-04-2026", "25/03/26"])
def test_an_open_order_is_not_guessed(text):
    assert f"{text} can be read in more than one way" in problem_with(text)


@pytest.mark.parametrize(("order", "month", "day"), [("dmy", 4, 3), ("mdy", 3, 4)])
def test_a_named_order_settles_it_and_leaves_iso_dates_alone(order, month, day):
    assert read_date("03/04/2026", "valid_from", UTC, order) == datetime(2026, month, day, tzinfo=UTC)
    assert read_date("2026/03/04", "valid_from", UTC, order) == datetime(2026, 3, 4, tzinfo=UTC)


def test_a_date_against_the_named_order_is_not_turned_around():
    assert "no date in this order" in problem_with("25/03/2026", "mdy")


@pytest.mark.parametrize("text", ["March 2026", "4 March", "Friday", "10:30", "soon", "2026-02-30", "2026-13-04", True])
def test_part_of_a_date_is_not_filled_in(text):
    assert "not a whole date" in problem_with(text)


def test_a_serial_number_and_a_zones_letters_are_refused():
    assert "bare number" in problem_with("46085")
    assert "Use an offset" in problem_with("2026-03-04 10:00 CST")
