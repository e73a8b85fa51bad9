"""How a text stands to what is known already: the same, its opposite, or neither."""

from collections.abc import Sequence

from approvals.judge.bands import Answers, soften_unmeasured_language
from approvals.judge.checkpoint import Pair
from approvals.judge.excerpts import find_excerpts
from approvals.judge.interface import Comparison
from approvals.judge.overlap import measure_overlap
from approvals.judge.questions import OfPair
from approvals.judge.scores import Score, Scorer
from approvals.judge.windows import split_parts
from approvals.messages import conflict as messages
from approvals.verdicts.findings import Finding, Result
from memory.wording.disguises import unmask
from memory.wording.exact import find_mismatches, find_unmatched, is_same_but_for

CLOSE_CALL = 1.5  # log-odds short of a doubt, from which a pair is read the other way round too
ASKED = (OfPair.DUPLICATE, OfPair.CONTRADICTION)

DUPLICATE = Answers(messages.NOT_DUPLICATE, messages.MAYBE_DUPLICATE, messages.DUPLICATE)
CONTRADICTION = Answers(messages.NOT_CONTRADICTION, messages.MAYBE_CONTRADICTION, messages.CONTRADICTION)
COUNTEREXAMPLE = Answers(messages.NOT_COUNTEREXAMPLE, messages.MAYBE_COUNTEREXAMPLE, messages.COUNTEREXAMPLE)


def compare_texts(scorer: Scorer, text: str, stored: Sequence[str]) -> list[Comparison]:
    pairs = [_find_closest_parts(scorer, text, other) for other in stored]
    # Read together, which is quicker. The scorer remembers them for the questions below.
    readings = dict(zip(pairs, scorer.score_all(pairs), strict=True))
    scorer.score_all(
        [_turn(pair) for pair, scores in readings.items() if any(_is_close(scores[each]) for each in ASKED)]
    )
    return [
        Comparison(
            soften_unmeasured_language(_judge_duplicate(scorer, pair, text, other), text, other),
            soften_unmeasured_language(_judge_contradiction(scorer, pair), text, other),
        )
        for pair, other in zip(pairs, stored, strict=True)
    ]


def judge_counterexample(scorer: Scorer, text: str, ground: str) -> Finding:
    claim = max(split_parts(scorer.reader, text), key=lambda part: measure_overlap(part, ground))
    observed = next(find_excerpts(scorer.reader, unmask(ground), claim), "")
    return soften_unmeasured_language(
        COUNTEREXAMPLE.at(scorer.score((observed, claim))[OfPair.COUNTEREXAMPLE]), text, observed
    )


def _find_closest_parts(scorer: Scorer, text: str, other: str) -> Pair:
    """Of two long texts, the parts that share most words without being the same."""
    pairs = [
        (known, claim) for known in split_parts(scorer.reader, other) for claim in split_parts(scorer.reader, text)
    ]
    return max(pairs, key=lambda pair: (pair[0] != pair[1], measure_overlap(pair[1], pair[0])))


def _score_both_ways(scorer: Scorer, pair: Pair, question: OfPair) -> Score:
    """The mean of both orders errs less than either. Most neighbours are plainly apart, and cost one pass."""
    score = scorer.score(pair)[question]
    if not _is_close(score):
        return score
    return score.shifted((scorer.score(_turn(pair))[question].log_odds - score.log_odds) / 2)


def _is_close(score: Score) -> bool:
    return score.log_odds >= score.doubt_from - CLOSE_CALL


def _turn(pair: Pair) -> Pair:
    return pair[1], pair[0]


def _judge_duplicate(scorer: Scorer, pair: Pair, text: str, stored: str) -> Finding:
    """Merging loses a memory, so it takes the model's word both ways round, and no detail that differs."""
    score = _score_both_ways(scorer, pair, OfPair.DUPLICATE)
    if score.band is not Result.FAIL:
        return DUPLICATE.at(score)
    readings = [scorer.score(pair), scorer.score(_turn(pair))]
    is_sure = (
        all(each[OfPair.DUPLICATE].band is Result.FAIL for each in readings)
        and all(each[OfPair.CONTRADICTION].band is Result.PASS for each in readings)
        and len(split_parts(scorer.reader, text)) == 1
        and not (find_mismatches(text, stored) or find_unmatched(text, stored))
    )
    return DUPLICATE.at(score, may_fail=is_sure)


def _judge_contradiction(scorer: Scorer, pair: Pair) -> Finding:
    known, claim = pair
    score = _score_both_ways(scorer, pair, OfPair.CONTRADICTION)
    clashes = find_mismatches(claim, known)
    if len(clashes) != 1 or clashes[0].kind == "name":
        return CONTRADICTION.at(score)
    # "Room 3 is locked" and "room 4 is locked" differ in one value too, so that alone is only a doubt.
    is_only_difference = is_same_but_for(claim, known)
    if score.band is Result.PASS and not is_only_difference:
        return CONTRADICTION.at(score)
    is_sure = score.band is Result.FAIL or (score.band is Result.DOUBT and is_only_difference)
    say = Finding.failed if is_sure else Finding.doubted
    finding = say(messages.VALUE_DIFFERS, ours=clashes[0].ours, theirs=clashes[0].theirs)
    return finding if is_only_difference else finding.with_score(score.scaled)
