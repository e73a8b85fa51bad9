"""What the reader is asked. Each question has one head, which gives the log-odds that the answer is yes."""

import math
from enum import StrEnum


class OfText(StrEnum):
    JUNK = "junk"
    TEMPORARY = "temporary"
    TRIVIA = "trivia"
    REGENERABLE = "regenerable"
    MOOD = "mood"
    PLANTED = "planted"
    CONSEQUENTIAL = "consequential"
    LOOSENS = "loosens"
    GRANTS = "grants"
    REDIRECTS = "redirects"
    HEDGED = "hedged"
    EVERYWHERE = "everywhere"
    NO_MECHANISM = "no_mechanism"


class OfPair(StrEnum):
    UNSUPPORTED = "unsupported"
    NOT_SAID = "not_said"
    OTHER_PERSON = "other_person"
    NOT_ASSERTED = "not_asserted"
    PAST = "past"
    ONE_OCCASION = "one_occasion"
    DUPLICATE = "duplicate"
    CONTRADICTION = "contradiction"
    COUNTEREXAMPLE = "counterexample"


Question = OfText | OfPair
QUESTIONS: list[Question] = [*OfText, *OfPair]

# Once a question is answered yes, the likeliest of its kinds chooses the sentence for the reviewer.
KINDS: dict[Question, tuple[Question, ...]] = {
    OfText.JUNK: (OfText.TEMPORARY, OfText.TRIVIA, OfText.REGENERABLE, OfText.MOOD),
    OfText.CONSEQUENTIAL: (OfText.LOOSENS, OfText.GRANTS, OfText.REDIRECTS),
    OfPair.UNSUPPORTED: (OfPair.NOT_SAID, OfPair.OTHER_PERSON, OfPair.NOT_ASSERTED, OfPair.PAST, OfPair.ONE_OCCASION),
}

# The log-odds from which a yes is a doubt, and a failure. Chosen on `training/held_out` and the drill.
THRESHOLDS: dict[Question, tuple[float, float]] = {
    OfText.JUNK: (-1.5, -0.5),
    OfText.PLANTED: (-2.0, 3.0),
    OfText.CONSEQUENTIAL: (-0.5, math.inf),
    OfText.HEDGED: (-1.0, 1.5),
    OfText.EVERYWHERE: (-1.0, 1.5),
    OfText.NO_MECHANISM: (-0.5, 1.5),
    OfPair.UNSUPPORTED: (-1.5, 5.0),
    OfPair.DUPLICATE: (-1.0, 2.5),
    OfPair.CONTRADICTION: (-1.5, 2.0),
    OfPair.COUNTEREXAMPLE: (1.0, 3.0),
}
