"""Dates as people spell them. One that can be read in two ways is refused."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from dateutil import parser
from django.db import models
from django.utils.translation import gettext_lazy

from approvals.imports.readers.records import BadRowError
from approvals.messages import imports as problems


class DateOrder(models.TextChoices):
    DAY_FIRST = "dmy", gettext_lazy("Day first: 03/04/2026 is 3 April")
    MONTH_FIRST = "mdy", gettext_lazy("Month first: 03/04/2026 is March 4")


LONGEST = 64
UNIX_TIME = re.compile(r"(\d{10})(?:\.?(\d{3})\d{0,3}|\.\d+)?")
BARE_NUMBER = re.compile(r"(?!\d{8}$)\d+([.,]\d+)?")
CHINESE = re.compile(r"(\d{4}) ?年 ?(\d\d?) ?月 ?(\d\d?) ?[日号]")
# dateutil reads "GMT+8" as POSIX does, eight hours behind. People mean ahead.
NAMED_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)")
YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([./ -]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
# dateutil takes what a text leaves out from a default, so two defaults show whether it left anything out.
DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001


def read_date(value: object, field: str, zone: tzinfo, order: str = "") -> datetime:
    """A time with no offset is in `zone`, and a day with no time starts at midnight."""
    try:
        moment = value if isinstance(value, datetime) else _parse_moment(str(value), field, order)
    except (ValueError, ArithmeticError):
        raise BadRowError(problems.NOT_A_DATE(field=field)) from None
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def parse_last_moment(day: date) -> datetime:
    """In mem0, a memory holds all through its `expiration_date`, in UTC."""
    return datetime.combine(day, time.max, UTC)


def _parse_moment(text: str, field: str, order: str) -> datetime:
    text = unicodedata.normalize("NFKC", text).strip().removeprefix("'")
    if len(text) > LONGEST:
        raise ValueError
    if unix := UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1]), UTC) + timedelta(milliseconds=int(unix[2] or 0))
    if BARE_NUMBER.fullmatch(text):
        raise BadRowError(problems.BARE_NUMBER(field=field))
    with suppress(ValueError):
        return datetime.fromisoformat(text)

    text = NAMED_OFFSET.sub(" ", CHINESE.sub(r"\1-\2-\3 ", text))
    if numeric := YEAR_LAST.search(text):
        text = text.replace(numeric[0], _put_year_first(numeric, field, order))
    first, second = (parser.parse(text, default=default, tzinfos=_make_zone_lookup(field)) for default in DEFAULTS)
    if first != second:
        raise ValueError
    return first


def _put_year_first(numeric: re.Match[str], field: str, order: str) -> str:
    first, second, year = int(numeric[1]), int(numeric[3]), numeric[4]
    if not order:
        may_open_with_year = len(year) == 2 and second <= 12
        if may_open_with_year or (first != second and max(first, second) <= 12):
            raise BadRowError(problems.AMBIGUOUS_DATE(field=field, date=numeric[0]))
        order = DateOrder.DAY_FIRST if first > 12 else DateOrder.MONTH_FIRST
    day, month = (first, second) if order == DateOrder.DAY_FIRST else (second, first)
    if month > 12:
        raise BadRowError(problems.WRONG_DATE_ORDER(field=field, date=numeric[0]))
    return f"{parser.parserinfo().convertyear(int(year))}-{month:02}-{day:02}"


def _make_zone_lookup(field: str) -> Callable[[str | None, int | None], tzinfo | None]:
    def zone(name: str | None, offset: int | None) -> tzinfo | None:
        if name and offset is None:
            raise BadRowError(problems.ZONE_LETTERS(field=field))
        return None if offset is None else timezone(timedelta(seconds=offset))

    return zone
