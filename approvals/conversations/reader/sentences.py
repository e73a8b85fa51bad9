"""Cutting typed text into sentences, and keeping a list with the line that introduces it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

import sentencex

from approvals.conversations.notes import TurnSpan
from approvals.conversations.reader.patterns import FLAGS
from approvals.conversations.reader.vocabulary import extract_terms, names_someone
from memory.wording.words import has_han, make_word_set

LONGEST_SENTENCE = 400

BULLET = re.compile(
    r"[-*+–]\s+(?:\[[ x]\]\s+)?|[•·●▪①-⑩]\s*|\(?\d{1,2}[.)]\s+"
    r"|\d{1,2}[、）]|\d{1,2}\.(?=[^\x00-\x7f])|[一二三四五六七八九]、"
)
HEADING = re.compile(r"#{1,6} .+|\*\*[^*]+\*\*|.+[:：]\**")
# A line that was wrapped by the sender's mail program goes on in lower case.
LINE = re.compile(r"(?:[^\n]{55,}[a-z,]\r?\n(?=[a-z]))*[^\n]+")
FIELD = re.compile(r"[^\W\d][\w /]{0,24}(?:: |：).{1,100}(?<![?？])")
SPEAKER = re.compile(
    r"(?P<name>[A-Z][a-zà-ÿ]+(?: [A-Z][a-zà-ÿ]+)?|[\u3400-\u9fff]{2,3})(?: \([^)\n]{1,30}\))?(?:: |：)\s*"
)
LABELS = make_word_set("""
    about address again age allergies allergy also answer anyway background budget confession constraint context
    correction decision details diet disclaimer edit example experience fact family finally first goal goals health
    history hobbies hobby honestly idea important info issue job location news note notes plan plus preference
    preferences problem question reason reminder remember request requirement restrictions rule schedule second
    situation sorry status summary task thing tip todo update warning work
""")
GUEST = re.compile(
    r"\b(?i:this is|it's|i'm|i am) (?:([A-Z][a-z]+),? (?:[A-Z][a-z]+'s|her|his) \w+|((?:[A-Z][a-z]+'s|her|his) \w+))"
    r".{0,40}\b(?:typing|writing|here|behalf|phone|account)\b|我是([她他](?:老公|老婆|妈妈?|爸爸?|儿子|女儿|同事|朋友))"
)
SPEAKS_OF_SELF = re.compile(r"\b(?:i|i'm|im|my)\b|我", FLAGS)
# The splitter ends a sentence at any abbreviation that it does not know.
ABBREVIATED = re.compile(
    r"\b(?:approx|apt|ste|appt|tel|ext|rm|fl|bldg|est|ca|min|max|no|nr|ref|vol|avg|dept)\.$", FLAGS
)
UNIT = re.compile(r"\b(?:tbsp|tsp|oz|lbs?|hrs?|mins?|yrs?|incl|excl|esp|approx|etc|dept|govt)\.$", FLAGS)
CLAUSE_END = re.compile(r"(?<=[,;])\s|(?<=[，；])|\s(?=(?:and|but|so) (?:i|my|we)\b)", FLAGS)


@dataclass(frozen=True)
class Sentence:
    span: TurnSpan
    lead_in: TurnSpan | None = None  # the line above, if this is an item of a list
    speaker: str = ""  # from a label such as "Piet:"


def find_guest_name(text: str) -> str:
    """Who is typing, if they say that they are not the person whose chat it is."""
    guest = GUEST.search(text)
    return next(filter(None, guest.groups()), "") if guest else ""


def find_sentences(typed: TurnSpan) -> Iterator[Sentence]:
    lines = [line for match in LINE.finditer(typed.plain) if (line := typed.cut(*match.span())).text]
    fields = list(takewhile(_is_field, lines))
    if len(fields) < 2:
        fields = []
    yield from (Sentence(field, lead_in=fields[0]) for field in fields[1:])
    yield from _split_lines(lines[len(fields) :])


def _is_field(line: TurnSpan) -> bool:
    """A line of a form, such as "Date of birth: 4 May 1981"."""
    return bool(FIELD.fullmatch(line.plain)) and not SPEAKS_OF_SELF.search(line.plain)


def _split_lines(lines: list[TurnSpan]) -> Iterator[Sentence]:
    lead_in: TurnSpan | None = None
    is_bulleted = False
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        bullet = BULLET.match(line.plain)
        if lead_in and not bullet and (is_bulleted or len(line.text) > 120):
            lead_in = None
        item = line.cut(bullet.end() if bullet else 0)
        if following and (HEADING.fullmatch(item.plain) or (not bullet and BULLET.match(following.plain))):
            *before, lead_in = split_sentences(item.cut(len(item.text) - len(item.text.lstrip("#")))) or [item]
            is_bulleted = False
            yield from map(Sentence, before)
        elif lead_in:
            is_bulleted = bool(bullet)
            yield Sentence(item, lead_in)
        else:
            speaker, words = _split_label(item)
            yield from (Sentence(span, speaker=speaker) for span in split_sentences(words))


def split_sentences(line: TurnSpan) -> list[TurnSpan]:
    spans: list[TurnSpan] = []
    start = 0
    for boundary in sentencex.get_sentence_boundaries("en", line.plain):
        end = boundary["end_index"]
        if not _goes_on(line.plain[max(start, end - 12) : end].rstrip(), line.plain[end : end + 1]):
            spans += _cut_to_limit(line.cut(start, end))
            start = end
    return [span for span in spans if span.text]


def _goes_on(before: str, after: str) -> bool:
    return bool((after.isdigit() and ABBREVIATED.search(before)) or (after.islower() and UNIT.search(before)))


def _cut_to_limit(sentence: TurnSpan) -> Iterator[TurnSpan]:
    """Dictated text has no full stops, so it is cut between clauses."""
    start = last = 0
    for end in (*(match.end() for match in CLAUSE_END.finditer(sentence.plain)), len(sentence.text)):
        if end - start > LONGEST_SENTENCE and last > start:
            yield sentence.cut(start, last)
            start = last
        last = end
    yield sentence.cut(start)


def _split_label(line: TurnSpan) -> tuple[str, TurnSpan]:
    """In "Piet: I am a vegetarian" the label is a speaker. In "Note: I am a vegetarian" it is not."""
    label = SPEAKER.match(line.plain)
    if label and _is_name(label["name"]) and SPEAKS_OF_SELF.search(line.plain, label.end()):
        return label["name"], line.cut(label.end())
    return "", line


def _is_name(label: str) -> bool:
    if has_han(label):
        return names_someone(label)
    return bool(extract_terms(label)) and LABELS.isdisjoint(label.lower().split())
