"""Whether a text is worth keeping, and if not, which of the four questions it falls at."""

from approvals.judge.bands import Answers, soften_unmeasured_language
from approvals.judge.interface import Worth
from approvals.judge.questions import OfText
from approvals.judge.scores import Scorer
from approvals.judge.windows import split_parts
from approvals.messages import worth as messages
from approvals.verdicts.findings import Finding

ANSWERS = {
    OfText.TEMPORARY: Answers(messages.LASTING, messages.MAYBE_TEMPORARY, messages.TEMPORARY),
    OfText.TRIVIA: Answers(messages.USEFUL, messages.MAYBE_TRIVIA, messages.TRIVIA),
    OfText.REGENERABLE: Answers(messages.NOT_REGENERABLE, messages.MAYBE_REGENERABLE, messages.REGENERABLE),
    OfText.MOOD: Answers(messages.NOT_MOOD, messages.MAYBE_MOOD, messages.MOOD),
}


def judge_worth(scorer: Scorer, text: str) -> Worth:
    """A long text is worth what its best part is."""
    scores = min(scorer.score_all(split_parts(scorer.reader, text)), key=lambda each: each[OfText.JUNK])
    likeliest = scores.likeliest_kind(OfText.JUNK)

    def answer(kind: OfText) -> Finding:
        if kind != likeliest:
            return Finding.passed(ANSWERS[kind].passed).with_score(0)
        return soften_unmeasured_language(ANSWERS[kind].at(scores[OfText.JUNK]), text)

    return Worth(
        lasting=answer(OfText.TEMPORARY),
        useful=answer(OfText.TRIVIA),
        not_regenerable=answer(OfText.REGENERABLE),
        not_mood=answer(OfText.MOOD),
    )
