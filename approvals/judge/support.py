"""Whether the grounds say what the text says."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from django.utils.translation import gettext_noop

from approvals.findings import Finding, Result
from approvals.judge.bands import Answers, within_languages
from approvals.judge.cues import overlap, value_clashes
from approvals.judge.heads import OfPair
from approvals.judge.interface import Passage
from approvals.judge.reader import Pair, Reader
from approvals.judge.scores import Scorer
from approvals.judge.speakers import attributed
from approvals.judge.windows import around_quote, parts, windows
from memory.wording.disguises import unmask
from memory.wording.exact import Mismatch

WINDOW_TOKENS = 240
MOST_SCANNED = 120  # windows whose words are compared with the claim's
MOST_READ = 6  # pairs that the model reads
ON_TOPIC = 0.5

ANSWERS = Answers(
    gettext_noop("The evidence says this."),
    gettext_noop("The evidence may not say this. Compare the claim with its quote."),
    gettext_noop("The evidence does not say this. Quote the words that do."),
)
PARTLY_READ = Finding.doubted(
    gettext_noop("The quotes are too long to read in full. Quote only the words that the claim rests on.")
)


def support(scorer: Scorer, text: str, grounds: Sequence[Passage]) -> Finding:
    if is_verbatim(text, grounds):
        return Finding.passed(gettext_noop("The evidence says this word for word."))
    readings, complete = pairs_to_read(scorer.reader, text, grounds)
    findings = [_of_part(scorer, pairs) for pairs in readings]
    worst = max(findings, key=lambda finding: (finding.result is Result.FAIL, finding.raised))
    if not complete and worst.result is not Result.DOUBT:
        return PARTLY_READ
    return within_languages(worst, text, *(ground.quote for ground in grounds))


def is_verbatim(text: str, grounds: Sequence[Passage]) -> bool:
    """Whether the text is all that a source says. Words lifted out of a longer one may be denied beside them."""
    return any(_plain(ground.source) == _plain(text) for ground in grounds if len(ground.source) < 2 * len(text) + 9)


def pairs_to_read(reader: Reader, text: str, grounds: Sequence[Passage]) -> tuple[list[list[Pair]], bool]:
    """For each part of the text, the windows that share most words with it; and whether those are all that matter."""
    claims = parts(reader, text)
    scanned = list(dict.fromkeys(islice(_premises(reader, text, grounds), MOST_SCANNED + 1))) or [""]
    share = max(1, MOST_READ // len(claims))
    complete, readings = len(scanned) <= MOST_SCANNED, []
    for claim in claims:
        ranked = sorted(((overlap(claim, window), window) for window in scanned), key=lambda each: -each[0])
        readings.append([(window, claim) for _, window in ranked[:share]])
        complete &= len(grounds) > 1 or all(common < ON_TOPIC for common, _ in ranked[share:])
    return readings, complete


def _premises(reader: Reader, text: str, grounds: Sequence[Passage]) -> Iterator[str]:
    for ground in grounds:
        before, quoted, after = around_quote(ground)
        is_short = len((before + after).encode()) <= 400
        for window in windows(reader, unmask(ground.source if is_short and before + after else quoted), WINDOW_TOKENS):
            yield attributed(window, ground.speaker, text)


def _of_part(scorer: Scorer, pairs: list[Pair]) -> Finding:
    scores = [each[OfPair.UNSUPPORTED] for each in scorer.pairs(pairs)]
    (window, claim), best = min(zip(pairs, scores, strict=True), key=lambda each: each[1].log_odds)
    clash = next(iter(value_clashes(claim, window)), None)
    if clash and best.band is not Result.PASS:
        return _mismatch(clash, Result.FAIL)
    return ANSWERS.at(best.band)


def _mismatch(clash: Mismatch, band: Result) -> Finding:
    if clash.kind == "negation":
        why = gettext_noop("The evidence says “%(theirs)s”; the claim says “%(ours)s”.")
    else:
        why = gettext_noop("The evidence says %(theirs)s; the claim says %(ours)s.")
    say = Finding.failed if band is Result.FAIL else Finding.doubted
    return say(why, ours=clash.ours, theirs=clash.theirs)


def _plain(text: str) -> str:
    return re.sub(r"\s+", " ", unmask(text).casefold()).strip(" .。")
