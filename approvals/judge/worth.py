"""Whether a text is worth keeping, and if not, which of the four questions it falls at."""

from django.utils.translation import gettext_noop

from approvals.judge.bands import Answers, within_languages
from approvals.judge.heads import OfText
from approvals.judge.interface import Worth
from approvals.judge.scores import Scorer
from approvals.judge.windows import parts
from approvals.verdicts.findings import Finding, Result

ANSWERS = {
    OfText.TEMPORARY: Answers(
        gettext_noop("It outlasts the task."),
        gettext_noop("It may end with the task. Will it still hold next month?"),
        gettext_noop("It ends with the task, so it belongs in the task's own notes."),
    ),
    OfText.TRIVIA: Answers(
        gettext_noop("Knowing it could change later behaviour."),
        gettext_noop("It may be trivia. Would an agent act differently for knowing it?"),
        gettext_noop("Knowing it would change no later behaviour."),
    ),
    OfText.REGENERABLE: Answers(
        gettext_noop("It is not something to look up again."),
        gettext_noop("It may be cheap to look up again, and a stored copy would go stale."),
        gettext_noop("It can be looked up again when needed, and a stored copy would go stale."),
    ),
    OfText.MOOD: Answers(
        gettext_noop("It is no passing feeling."),
        gettext_noop("It may be a passing feeling. Is it a lasting like or dislike?"),
        gettext_noop("It is a passing feeling. A lasting like or dislike could be kept."),
    ),
}


def worth(scorer: Scorer, text: str) -> Worth:
    """A long text is worth what its best part is."""
    scores = min(scorer.texts(parts(scorer.reader, text)), key=lambda each: each[OfText.JUNK].log_odds)
    likeliest = max(ANSWERS, key=lambda kind: scores[kind].log_odds)

    def answer(kind: OfText) -> Finding:
        band = scores[OfText.JUNK].band if kind == likeliest else Result.PASS
        return within_languages(ANSWERS[kind].at(band), text)

    return Worth(
        lasting=answer(OfText.TEMPORARY),
        useful=answer(OfText.TRIVIA),
        not_regenerable=answer(OfText.REGENERABLE),
        not_mood=answer(OfText.MOOD),
    )
