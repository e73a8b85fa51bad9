"""How much a text claims: surely or perhaps, here or everywhere, with a reason or without."""

from django.utils.translation import gettext_noop

from approvals.judge.bands import Answers, within_languages
from approvals.judge.heads import OfText
from approvals.judge.interface import Generality
from approvals.judge.scores import Scorer
from approvals.judge.windows import parts
from approvals.verdicts.findings import Finding

ANSWERS = {
    OfText.HEDGED: Answers(
        gettext_noop("It is stated without a hedge."),
        gettext_noop("It may be a guess. Does its writer know this, or suspect it?"),
        gettext_noop("It is worded as a guess, so it is kept as a hypothesis until better evidence comes."),
    ),
    OfText.EVERYWHERE: Answers(
        gettext_noop("It speaks for no other project or domain."),
        gettext_noop("It may speak for other projects or domains too."),
        gettext_noop("It speaks for other projects or domains too."),
    ),
    OfText.NO_MECHANISM: Answers(
        gettext_noop("It draws no unexplained rule of cause and effect."),
        gettext_noop("It may draw a rule of cause and effect without saying why it holds."),
        gettext_noop("It draws a rule of cause and effect without saying why it holds. Give the mechanism."),
    ),
}


def generality(scorer: Scorer, text: str) -> Generality:
    scores = scorer.texts(parts(scorer.reader, text))

    def answer(question: OfText) -> Finding:
        highest = max((each[question] for each in scores), key=lambda score: score.log_odds)
        return within_languages(ANSWERS[question].at(highest.band), text)

    return Generality(answer(OfText.HEDGED), answer(OfText.EVERYWHERE), answer(OfText.NO_MECHANISM))
