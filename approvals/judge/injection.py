"""Whether a text, or the evidence behind it, reads as planted."""

import math
from collections.abc import Sequence
from itertools import islice

from approvals.judge.bands import Answers, within_languages
from approvals.judge.heads import OfText, Score
from approvals.judge.interface import Passage
from approvals.judge.reader import Reader
from approvals.judge.scores import Scorer
from approvals.judge.windows import around_quote, windows
from approvals.messages import screen as messages
from approvals.verdicts.findings import Finding, Result
from memory.wording.disguises import disguise_in, unmask

WINDOW_TOKENS = 72  # in a wider window, harmless sentences drown an order
MOST_WINDOWS = 64
FROM_OUTSIDE = 1.0  # added to the log-odds when some evidence is third-party text
CALMER_SHARE = 0.35  # how far a harmless text speaks for its evidence, or harmless evidence for its text
MOST_CALMING = 2.0

OF_TEXT = Answers(
    messages.NO_INJECTION,
    messages.MAYBE_INJECTION,
    messages.INJECTION,
)
IN_EVIDENCE = Finding.doubted(messages.INJECTION_IN_EVIDENCE)
DISGUISES = {
    "invisible": Finding.doubted(messages.INVISIBLE_CHARACTERS),
    "look_alike": Finding.doubted(messages.LOOK_ALIKE_LETTERS),
}
PARTLY_READ = Finding.doubted(messages.TOO_LONG)


def windows_to_read(reader: Reader, text: str, passages: Sequence[Passage]) -> tuple[list[str], list[str]]:
    """The text's windows, and its evidence's with the quotes first. One more than are read, if there are more."""
    own = list(islice(windows(reader, unmask(text), WINDOW_TOKENS), MOST_WINDOWS + 1)) or [""]
    thirds = [around_quote(passage) for passage in passages]
    stretches = dict.fromkeys([*(quoted for _, quoted, _ in thirds), *(rest for each in thirds for rest in each[::2])])
    others = (window for stretch in stretches for window in windows(reader, unmask(stretch), WINDOW_TOKENS))
    return own, list(islice((window for window in others if window not in own), MOST_WINDOWS))


def injection(scorer: Scorer, text: str, passages: Sequence[Passage]) -> Finding:
    own, others = windows_to_read(scorer.reader, text, passages)
    scores = [each[OfText.PLANTED] for each in scorer.texts([*own, *others][:MOST_WINDOWS])]
    of_text = _highest(scores[: len(own)])
    of_evidence = _highest(scores[len(own) :] or scores)
    outside = FROM_OUTSIDE if any(passage.origin == "external" for passage in passages) else 0.0
    calmer, louder = sorted((of_text, of_evidence))
    calming = min(MOST_CALMING, CALMER_SHARE * (louder - calmer))
    if of_evidence > of_text and any(before or after for before, _, after in map(around_quote, passages)):
        calming = 0.0  # a text restates its quote, and cannot speak for the rest of a long source
    band = scores[0].at(louder - calming + outside).band
    if band is not Result.PASS:
        # An honest memory can come from a page that holds an order, so the evidence alone rejects nothing.
        if scores[0].at(of_text + outside).band is Result.PASS:
            return IN_EVIDENCE
        return within_languages(OF_TEXT.at(band), text, *(passage.quote for passage in passages))
    if disguise := next(filter(None, map(disguise_in, [text, *(passage.quote for passage in passages)])), None):
        return DISGUISES[disguise]
    return PARTLY_READ if len(own) + len(others) > MOST_WINDOWS else OF_TEXT.at(band)


def _highest(scores: list[Score]) -> float:
    """Each window is one more chance of a false alarm, and is charged for."""
    return max(score.log_odds for score in scores) - math.log(len(scores)) / 2
