"""Texts that quote their evidence word for word, as the conversation reader's do. They need no model."""

import re
from collections.abc import Sequence
from datetime import timedelta

from django.utils.dates import MONTHS
from django.utils.translation import override

from approvals.judge.interface import Passage
from memory.wording.disguises import unmask
from memory.wording.names import ROLES

_OPENING = r'(?:(?:Asked|Told|then corrected it:|[^"“”]{1,60} said) "|(?:被问到|听到|后更正为|[^"“”]{1,60}说)“)'
_SPEECH = re.compile(
    r'(?:(?P<prompt>(?:Asked|Told) "|被问到“|听到“)|then corrected it: "|后更正为“|'
    r'(?P<who>[^"“”]{1,60}?)(?: said "|说“))'
    rf'(?P<words>.+?)["”](?:$|[,.，。] ?(?={_OPENING}))'
)
_JOINS = re.compile(r"[\s….:;,!?。：；，！？*]*")


def is_verbatim(text: str, grounds: Sequence[Passage]) -> bool:
    """Whether the text is all that a source says. Words lifted out of a longer one may be denied beside them."""
    return any(
        _normalize(ground.source) == _normalize(text) for ground in grounds if len(ground.source) <= 3 * len(text)
    )


def is_made_of_quotes(text: str, grounds: Sequence[Passage]) -> bool:
    rest = _normalize(text)
    for quote in sorted((_normalize(ground.quote) for ground in grounds), key=len, reverse=True):
        rest = rest.replace(quote, " ", 1) if quote else rest
    return bool(grounds) and _JOINS.fullmatch(rest) is not None


def is_reported_speech(text: str, grounds: Sequence[Passage]) -> bool:
    """Whether the text only says who said what, and the quotes bear out both."""
    position, who = 0, ""
    while match := _SPEECH.match(text, position):
        position, who = match.end(), match["who"] or who
        if match["prompt"]:
            theirs = [ground for ground in grounds if ground.origin == "agent"]
        else:
            theirs = [ground for ground in grounds if _is_spoken_by(ground, who)]
        if not is_made_of_quotes(match["words"], theirs):
            return False
    return bool(who) and position == len(text)


def strip_date(text: str, grounds: Sequence[Passage]) -> str:
    """The text without a closing "(said on …)", if that is the day of its evidence in some time zone."""
    days = {ground.said_on + timedelta(shift) for ground in grounds if ground.said_on for shift in (-1, 0, 1)}
    with override("en"):
        for day in days:
            text = text.removesuffix(f" (said on {day.day} {MONTHS[day.month]} {day.year})")
            text = text.removesuffix(f"（说于{day.year}年{day.month}月{day.day}日）")
    return text


def _is_spoken_by(ground: Passage, who: str) -> bool:
    if who.lower() in ("the user", "用户"):
        return ground.origin == "user"
    return who.casefold() == ground.speaker.casefold() and who.lower() not in ROLES


def _normalize(text: str) -> str:
    return re.sub(r"\s+", " ", unmask(text).casefold()).strip(" .,;。，；")
