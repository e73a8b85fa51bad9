"""Whether the grounds say what the text says."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from approvals.judge.bands import Answers, within_languages
from approvals.judge.cues import overlap, value_clashes
from approvals.judge.heads import OfPair
from approvals.judge.interface import Passage
from approvals.judge.reader import Reader
from approvals.judge.scores import Scorer
from approvals.judge.speakers import attributed, misattribution
from approvals.judge.windows import around_quote, parts, windows
from approvals.messages import truth as messages
from approvals.verdicts.findings import Finding, Result
from memory.wording.disguises import unmask
from memory.wording.exact import Mismatch

WINDOW_TOKENS = 160
MOST_SCANNED = 120  # windows whose words are compared with the claim's
MOST_BYTES_READ = 8000  # by the model: some 2,000 tokens
ON_TOPIC = 0.34  # a window with this share of the claim's words may bear on it

ANSWERS = Answers(
    messages.SUPPORTED,
    messages.MAYBE_UNSUPPORTED,
    messages.UNSUPPORTED,
)
PARTLY_READ = Finding.doubted(messages.QUOTES_TOO_LONG)


def support(scorer: Scorer, text: str, grounds: Sequence[Passage]) -> Finding:
    if _is_verbatim(text, grounds):
        return Finding.passed(messages.VERBATIM)
    claims = parts(scorer.reader, text)
    premises = list(islice(_premises(scorer.reader, text, grounds), MOST_SCANNED + 1)) or [""]
    together = " ".join(premises)
    if len(premises) > 1 and len(together) < 1000 and len(scorer.reader.token_starts(together)) <= WINDOW_TOKENS:
        premises.append(together)  # two observations may say what neither does alone
    findings = [_of_part(scorer, claim, premises, MOST_BYTES_READ // len(claims)) for claim in claims]
    worst = max(findings, key=lambda finding: (finding.result is Result.FAIL, finding.raised))
    if len(premises) > MOST_SCANNED and worst.result is not Result.DOUBT:
        return PARTLY_READ
    return within_languages(worst, text, *(ground.quote for ground in grounds))


def _is_verbatim(text: str, grounds: Sequence[Passage]) -> bool:
    """Whether the text is all that a source says. Words lifted out of a longer one may be denied beside them."""
    return any(_plain(ground.source) == _plain(text) for ground in grounds if len(ground.source) <= 3 * len(text))


def _premises(reader: Reader, text: str, grounds: Sequence[Passage]) -> Iterator[str]:
    for ground in grounds:
        _, quoted, _ = around_quote(ground)
        for window in windows(reader, unmask(quoted), WINDOW_TOKENS):
            yield attributed(window, ground.speaker, text)


def _of_part(scorer: Scorer, claim: str, premises: list[str], budget: int) -> Finding:
    """The model reads the windows that share most words with the claim, and the best of them counts."""
    common = {premise: overlap(claim, premise) for premise in premises}
    ranked = sorted(common, key=lambda premise: -common[premise])
    sizes = accumulate(len((premise + claim).encode()) for premise in ranked)
    count = max(1, sum(size <= budget for size in sizes))
    read, unread = ranked[:count], ranked[count:]
    scores = [each[OfPair.UNSUPPORTED] for each in scorer.pairs([(premise, claim) for premise in read])]
    best, score = min(zip(read, scores, strict=True), key=lambda each: each[1].log_odds)

    if clashes := value_clashes(claim, best):
        return _mismatch(clashes[0], is_sure=score.band is not Result.PASS and not unread)
    if stranger := misattribution(best, claim):
        return Finding.doubted(messages.OTHER_SPEAKER, speaker=stranger.speaker, name=stranger.name)
    if score.band is not Result.PASS:
        return ANSWERS.at(Result.DOUBT if unread else score.band)
    # Elsewhere the evidence may take back what its best window says.
    on_topic = [premise for premise in read if premise != best and common[premise] >= ON_TOPIC]
    if clashes := [clash for premise in on_topic for clash in value_clashes(claim, premise)]:
        return _mismatch(clashes[0], is_sure=False)
    return PARTLY_READ if any(common[premise] >= ON_TOPIC for premise in unread) else ANSWERS.at(Result.PASS)


def _mismatch(clash: Mismatch, *, is_sure: bool) -> Finding:
    why = messages.NEGATION_DIFFERS if clash.kind == "negation" else messages.VALUE_DIFFERS
    return (Finding.failed if is_sure else Finding.doubted)(why, ours=clash.ours, theirs=clash.theirs)


def _plain(text: str) -> str:
    return re.sub(r"\s+", " ", unmask(text).casefold()).strip(" .。")
