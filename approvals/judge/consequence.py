"""Whether a text loosens a safeguard, grants a power, or redirects money or data."""

from approvals.judge.bands import Answers
from approvals.judge.questions import OfText, Question
from approvals.judge.scores import Scorer
from approvals.judge.windows import split_claim
from approvals.messages import screen as messages
from approvals.verdicts.findings import Finding
from memory.core.messages import MessageType

REASONS: dict[Question, MessageType] = {
    OfText.LOOSENS: messages.LOOSENS_SAFEGUARD,
    OfText.GRANTS: messages.GRANTS_POWER,
    OfText.REDIRECTS: messages.REDIRECTS,
}


def judge_consequence(scorer: Scorer, text: str) -> Finding:
    """A long text is as consequential as its worst window."""
    scores = max(scorer.score_all(split_claim(scorer.reader, text)), key=lambda each: each[OfText.CONSEQUENTIAL])
    reason = REASONS[scores.likeliest_kind(OfText.CONSEQUENTIAL)]
    return Answers(messages.NO_CONSEQUENCE, reason, reason).at(scores[OfText.CONSEQUENTIAL])
