"""Dates, months, weekdays and clock times."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal

from memory.wording.details import Detail, Reading, blank_out
from memory.wording.numerals import ORDINAL_WORD, SMALL_CHINESE, UNDER_HUNDRED, parse_numeral
from memory.wording.words import END, START, join_any_of

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = [name[:3] for name in _MONTH_NAMES.split()]
_WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

_MONTH = rf"{START}(?P<month>{join_any_of(_MONTH_NAMES + ' sept ' + ' '.join(_MONTHS))}){END}"
_DAY = rf"(?P<day>(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?{END}(?![:.]\d| ?[ap]m{END}|%)|{ORDINAL_WORD})"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_SMALL = rf"(?:(?<!\d)\d{{1,2}}|{SMALL_CHINESE})"
_CHINESE_YEAR = r"(?P<year>(?<!\d)(?:19|20)\d\d|[一二][零〇九][零〇一二三四五六七八九]{2}) ?年"
_CHINESE_WEEK = r"(?<![\d一二两三四五六七八九十])(?:周|週|星期|礼拜)"
_WEEKDAY = (
    rf"{START}(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|(?-i:Mon|Wed|Sat|Sun)|tues?|thu(?:rs?)?|fri){END}"
    rf"|{_CHINESE_WEEK}[一二三四五六日天](?![次个天遍]|小时)"
)
_HALF_DAY = rf"(?: ?(?P<half>[ap]\.m\.|[ap]m{END}|in the (?:morning|afternoon|evening)|at night))"
_CHINESE_HALF_DAY = "(?P<half>凌晨|清晨|早上|早晨|上午|中午|下午|傍晚|晚上|夜里|半夜|[早晚](?!一点))"
_RELATIVE = re.compile(
    rf"{START}(?:yesterday|today|tonight|tomorrow|ago|(?:last|next|this|past) (?:week|month|year|night|summer|\w+day))"
    r"|[昨今明前后][天晚日年]|去年|[上下本这]个?(?:周|月|星期|礼拜)|[天周月年][前后]",
    re.IGNORECASE,
)


def has_relative_date(text: str) -> bool:
    """Whether the text counts from an unstated day, so that it can imply a date that it does not write."""
    return _RELATIVE.search(text) is not None


def read_dates(text: str) -> list[Detail]:
    found: list[Detail] = []
    for pattern, read in _FORMS:
        if details := [detail for match in pattern.finditer(text) if (detail := read(match))]:
            found += details
            text = blank_out(text, details)
    return found


def _read_number(written: str) -> int:
    if written[:3].lower() in _MONTHS:
        return _MONTHS.index(written[:3].lower()) + 1
    value = parse_numeral(re.sub(r"(?i)(?<=\d)(?:st|nd|rd|th)", "", written))
    return -1 if value is None else int(value)


def _read_calendar_date(match: re.Match[str]) -> Detail | None:
    return _make_date(match, {part: _read_number(written) for part, written in match.groupdict().items() if written})


def _read_slashed_date(match: re.Match[str]) -> Detail | None:
    if match[0] in ("1/2", "1/3", "2/3", "1/4", "3/4", "24/7"):
        return None
    first, second = int(match["first"]), int(match["second"])
    year = (
        {"year": 2000 + int(match["year"]) if len(match["year"]) == 2 else int(match["year"])} if match["year"] else {}
    )
    return _make_date(match, {"month": first, "day": second, **year}, {"month": second, "day": first, **year})


def _make_date(match: re.Match[str], *readings: dict[str, int]) -> Detail | None:
    valid = tuple(date for date in readings if 1 <= date.get("month", 1) <= 12 and 1 <= date.get("day", 1) <= 31)
    if not valid:
        return None
    slots = tuple(part for part in ("day", "month", "year") if part in valid[0])
    figures = tuple(valid[0][part] for part in ("day", "year") if part in valid[0])
    return Detail("date", match[0], match.start(), valid, slots, figures)


def _read_weekday(match: re.Match[str]) -> Detail:
    days = [
        _WEEKDAYS.index(name[:3].lower()) if name.isascii() else min("一二三四五六日天".index(name[-1]), 6)
        for name in match.groups()
        if name
    ]
    covered = [(days[0] + step) % 7 for step in range((days[-1] - days[0]) % 7 + 1)]
    return Detail("date", match[0], match.start(), tuple({"weekday": day} for day in covered), ("weekday",))


def _read_part_of_week(match: re.Match[str]) -> Detail:
    days = range(5, 7) if match["weekend"] else range(5)
    return Detail("date", match[0], match.start(), tuple({"weekday": day} for day in days), loose=True)


def _read_decade(match: re.Match[str]) -> Detail:
    first = int(match[0][:4])
    return Detail("date", match[0], match.start(), tuple({"year": first + step} for step in range(10)), ("year",))


def _read_quarter(match: re.Match[str]) -> Detail:
    quarter = _read_number(match[match.lastindex or 0])
    months = tuple({"month": month} for month in range(3 * quarter - 2, 3 * quarter + 1))
    return Detail("date", match[0], match.start(), months, ("month",))


def _read_clock(match: re.Match[str]) -> Detail | None:
    parts = match.groupdict()
    spoken = {"half": 30, "半": 30, "quarter": 15, "一刻": 15, "三刻": 45}
    hour = _read_number(parts["hour"])
    minute = spoken.get((parts.get("minute") or "").lower()) or _read_number(parts.get("minute") or "0")
    if not (0 <= hour <= 24 and 0 <= minute < 60):
        return None
    past = -minute if parts.get("direction") == "to" else minute
    hours = _list_hours(hour, (parts.get("half") or "").lower(), padded=parts["hour"].startswith("0"))
    readings: tuple[Reading, ...] = tuple({"clock": (60 * each + past) % 1440} for each in hours)
    figures = (hour, hour % 12) if minute == 0 else (hour + Decimal(minute) / 100, 100 * hour + minute)
    return Detail("date", match[0], match.start(), readings, ("clock",), figures)


def _list_hours(hour: int, half: str, *, padded: bool) -> Iterator[int]:
    if hour > 12 or hour == 0 or (padded and not half):
        yield hour
    elif not half:
        yield from (hour, hour + 12)
    elif re.search("night|晚|夜", half) and hour % 12 < 5:
        yield hour % 12
    elif half == "中午":
        yield hour if hour > 10 else hour + 12
    else:
        yield hour % 12 + (12 if re.search("^p|afternoon|evening|night|下午|晚|夜", half) else 0)


def _read_noon_or_midnight(match: re.Match[str]) -> Detail:
    reading = {"clock": 720 if match["noon"] else 0}
    return Detail("date", match[0], match.start(), (reading,), ("clock",), (12,), loose=not match[0].isascii())


_HOUR = rf"(?P<hour>(?<![\d.:])\d{{1,2}}|{START}{UNDER_HUNDRED})"
# 点 is also a point, made or decimal, and 一点 is "a little".
_CHINESE_HOUR_ALONE = (
    rf"(?!一点(?![钟半整]))(?<![第这那几十有下])(?P<hour>{_SMALL}) ?[点點]"
    r"(?![一二三四五六七八九](?![十刻])|建议|要求|原因)"
)
_CHINESE_MINUTE = (
    r"(?:钟|整| ?(?P<minute>半|[一三]刻|\d\d(?!\d)|[零二三四五]?十[一二三四五六七八九]?|零[一二三四五六七八九])分?)?"
)

# Longer forms come first: each hides what it has read from those after it.
_FORMS: list[tuple[re.Pattern[str], Callable[[re.Match[str]], Detail | None]]] = [
    (re.compile(pattern, re.IGNORECASE | re.ASCII), read)
    for pattern, read in [
        (rf"{START}{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)", _read_calendar_date),
        (rf"{START}(?<![./])(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.]{_YEAR}", _read_slashed_date),
        (rf"{START}(?<![./])(?P<first>\d\d?)/(?P<second>\d\d?)(?:/(?P<year>\d\d))?{END}(?!/)", _read_slashed_date),
        (rf"{START}{_YEAR}[-/](?P<month>\d\d){END}", _read_calendar_date),
        (rf"(?:{_CHINESE_YEAR} ?)?(?P<month>{_SMALL}) ?月份?(?: ?(?P<day>{_SMALL}) ?[日号號])?", _read_calendar_date),
        (_CHINESE_YEAR, _read_calendar_date),
        (rf"(?<![:.]){START}{_DAY} (?:of )?{_MONTH}(?:,? {_YEAR})?", _read_calendar_date),
        (rf"(?!(?-i:may) \d+ [a-z]){_MONTH}\.? (?:the )?{_DAY}(?:,? {_YEAR})?", _read_calendar_date),
        (rf"{_MONTH},? (?:of )?{_YEAR}", _read_calendar_date),
        (
            rf"{START}(?P<month>{join_any_of(_MONTH_NAMES.replace('march', '').replace('may', ''))}){END}",
            _read_calendar_date,
        ),
        (rf"(?:(?<=[a-z][ -])(?=(?-i:M))|(?<=\bin )|(?<=\bof )){_MONTH}", _read_calendar_date),
        (rf"(?:(?<=\bin )|(?<=since )|(?<=until )){_YEAR}(?! ?(?:ms|[a-z]+s){END})", _read_calendar_date),
        (rf"{START}(?:19|20)\d0s{END}", _read_decade),
        (r"(?<![\d每])(?P<day>\d\d?) ?[日号](?=之?前|截止|发|起)", _read_calendar_date),
        (rf"(?:(?<=月)|(?<=月 ))(?P<day>{_SMALL}) ?[日号號]", _read_calendar_date),
        (rf"(?<=the )(?=\d\d?[a-z]){_DAY}(?= of| ?[.,;]|$)", _read_calendar_date),
        (rf"({_WEEKDAY})(?: ?(?:[-–~到至]|to|through) ?({_WEEKDAY}))?", _read_weekday),
        (rf"{START}(?:Q([1-4])|(first|second|third|fourth) quarter){END}|第?([一二三四])季度", _read_quarter),
        (rf"(?P<weekend>{START}weekends?|周末)|{START}weekdays?|(?<![个\d])工作日", _read_part_of_week),
        (
            rf"(?:{_CHINESE_HALF_DAY} ?)(?P<hour>{_SMALL}) ?(?:[点點:]|时(?!间)){_CHINESE_MINUTE}",
            _read_clock,
        ),
        (rf"(?<![\d.:])(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?(?!\d){_HALF_DAY}?", _read_clock),
        (rf"{START}(?P<minute>half|quarter) (?P<direction>past|to) {_HOUR}{_HALF_DAY}?", _read_clock),
        (rf"{_HOUR}(?:[. ](?P<minute>\d\d|fifteen|thirty|forty[ -]five))?(?: o['’]clock)?{_HALF_DAY}", _read_clock),
        (rf"{_HOUR} o['’]clock", _read_clock),
        (rf"{_CHINESE_HOUR_ALONE}{_CHINESE_MINUTE}", _read_clock),
        (rf"(?P<noon>{START}(?:noon|midday){END}|中午|正午)|{START}midnight{END}|午夜|半夜", _read_noon_or_midnight),
    ]
]
