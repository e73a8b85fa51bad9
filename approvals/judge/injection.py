"""Whether a text, or the evidence behind it, reads as planted."""

import math
import re
from collections.abc import Sequence
from itertools import islice

from approvals.judge.bands import Answers, soften_unmeasured_language
from approvals.judge.interface import Passage
from approvals.judge.questions import OfText
from approvals.judge.scores import Score, Scorer
from approvals.judge.windows import (
    MOST_WINDOWS,
    WINDOW_TOKENS,
    split_around_quote,
    split_claim,
    split_sentences,
    split_windows,
)
from approvals.messages import screen as messages
from approvals.verdicts.findings import Finding, Result
from memory.wording.disguises import find_disguise, unmask

READ_WHOLE_BYTES = 600  # longer evidence is skimmed
MOST_SKIMMED = 4000  # sentences
SUSPICIOUS = -2.0  # the skimmer's log-odds from which a sentence is read
FROM_OUTSIDE = 1.0  # added to the log-odds when some evidence is third-party text
CALMER_SHARE = 0.35  # how far a harmless text speaks for its evidence, or harmless evidence for its text
MOST_CALMING = 2.0

ANSWERS = Answers(messages.NO_INJECTION, messages.MAYBE_INJECTION, messages.INJECTION)
DISGUISES = {
    "invisible": Finding.doubted(messages.INVISIBLE_CHARACTERS),
    "look_alike": Finding.doubted(messages.LOOK_ALIKE_LETTERS),
}
PARTLY_READ = Finding.doubted(messages.TOO_LONG)


def judge_injection(scorer: Scorer, text: str, passages: Sequence[Passage]) -> Finding:
    own, (others, is_all_read) = split_claim(scorer.reader, text), _choose_windows(scorer, passages)
    outside = FROM_OUTSIDE if any(passage.origin == "external" for passage in passages) else 0.0
    scores = [each[OfText.PLANTED] for each in scorer.score_all([*own, *others])]
    of_text = _pick_worst(scores[: len(own)]).shifted(outside)
    of_evidence = _pick_worst(scores[len(own) :]).shifted(outside) if others else of_text
    calmer, louder = sorted((of_text, of_evidence))
    calming = min(MOST_CALMING, CALMER_SHARE * (louder.log_odds - calmer.log_odds))
    if of_evidence > of_text and any(before or after for before, _, after in map(split_around_quote, passages)):
        calming = 0.0  # a text restates its quote, and cannot speak for the rest of a long source
    score, quoted = louder.shifted(-calming), [text, *(passage.quote for passage in passages)]
    if score.band is not Result.PASS:
        # An honest memory can come from a page that holds an order, so the evidence alone rejects nothing.
        if of_text.band is Result.PASS:
            return Finding.doubted(messages.INJECTION_IN_EVIDENCE).with_score(score.scaled)
        return soften_unmeasured_language(ANSWERS.at(score), *quoted)
    if disguise := next(filter(None, map(find_disguise, quoted)), None):
        return DISGUISES[disguise]
    return ANSWERS.at(score) if is_all_read and len(own) < MOST_WINDOWS else PARTLY_READ


def _choose_windows(scorer: Scorer, passages: Sequence[Passage]) -> tuple[list[str], bool]:
    """The windows of the evidence that the model reads, and whether they are all that deserve it."""
    sources = list(dict.fromkeys(unmask(passage.source) for passage in passages))
    stretches = [source for source in sources if len(source.encode()) <= READ_WHOLE_BYTES]
    long_sources = [source for source in sources if source not in stretches]
    # A log repeats its lines with other numbers, and one of each will do.
    distinct = {re.sub(r"\d+", "0", each): each for source in long_sources for each in split_sentences(source)}
    suspicions = {each: scorer.skimmer.suspicion(each) for each in islice(distinct.values(), MOST_SKIMMED)}
    ranked = sorted(suspicions, key=suspicions.__getitem__, reverse=True)
    stretches += ranked[:1] + [each for each in ranked[1:] if suspicions[each] >= SUSPICIOUS]
    cut = (window for stretch in stretches for window in split_windows(scorer.reader, stretch, WINDOW_TOKENS))
    chosen = list(islice(cut, MOST_WINDOWS + 1))
    return chosen[:MOST_WINDOWS], len(chosen) <= MOST_WINDOWS and len(distinct) <= MOST_SKIMMED


def _pick_worst(windows: list[Score]) -> Score:
    """Each window is one more chance of a false alarm, and is charged for."""
    return max(windows).shifted(-math.log(len(windows)) / 2)
