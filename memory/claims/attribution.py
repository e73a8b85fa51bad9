"""Which sentences of a quote belong to which memory. It goes by shared words, so it needs no model."""

from dataclasses import dataclass
from functools import cached_property

from memory.search.terms import extract_keywords
from memory.wording.passages import Span, find_sentence_spans, overlaps

# With fewer, a sentence is as likely to be "Sounds good" as to be about anything.
TELLING_WORDS = 3


def extract_content_words(text: str) -> frozenset[str]:
    """Of Chinese only pairs count, as a lone character is part of many words."""
    return frozenset(word for word in extract_keywords(text) if len(word) > 1 or word.isascii())


@dataclass(frozen=True)
class Forgotten:
    """The text of a claim or candidate that is being forgotten."""

    text: str
    is_barred: bool = True  # false for a mere repeat of a memory that stays

    @cached_property
    def words(self) -> frozenset[str]:
        return extract_content_words(self.text)


@dataclass(frozen=True)
class PassageHit:
    """A sentence that a forgotten memory quoted. A core one says the memory; the others only stood around it."""

    span: Span
    is_core: bool
    memory: Forgotten


def split_quote(text: str, quote: Span, memory: Forgotten) -> list[PassageHit]:
    sentences = find_sentence_spans(text, quote)
    if len(sentences) <= 1:
        return [PassageHit(quote, is_core=True, memory=memory)]
    words = [extract_content_words(text[start:end]) for start, end in sentences]
    best = max(len(each & memory.words) for each in words)
    return [
        PassageHit(span, bool(each) and (0 < len(each & memory.words) == best or each <= memory.words), memory)
        for span, each in zip(sentences, words, strict=True)
    ]


def is_recognisable(sentence: str, memory: Forgotten) -> bool:
    """Whether the same sentence in another message would give the memory away."""
    if sentence.rstrip("\"”' ").endswith(("?", "？")):
        return False
    words = extract_content_words(sentence)
    return len(words) >= TELLING_WORDS or 2 * len(words & memory.words) >= len(memory.words) > 0


def find_own_sentences(text: str, quote: Span, statement: str, hits: list[PassageHit]) -> list[Span]:
    """What another memory keeps of its quote: nothing, if what is left would not be what it rests on."""
    hits = [hit for hit in hits if overlaps(hit.span, quote)]
    if not hits:
        return [quote]
    own = extract_content_words(statement)
    only_own = own.difference(*(hit.memory.words for hit in hits)) or own
    sentences = {span: extract_content_words(text[span[0] : span[1]]) for span in find_sentence_spans(text, quote)}
    scores = {span: len(words & only_own) for span, words in sentences.items()}
    best = max(scores.values(), default=0)

    def is_kept(span: Span) -> bool:
        # A lone sentence was picked for this memory, whatever its words.
        is_about_it = len(sentences) == 1 or 2 * scores[span] >= best > 0
        rivals = (hit for hit in hits if overlaps(hit.span, span))
        return all(_may_stay(sentences[span], own, hit, is_about_it=is_about_it) for hit in rivals)

    kept = list(filter(is_kept, sentences))
    if len(kept) == len(sentences):
        return [quote] if kept else []
    return kept if any(scores[span] == best and sentences[span] for span in kept) else []


def _may_stay(sentence: frozenset[str], own: frozenset[str], hit: PassageHit, *, is_about_it: bool) -> bool:
    only_forgotten = hit.memory.words - own
    if sentence and sentence <= own:  # it says no more than the text that stays
        return bool(only_forgotten) or not hit.memory.is_barred
    shared = len(sentence & only_forgotten)
    gives_it_away = shared >= 2 or 2 * shared >= len(only_forgotten)
    return is_about_it and not hit.is_core and not gives_it_away
