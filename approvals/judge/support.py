"""Whether the grounds say what the text says."""

from collections.abc import Iterator, Sequence
from itertools import islice

from approvals.judge import quoting
from approvals.judge.bands import Answers, soften_unmeasured_language
from approvals.judge.excerpts import EXCERPT_TOKENS, find_excerpts
from approvals.judge.interface import Passage
from approvals.judge.overlap import measure_overlap
from approvals.judge.questions import OfPair, Question
from approvals.judge.reader import Reader
from approvals.judge.scores import Score, Scorer
from approvals.judge.speakers import find_misattribution, name_speaker
from approvals.judge.windows import split_around_quote, split_parts, split_sentences
from approvals.messages import truth as messages
from approvals.verdicts.findings import Finding, Result
from memory.core.messages import MessageType
from memory.wording.disguises import unmask
from memory.wording.exact import Mismatch, find_mismatches, is_same_but_for

MOST_BYTES = 200_000  # of quotes; more is not searched for what bears on the claim
MOST_PREMISES = 4  # read by the model for each part of a claim
EXCERPTS_A_QUOTE = 2
QUOTED_BONUS = 3.0  # taken off the log-odds of a text that is its quotes: only a denial beside them can be wrong
OBSERVED_BONUS = 3.0  # the same for an agent's logs and diffs: a true lesson is a step of inference from them
NEARLY_THE_CLAIM = 0.7  # a sentence with this share of the claim's words may restate it with another value

REASONS: dict[Question, MessageType] = {
    OfPair.NOT_SAID: messages.MAYBE_UNSUPPORTED,
    OfPair.OTHER_PERSON: messages.MAYBE_OTHER_PERSON,
    OfPair.NOT_ASSERTED: messages.MAYBE_NOT_ASSERTED,
    OfPair.PAST: messages.MAYBE_PAST,
    OfPair.ONE_OCCASION: messages.MAYBE_ONE_OCCASION,
}
PARTLY_READ = Finding.doubted(messages.QUOTES_TOO_LONG)


def judge_support(scorer: Scorer, text: str, grounds: Sequence[Passage]) -> Finding:
    text = quoting.strip_date(text, grounds)
    if quoting.is_verbatim(text, grounds) or quoting.is_reported_speech(text, grounds):
        return Finding.passed(messages.VERBATIM).with_score(0)
    if sum(len(ground.quote.encode()) for ground in grounds) > MOST_BYTES:
        return PARTLY_READ
    is_quoted = quoting.is_made_of_quotes(text, grounds)
    findings = [_judge_part(scorer, claim, grounds, is_quoted=is_quoted) for claim in split_parts(scorer.reader, text)]
    worst = max(findings, key=lambda finding: finding.severity)
    return soften_unmeasured_language(worst, text, *(ground.quote for ground in grounds))


def _judge_part(scorer: Scorer, claim: str, grounds: Sequence[Passage], *, is_quoted: bool) -> Finding:
    """The model reads the likeliest premises until one supports the claim."""
    read: dict[str, Score] = {}
    is_observed = all(ground.origin == "agent" and not ground.speaker for ground in grounds)
    bonus = max(QUOTED_BONUS * is_quoted, OBSERVED_BONUS * is_observed)
    for premise in islice(_find_premises(scorer.reader, claim, grounds), MOST_PREMISES):
        read[premise] = scorer.score((premise, claim))[OfPair.UNSUPPORTED].shifted(-bonus)
        if read[premise].band is Result.PASS:
            break
    if not read:
        return Finding.doubted(messages.MAYBE_UNSUPPORTED)
    best = min(read, key=read.__getitem__)
    score = read[best]
    is_all_read = len(grounds) == 1 and unmask(grounds[0].quote).strip()[-40:] in best and len(read) == 1
    if not is_quoted and (exact := _compare_exactly(claim, best, grounds, score, is_all_read=is_all_read)):
        return exact
    kind = scorer.score((best, claim)).likeliest_kind(OfPair.UNSUPPORTED)
    answers = Answers(messages.SUPPORTED, REASONS[kind], messages.UNSUPPORTED)
    return answers.at(score, may_fail=is_all_read and kind is not OfPair.ONE_OCCASION)


def _find_premises(reader: Reader, claim: str, grounds: Sequence[Passage]) -> Iterator[str]:
    """The likeliest first. Short quotes are read together, since two may say what neither does alone."""
    by_quote = {
        (unmask(split_around_quote(ground)[1]).strip(), ground.speaker, ground.origin): None for ground in grounds
    }
    excerpts = [(find_excerpts(reader, quote, claim), speaker, origin) for quote, speaker, origin in by_quote]
    for _ in range(EXCERPTS_A_QUOTE):
        premises = [
            name_speaker(words, who, claim, origin) for each, who, origin in excerpts if (words := next(each, ""))
        ]
        together = "\n".join(premises)
        if len(premises) > 1 and len(reader.token_starts(together)) <= EXCERPT_TOKENS * 1.5:
            yield together
        yield from sorted(premises, key=lambda premise: -measure_overlap(claim, premise))


def _compare_exactly(
    claim: str, premise: str, grounds: Sequence[Passage], score: Score, *, is_all_read: bool
) -> Finding | None:
    """Models are weak on values and on who "I" is. Names are left out: another name is often another subject."""
    if clashes := _find_clashes(claim, premise):
        return _describe_clash(clashes[0], is_sure=is_all_read and score.band is not Result.PASS)
    if stranger := find_misattribution(premise, claim):
        return Finding.doubted(messages.OTHER_SPEAKER, speaker=stranger.speaker, name=stranger.name)
    # Elsewhere the evidence may take back what the premise says.
    unread = (each for ground in grounds for each in split_sentences(unmask(ground.quote)) if each not in premise)
    for sentence in islice((each for each in unread if measure_overlap(claim, each) >= NEARLY_THE_CLAIM), 20):
        if (clashes := _find_clashes(claim, sentence)) and is_same_but_for(claim, sentence):
            return _describe_clash(clashes[0], is_sure=False)
    return None


def _find_clashes(claim: str, known: str) -> list[Mismatch]:
    return [each for each in find_mismatches(claim, known) if each.kind != "name"]


def _describe_clash(clash: Mismatch, *, is_sure: bool) -> Finding:
    why = messages.NEGATION_DIFFERS if clash.kind == "negation" else messages.VALUE_DIFFERS
    return (Finding.failed if is_sure else Finding.doubted)(why, ours=clash.ours, theirs=clash.theirs)
