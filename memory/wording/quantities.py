"""Counts, measures, percentages and money."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import product

from memory.wording.details import Detail, Reading
from memory.wording.numerals import CHINESE, DIGITS, ENGLISH, ORDINAL_WORD, parse_numeral
from memory.wording.units import CURRENCIES, UNITS
from memory.wording.words import END, FUNCTION_WORDS, HAN, START, has_han, join_any_of, stem_content_words, stem_words

_LATIN_UNIT = join_any_of(" ".join(name for name in UNITS if name.isascii() or name[0] in "°μ"))
_OTHER_UNIT = join_any_of(" ".join(name for name in UNITS if not name.isascii() and name[0] not in "°μ"))
_UNIT = rf"(?:%|[hm](?=\d\d?[ms])|(?i:{_LATIN_UNIT}){END}|{_OTHER_UNIT})"
_CLASSIFIER = "[个個位名台条张份件只本家人层楼间辆套种项轮批封篇页行字杯瓶片粒颗箱包门节场组路核线号期级档折步道把支座]"
_PERIOD = r"(?i:second|minute|hour|day|week|fortnight|month|quarter|year|decade)"

_QUANTITY = re.compile(
    rf"(?:(?P<before>US\$|[$€£¥]|{START}(?:USD|EUR|GBP|CNY|RMB|JPY)|百分之|零下|第) ?|{START}|(?=[{HAN}])|(?<=\d[hm]))"
    rf"(?P<numeral>{DIGITS}|{ENGLISH}|{CHINESE})"
    rf"(?:(?:st|nd|rd|th){END}|(?P<discount> ?折)"
    rf"|[ -]?(?P<half>个半)?[多余]?[个個]?多?(?P<unit>{_UNIT})(?P<and_half>半| and a half)?)?"
)

# Amounts that are said without a numeral.
_IDIOMS = [
    (re.compile(pattern, re.IGNORECASE), Decimal(amount), unit, loose)
    for pattern, amount, unit, loose in [
        (rf"{START}(?:a )?quarter of an hour", "15", "minute", False),
        (rf"{START}half[ -](?:an?[ -])?(?P<unit>{_PERIOD}|kilo|mile|litre|liter){END}", "0.5", "", False),
        (rf"{START}an? (?P<unit>{_PERIOD}) and a half", "1.5", "", False),
        (rf"{START}(?:every other|a couple(?: of)?) (?P<unit>{_PERIOD})s?{END}", "2", "", True),
        (rf"{START}(?:an?|every|each|per) (?P<unit>{_PERIOD}){END}", "1", "", True),
        (r"半个?(?P<unit>小时|钟头|天|月|年|分钟|斤|公斤)", "0.5", "", False),
        (r"每个?(?P<unit>小时|天|日|周|星期|月|季度|年|分钟|秒)", "1", "", True),
        (rf"{START}hourly{END}", "1", "hour", True),
        (rf"{START}(?:daily|nightly){END}", "1", "day", True),
        (rf"{START}weekly{END}", "1", "week", True),
        (rf"{START}(?:biweekly|fortnightly){END}|隔周|双周", "2", "week", True),
        (rf"{START}monthly{END}", "1", "month", True),
        (rf"{START}quarterly{END}", "1", "quarter", True),
        (rf"{START}(?:yearly|annual(?:ly)?){END}", "1", "year", True),
        (rf"{START}once{END}", "1", "time", True),
        (rf"{START}twice{END}", "2", "time", False),
        (rf"{START}thrice{END}", "3", "time", False),
        (rf"{START}half{END}|一半|减半", "50", "%", True),
        (rf"{START}(?:both|pair|couple|twins?|doubled?){END}|[俩双]", "2", "", True),
    ]
]
_ORDINAL = re.compile(rf"{START}{ORDINAL_WORD}", re.IGNORECASE)
_CHINESE_IDIOM = re.compile("十分(?!钟)|一度|一块儿?|[一两三]成不变|一一|三五|二手|三方|四周围|十字|一次性")
_ROUGHLY = re.compile(
    join_any_of("about around roughly approximately nearly almost over under more_than ~ 约 近 大概 差不多 超过 不到")
    + " ?$",
    re.IGNORECASE,
)
_NOUN = re.compile(rf"[ -]?(?:[个個位名台条张份件只]?+([{HAN}]{{1,2}})|([A-Za-z]{{1,30}}))")
_JOINT = re.compile(r",? ?(?:and )?|零")


def read_quantities(text: str) -> list[Detail]:
    found = [detail for match in _QUANTITY.finditer(text) if (detail := _read_quantity(match))]
    taken = {index for detail in found for index in range(detail.start, detail.end)}
    for detail in _find_unnumbered(text):
        if taken.isdisjoint(range(detail.start, detail.end)):
            taken.update(range(detail.start, detail.end))
            found.append(detail)
    return _join_compounds(text, sorted(found, key=lambda detail: detail.start))


def is_rough(text: str, detail: Detail) -> bool:
    before, rest = text[max(0, detail.start - 15) : detail.start], text[detail.start : detail.end + 3]
    return bool(_ROUGHLY.search(before) or re.search(r"[多余+]|左右|上下|出头", rest))


def are_near(one: Detail, other: Detail) -> bool:
    pairs = [
        (Decimal(ours[dimension]), Decimal(theirs[dimension]))
        for ours, theirs in product(one.readings, other.readings)
        for dimension in ours.keys() & theirs.keys() - {"address"}
    ]
    return any(abs(ours - theirs) <= max(ours, theirs) / 8 for ours, theirs in pairs)


def _read_quantity(match: re.Match[str]) -> Detail | None:
    numeral, before, unit = match["numeral"], match["before"], match["unit"]
    amount = parse_numeral(numeral)
    if amount is None or (not before and _is_figure_of_speech(match)):
        return None
    if match[0].isdigit() and re.compile("[A-Za-z]{1,20}[0-9]").match(match.string, match.end()):
        return None  # the start of a hash or a code
    if match[0].isdigit() and re.compile("(?<=[A-Za-z]-)").match(match.string, match.start()):
        return replace(_measure(match, amount, "", loose=True), slots=())  # part of a name, as in us-east-1
    if match["discount"]:  # 八折 is to pay 80%, or 20% off
        paid = amount * 10 if amount < 10 else amount
        return Detail("number", match[0], match.start(), ({"percent": paid}, {"percent": 100 - paid}), ("percent",))
    if match["half"] or match["and_half"]:
        amount += Decimal("0.5")
    if before == "零下":
        amount = -amount
    elif before == "第":
        unit = None
    elif before:
        amount *= 10**6 if unit == "m" else 1
        unit = "%" if before == "百分之" else before
    loose = numeral.lower() in ("one", "一", "zero", "零") and (not unit or unit in ("次", "天", "遍"))
    return _measure(match, amount, unit or "", loose=loose)


def _is_figure_of_speech(match: re.Match[str]) -> bool:
    """Whether Chinese numerals are only part of a word, as in 一律, 统一 and 三明治."""
    text, numeral = match.string, match["numeral"]
    if numeral.isascii() or numeral[0].isdigit():
        return False
    if _CHINESE_IDIOM.match(text, match.start()) and len(numeral) == 1:
        return True
    if numeral == "一" and text[match.start() - 1 : match.start()] in tuple("统唯万同之单逐这那哪某上下另任每"):
        return True
    return len(match[0]) == 1 and not re.match(_CLASSIFIER, text[match.end() : match.end() + 1])


def _find_unnumbered(text: str) -> Iterator[Detail]:
    for pattern, amount, unit, loose in _IDIOMS:
        for match in pattern.finditer(text):
            yield _measure(match, amount, match.groupdict().get("unit") or unit, loose=loose)
    for match in _ORDINAL.finditer(text):
        if (place := parse_numeral(match[0])) is not None:
            yield _measure(match, place, "", loose=True)


def _measure(match: re.Match[str], amount: Decimal, unit: str, *, loose: bool) -> Detail:
    meanings = UNITS.get(re.sub("[ -]", "_", unit.lower()), [])
    readings: list[Reading] = [{dimension: amount * worth} for dimension, worth in meanings]
    slots = tuple("money" if dimension in CURRENCIES else dimension for dimension, _ in meanings)
    figures = (amount, amount / 100) if slots == ("percent",) else (amount,)
    if not meanings or slots == ("times",):  # "3 times" is also "3 retries"
        readings.append({"count": amount})
    if not meanings:
        slots = _find_counted_words(match.string, match.start(), match.end())
    elif unit == "分":  # minutes, but as often marks
        slots = ("of 分",)
    return Detail("number", match[0], match.start(), tuple(readings), slots, figures, loose=loose)


def _find_counted_words(text: str, start: int, end: int) -> tuple[str, ...]:
    """What a bare number is the number of: the word after it ("3 replicas"), or else the one before ("port 80")."""
    after = _NOUN.match(text, end)
    noun = (after[1] or after[2]).lower() if after else ""
    if noun in FUNCTION_WORDS or (has_han(noun) and noun[0] in FUNCTION_WORDS):
        noun = ""
    slots = ["of " + "".join(stem_words(noun))] if noun else []
    if not (has_han(noun) or noun.endswith("s")):
        clause = re.split(r"[.;!?。\n\0]", text[max(0, start - 40) : start])[-1]
        slots += ["for " + label for label in stem_content_words(clause)[-1:]]
    return tuple(slots)


def _join_compounds(text: str, details: list[Detail]) -> list[Detail]:
    """Read "1 hour 30 minutes" as one length of time."""
    joined: list[Detail] = []
    for detail in details:
        last = joined[-1] if joined else None
        if last and not (last.loose or detail.loose) and _JOINT.fullmatch(text, last.end, detail.start):
            large, small = last.readings[0].get("duration"), detail.readings[0].get("duration")
            if isinstance(large, Decimal) and isinstance(small, Decimal) and large > small >= large / 100:
                written = text[last.start : detail.end]
                joined[-1] = Detail("number", written, last.start, ({"duration": large + small},), ("duration",))
                continue
        joined.append(detail)
    return joined
