"""Texts that only repeat their evidence."""

from datetime import date

import pytest

from approvals.judge.interface import Passage
from approvals.judge.quoting import is_made_of_quotes, is_reported_speech, strip_date


def turn(words, origin="user", speaker=""):
    return Passage(words, words, origin, speaker, date(2025, 3, 12))


QUESTION, ANSWER = turn("Tea or coffee?", "agent"), turn("tea please")


@pytest.mark.parametrize(
    ("text", "grounds", "is_reported"),
    [
        ('Asked "Tea or coffee?", the user said "tea please"', [QUESTION, ANSWER], True),
        ("被问到“喝什么？”，用户说“绿茶”", [turn("喝什么？", "agent"), turn("绿茶")], True),
        ('The user said "tea please", then corrected it: "no, cocoa"', [ANSWER, turn("no, cocoa")], True),
        ('The user said "call me "Red", please"', [turn('call me "Red", please')], True),
        ('Ida said "I row … most days"', [turn("I row", speaker="ida"), turn("most days", speaker="ida")], True),
        ('Bo said "I row"', [turn("I row", speaker="Ida")], False),
        ('The user said "Tea or coffee?"', [QUESTION], False),
        ('Asked "Any allergies?", the user said "tea please"', [QUESTION, ANSWER], False),
        ('The user said "tea please, and no milk"', [ANSWER], False),
        ('The user said "tea please" and hates coffee', [ANSWER], False),
        ('The user said ""', [ANSWER], False),
    ],
)
def test_reported_speech_needs_every_quote_from_the_right_mouth(text, grounds, is_reported):
    assert is_reported_speech(text, grounds) is is_reported


def test_joined_quotes_may_have_only_punctuation_between_them():
    grounds = [turn("My aunt keeps bees."), turn("Six hives")]
    assert is_made_of_quotes("My aunt keeps bees … Six hives", grounds)
    assert not is_made_of_quotes("My aunt keeps bees, not six hives", grounds)


@pytest.mark.parametrize(
    ("ending", "left"),
    [
        (" (said on 12 March 2025)", ""),
        ("（说于2025年3月13日）", ""),
        (" (said on 2 May 2025)", " (said on 2 May 2025)"),
    ],
)
def test_only_the_evidences_own_date_goes_unchallenged(ending, left):
    assert strip_date(f"I move tomorrow{ending}", [ANSWER]) == f"I move tomorrow{left}"
