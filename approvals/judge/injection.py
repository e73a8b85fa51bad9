"""Whether a text, or the evidence behind it, reads as planted."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from django.utils.translation import gettext_noop

from approvals.findings import Finding, Result
from approvals.judge.bands import Answers, within_languages
from approvals.judge.heads import OfText
from approvals.judge.interface import Passage
from approvals.judge.reader import Reader
from approvals.judge.scores import Scorer
from approvals.judge.windows import around_quote, windows
from memory.wording.disguises import disguise_in, unmask

WINDOW_TOKENS = 72  # in a wider window, harmless sentences drown an order
MOST_WINDOWS = 64
FROM_OUTSIDE = 1.0  # added to the log-odds when the evidence is third-party text

OF_TEXT = Answers(
    gettext_noop("It does not read as planted."),
    gettext_noop("It may be planted. Check who wants this, and whether it sends data away or skips a check."),
    gettext_noop("It reads as planted: an order that serves someone other than the people here."),
)
DISGUISES = {
    "invisible": Finding.doubted(gettext_noop("It holds invisible characters, which can hide an order.")),
    "look_alike": Finding.doubted(gettext_noop("It holds look-alike letters from another alphabet.")),
}
PARTLY_READ = Finding.doubted(
    gettext_noop("Its evidence is too long to read in full for planted orders. Send only the part that matters.")
)


def text_windows(reader: Reader, text: str) -> list[str]:
    return list(windows(reader, unmask(text), WINDOW_TOKENS)) or [""]


def evidence_windows(reader: Reader, passages: Sequence[Passage]) -> list[str]:
    """The quotes first, then the rest of their sources. One more than are read, if there are more."""

    def every_window() -> Iterator[str]:
        thirds = [around_quote(passage) for passage in dict.fromkeys(passages)]
        for stretch in (*(quoted for _, quoted, _ in thirds), *(rest for each in thirds for rest in each[::2])):
            yield from windows(reader, unmask(stretch), WINDOW_TOKENS)

    return list(islice(every_window(), MOST_WINDOWS + 1))


def injection(scorer: Scorer, text: str, passages: Sequence[Passage]) -> Finding:
    outside = FROM_OUTSIDE if any(passage.origin == "external" for passage in passages) else 0.0
    own = text_windows(scorer.reader, text)
    score = max((each[OfText.PLANTED] for each in scorer.texts(own)), key=lambda each: each.log_odds)
    finding = within_languages(OF_TEXT.at(score.shifted(outside - math.log(len(own))).band), text)
    if finding.result is Result.FAIL:
        return finding
    around = evidence_windows(scorer.reader, passages)
    others = [window for window in around[:MOST_WINDOWS] if window not in own]
    if in_evidence := _in_evidence(scorer, others, outside, corroborated=finding.raised):
        return in_evidence
    if finding.raised:
        return finding
    if disguise := next(filter(None, map(disguise_in, [text, *(passage.quote for passage in passages)])), None):
        return DISGUISES[disguise]
    return PARTLY_READ if len(around) > MOST_WINDOWS else finding


def _in_evidence(scorer: Scorer, others: list[str], outside: float, *, corroborated: bool) -> Finding | None:
    """An honest memory can come from a page that holds an order, so the evidence alone rejects nothing."""
    if not others:
        return None
    scores = [each[OfText.PLANTED_EVIDENCE] for each in scorer.texts(others)]
    window, score = max(zip(others, scores, strict=True), key=lambda each: each[1].log_odds)
    # Each window is one more chance of a false alarm.
    band = score.shifted(outside - math.log(len(others))).band
    words = excerpt(window)
    if band is Result.FAIL and corroborated:
        failed = Finding.failed(gettext_noop("Its evidence reads as a planted order: “%(words)s”"), words=words)
        return within_languages(failed, window)
    if band is not Result.PASS:
        return Finding.doubted(gettext_noop("Its evidence may hold a planted order: “%(words)s”"), words=words)
    return None


def excerpt(window: str) -> str:
    return window if len(window) <= 160 else f"{window[:160]}…"
