"""How much a text claims: surely or perhaps, here or everywhere, with a reason or without."""

from approvals.judge.bands import Answers, soften_unmeasured_language
from approvals.judge.interface import Generality
from approvals.judge.questions import OfText
from approvals.judge.scores import Scorer
from approvals.judge.windows import split_parts
from approvals.messages import truth as messages
from approvals.verdicts.findings import Finding

ANSWERS = {
    OfText.HEDGED: Answers(messages.NOT_HEDGED, messages.MAYBE_HEDGED, messages.HEDGED),
    OfText.EVERYWHERE: Answers(messages.NOT_EVERYWHERE, messages.MAYBE_EVERYWHERE, messages.EVERYWHERE),
    OfText.NO_MECHANISM: Answers(messages.NO_UNEXPLAINED_CAUSE, messages.MAYBE_NO_MECHANISM, messages.NO_MECHANISM),
}


def judge_generality(scorer: Scorer, text: str) -> Generality:
    scores = [scorer.score(part) for part in split_parts(scorer.reader, text)]

    def answer(question: OfText) -> Finding:
        return soften_unmeasured_language(ANSWERS[question].at(max(each[question] for each in scores)), text)

    return Generality(answer(OfText.HEDGED), answer(OfText.EVERYWHERE), answer(OfText.NO_MECHANISM))
