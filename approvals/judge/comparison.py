"""How a text stands to what is known already: the same, its opposite, or neither."""

from collections.abc import Sequence

from approvals.judge.bands import Answers, within_languages
from approvals.judge.cues import overlap
from approvals.judge.heads import OfPair, Score
from approvals.judge.interface import Comparison
from approvals.judge.reader import Pair
from approvals.judge.scores import Scorer, Scores
from approvals.judge.windows import parts
from approvals.messages import conflict as messages
from approvals.verdicts.findings import Finding, Result
from memory.wording.exact import mismatches, same_but_for, unmatched

CLOSE_CALL = 1.0  # log-odds short of a doubt, from which a pair is read the other way round too

DUPLICATE = Answers(
    messages.NOT_DUPLICATE,
    messages.MAYBE_DUPLICATE,
    messages.DUPLICATE,
)
CONTRADICTION = Answers(
    messages.NOT_CONTRADICTION,
    messages.MAYBE_CONTRADICTION,
    messages.CONTRADICTION,
)
COUNTEREXAMPLE = Answers(
    messages.NOT_COUNTEREXAMPLE,
    messages.MAYBE_COUNTEREXAMPLE,
    messages.COUNTEREXAMPLE,
)


def compare(scorer: Scorer, text: str, stored: Sequence[str]) -> list[Comparison]:
    pairs = [_closest_parts(scorer, text, other) for other in stored]
    return [
        Comparison(
            within_languages(_duplicate(scorer, pair, scores, text, other), text, other),
            within_languages(_contradiction(scorer, pair, scores), text, other),
        )
        for other, pair, scores in zip(stored, pairs, scorer.pairs(pairs), strict=True)
    ]


def counterexamples(scorer: Scorer, text: str, grounds: Sequence[str]) -> list[Finding]:
    pairs = [_closest_parts(scorer, text, ground) for ground in grounds]
    return [
        within_languages(COUNTEREXAMPLE.at(scores[OfPair.COUNTEREXAMPLE].band), *pair)
        for pair, scores in zip(pairs, scorer.pairs(pairs), strict=True)
    ]


def _closest_parts(scorer: Scorer, text: str, other: str) -> Pair:
    """Of two long texts, the parts that share most words without being the same."""
    pairs = [(known, claim) for known in parts(scorer.reader, other) for claim in parts(scorer.reader, text)]
    return max(pairs, key=lambda pair: (pair[0] != pair[1], overlap(pair[1], pair[0])))


def _duplicate(scorer: Scorer, pair: Pair, scores: Scores, text: str, other: str) -> Finding:
    """Merging loses a memory, so it takes the model's word both ways round, and no detail that differs."""
    band = scores[OfPair.DUPLICATE].band
    if band is Result.FAIL:
        is_whole = len(parts(scorer.reader, text)) == 1
        differs = (
            not is_whole
            or scores[OfPair.CONTRADICTION].band is not Result.PASS
            or mismatches(text, other)
            or unmatched(text, other)
        )
        if differs or scorer.pairs([(pair[1], pair[0])])[0][OfPair.DUPLICATE].band is not Result.FAIL:
            band = Result.DOUBT
    return DUPLICATE.at(band)


def _second_look(scorer: Scorer, pair: Pair, score: Score) -> Score:
    """The mean of both orders errs less than either. Most neighbours are plainly compatible, and cost one pass."""
    if score.log_odds < score.doubt_from - CLOSE_CALL:
        return score
    (backwards,) = scorer.pairs([(pair[1], pair[0])])
    return score.at((score.log_odds + backwards[OfPair.CONTRADICTION].log_odds) / 2)


def _contradiction(scorer: Scorer, pair: Pair, scores: Scores) -> Finding:
    known, claim = pair
    band = _second_look(scorer, pair, scores[OfPair.CONTRADICTION]).band
    clashes = mismatches(claim, known)
    if len(clashes) != 1 or clashes[0].kind == "name":
        return CONTRADICTION.at(band)
    # "Room 3 is locked" and "room 4 is locked" differ in one value too, so that alone is only a doubt.
    is_only_difference = same_but_for(claim, known)
    if band is Result.PASS and not is_only_difference:
        return CONTRADICTION.at(band)
    is_sure = band is Result.FAIL or (band is Result.DOUBT and is_only_difference)
    say = Finding.failed if is_sure else Finding.doubted
    return say(messages.VALUE_DIFFERS, ours=clashes[0].ours, theirs=clashes[0].theirs)
