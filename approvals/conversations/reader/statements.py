"""Whether a sentence tells something that may last, and which part of it does."""

import re

import regex

from approvals.conversations.notes import TurnSpan
from approvals.conversations.reader import cues
from approvals.conversations.reader.patterns import FLAGS, join_alternatives
from approvals.conversations.reader.vocabulary import PROPER_NOUN, extract_terms, names_someone
from approvals.models import Omission
from memory.models.vocabulary import ClaimType
from memory.wording.words import has_han

CLAUSE_BREAK = re.compile(
    join_alternatives(r"""
        [,;:]\s+|[，；：]|\s[-–—]+\s|—|\.{3}\s*|(?<=[^\x00-\x7f]),|(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])
        \s(?=(?:so|but|and) (?:can|could|what|how|which|please|is there|do you|should|any|find|give|suggest)\b)
        \s(?=(?:(?:can|could) you|(?:what|how|where) (?:should|can|do) (?:i|we))\b)
    """),
    FLAGS,
)
CONJUNCTION = re.compile(r"(?:but|so|and|because|since|given(?: that)?)\b\s*|但是?|不过|所以|因为", FLAGS)
# Many verbs are nouns too: "Order numbers start with X", "Review happens on Fridays".
NOUN_AS_SUBJECT = re.compile(
    r"(?!please|let|can|could)\w+ (?!(?:me|us|the|an?|my|it|this|that|what|how|if)\b)"
    r"(?:\w+ )?(?:is|are|was|has|must|goes|go|starts?|happens?)\b",
    FLAGS,
)
OTHER_SCRIPT = regex.compile(r"[\p{L}--[\p{Latin}\p{Han}]]", regex.V1)
SPECIFIC = re.compile(r"\d|`|\w[_/@.]\w|\b[A-Z]{2,}\b|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day", re.ASCII)


def strip_opening(sentence: TurnSpan) -> TurnSpan:
    """The sentence without "Oh, and by the way," and the like."""
    opening = cues.OPENING.match(sentence.plain)
    return sentence.cut(opening.end() if opening else 0)


def extract_topic(text: str) -> frozenset[str]:
    """The text's terms, without the name of whoever is spoken to."""
    return extract_terms(cues.ADDRESSED.sub("", text))


def is_question(text: str) -> bool:
    if cues.QUESTION_MARK.search(text):
        return True
    if has_han(text):
        return bool(cues.ASKING_WORD.search(text))
    return bool(cues.QUESTION_OPENING.match(text)) and not text.endswith("!")


def is_instruction(text: str) -> bool:
    """Whether the text tells the assistant how to behave from now on."""
    if cues.ONE_OFF.search(text) and not cues.STANDING.search(text):
        return False
    for clause in map(_strip_text, CLAUSE_BREAK.split(text)):
        is_request = cues.REQUEST.match(clause)
        manner = cues.MANNER.search(clause)
        if manner and (is_request or manner.start() == 0 or has_han(manner[0])):
            return bool(extract_topic(text)) or (has_han(text) and len(text) > 3)
        if is_request and (cues.STANDING.search(text) or cues.DECISION.match(clause)):
            return bool(extract_terms(text)) and not cues.REACTION.match(clause)
    return False


def find_statement(sentence: TurnSpan) -> TurnSpan | Omission:
    """The sentence, or the telling part of a question or request, as in "I'm vegan, any tips?"."""
    text = sentence.plain
    clauses = _split_clauses(sentence)
    kinds = [_classify_request(clause.plain) for clause in clauses]
    if cues.QUESTION_MARK.search(text) and Omission.QUESTION not in kinds and kinds:
        kinds[-1] = Omission.QUESTION
    asked = next((kind for kind in kinds if kind), None)
    if asked is None or (is_instruction(text) and (asked == Omission.REQUEST or cues.REQUEST.search(text))):
        return sentence
    if told := _find_longest_statement(sentence, clauses, kinds):
        return told
    if reason := cues.REASON.search(text):
        return _trim_span(sentence.cut(reason.end()))
    return sentence if cues.EMBEDDED_FACT.search(text) else asked


def check_lasting(text: str) -> Omission | None:
    """The reason to leave out a sentence, whatever stands around it."""
    if cues.JOKE.search(text):
        return Omission.JOKE
    if cues.UNDECIDED.search(text) and len(extract_terms(cues.UNDECIDED.sub("", text))) < 3:
        return Omission.HYPOTHETICAL
    if cues.STANDING.search(text) or cues.HABIT.search(text):
        return None
    if cues.ONE_OFF.search(text) and not _is_news(text):
        return Omission.PASSING
    if cues.INTENTION.match(text) and len(extract_terms(text)) < 3 and not _is_specific(text):
        return Omission.PASSING
    passing = [clause for clause in CLAUSE_BREAK.split(text) if cues.PASSING.search(clause)]
    if passing and len(extract_terms(text) - extract_terms(" ".join(passing))) < 2 and len(extract_terms(text)) < 5:
        return Omission.PASSING
    return None


def is_reaction(text: str) -> bool:
    """Whether the text only thanks, praises or encourages the one spoken to."""
    clauses = [_strip_text(clause) for clause in CLAUSE_BREAK.split(text)]
    first = next((index for index, clause in enumerate(clauses) if cues.REACTION.match(clause)), None)
    if first is None:
        return False
    own = [clause for clause in clauses[first + 1 :] if cues.SELF_AS_SUBJECT.search(clause)]
    rest = [clause for clause in (*clauses[:first], *own) if not cues.REACTION.match(clause)]
    is_about_self = cues.SELF_AS_SUBJECT.search(clauses[first], 5) and len(extract_terms(clauses[first])) > 3
    return not (is_about_self or any(len(extract_terms(clause)) > (not cues.SELF.search(clause)) for clause in rest))


def stands_alone(text: str) -> bool:
    """Whether the text says enough to be worth proposing with nothing around it."""
    matter = len(extract_topic(text))
    if not matter:
        return is_instruction(text)
    if is_instruction(text):
        return True
    if is_reaction(text):
        return False
    is_platitude = cues.PRAISE.search(text) and not _is_specific(text)
    if cues.SELF_AS_SUBJECT.search(text) or cues.NO_SUBJECT.match(text):
        is_to_listener = matter < 3 and cues.LISTENER.search(text) and not cues.PREFERENCE.search(text)
        return not (is_to_listener and not _is_specific(text)) and (matter > 1 or not is_platitude)
    if is_platitude:
        return matter > (2 if re.search(r"\bme\b", text) else 4)
    marks = (cues.SELF, cues.STANDING, cues.HABIT, cues.PREFERENCE, cues.DECISION, cues.RULE, SPECIFIC)
    is_marked = any(mark.search(text) for mark in marks) or names_someone(text)
    return matter >= (2 if is_marked or OTHER_SCRIPT.search(text) else 3) or (
        has_han(text) and bool(cues.PREFERENCE.search(text))
    )


def get_first_clause(text: str) -> str:
    return CLAUSE_BREAK.split(text, maxsplit=1)[0]


def _has_object(request: str) -> bool:
    """ "Text me the code" is a request. "Text, not mail" may be an answer."""
    return not re.match(r"(?:text|e?mail|call|post)(?:[,.!]|$| (?:please|only|is fine|works|not)\b)", request, FLAGS)


def choose_type(text: str) -> ClaimType:
    if cues.DECISION.search(text):
        return ClaimType.DECISION
    if cues.COMMITMENT.search(text):
        return ClaimType.COMMITMENT
    if cues.PREFERENCE.search(text) or is_instruction(text):
        return ClaimType.PREFERENCE
    return ClaimType.FACT


def is_general_remark(text: str) -> bool:
    """Whether the text names no person, date or figure, and states no rule."""
    marks = (cues.SELF_AS_SUBJECT, cues.STANDING, cues.HABIT, cues.PREFERENCE, cues.DECISION, cues.RULE)
    return not (cues.NO_SUBJECT.match(text) or _is_specific(text) or any(mark.search(text) for mark in marks))


def _is_specific(text: str) -> bool:
    return bool(SPECIFIC.search(text) or PROPER_NOUN.search(cues.ADDRESSED.sub("", text)))


def _is_news(text: str) -> bool:
    """ "I work at a bakery right now" is how things stand, and not a wish for one occasion."""
    return bool(cues.SELF_AS_SUBJECT.search(text) and re.search(r"right now|at the moment|yet|暂时", text, FLAGS))


def _strip_text(clause: str) -> str:
    text = strip_opening(TurnSpan(0, 0, clause)).text
    conjunction = CONJUNCTION.match(text)
    return text[conjunction.end() :] if conjunction else text


def _split_clauses(sentence: TurnSpan) -> list[TurnSpan]:
    edges = [0, *(edge for match in CLAUSE_BREAK.finditer(sentence.plain) for edge in match.span()), None]
    clauses = (sentence.cut(start or 0, end) for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [clause for clause in clauses if clause.text]


def _classify_request(clause: str) -> Omission | None:
    clause = _strip_text(clause)
    if is_question(clause):
        return Omission.QUESTION
    is_request = cues.REQUEST.match(clause) and _has_object(clause) and not NOUN_AS_SUBJECT.match(clause)
    return Omission.REQUEST if is_request else None


def _find_longest_statement(
    sentence: TurnSpan, clauses: list[TurnSpan], kinds: list[Omission | None]
) -> TurnSpan | None:
    """After a question or request has begun, only a clause with "I" or "my" as its subject starts a new run."""
    runs: list[list[TurnSpan]] = [[]]
    has_asked = False
    for clause, kind in zip(clauses, kinds, strict=True):
        if kind:
            has_asked = True
            runs.append([])
        elif runs[-1] or not has_asked or _opens_with_person(clause.plain):
            runs[-1].append(clause)
    spans = [sentence.cut(run[0].start - sentence.start, run[-1].end - sentence.start) for run in runs if run]
    telling = [span for span in map(_trim_span, spans) if _tells(span.plain)]
    return max(telling, key=lambda span: len(span.text), default=None)


def _opens_with_person(clause: str) -> bool:
    return bool(
        cues.SELF_AS_SUBJECT.match(_strip_text(clause))
        or re.match(r"(?:s?he|they)\b|[他她]", _strip_text(clause), FLAGS)
    )


def _tells(text: str) -> bool:
    if cues.CONDITION.match(text) or re.match(r"(?:for|about|regarding|with|on|in|as)\b|关于|至于", text, FLAGS):
        return False
    return bool(extract_terms(text)) and (_opens_with_person(text) or stands_alone(text))


def _trim_span(span: TurnSpan) -> TurnSpan:
    span = strip_opening(span)
    conjunction = CONJUNCTION.match(span.plain)
    return span.cut(conjunction.end() if conjunction else 0, len(span.text.rstrip("?？")))
