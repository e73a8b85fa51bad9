"""Whether two texts differ in a way that dropping one of them would lose."""

import re
import unicodedata
from itertools import pairwise

from memory.wording.words import HAN, has_han, stem_content_words

# A Chinese character, or a run of anything else up to a space or a mark that only punctuates.
TOKEN = re.compile(rf"[{HAN}]|[^\s{HAN}`\"“”‘’「」()、。]+")
PLAIN_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
CODE = re.compile(r"`([^`]+)`")
MOST_ADDED_WORDS = 2
MOST_ADDED_SHARE = 1 / 3


def is_same_wording(text: str, other: str) -> bool:
    """The same words in the same order, apart from capitals, spaces and punctuation that carry no meaning."""
    return _fold_tokens(text) == _fold_tokens(other) and not differ_in_a_literal(text, other)


def differ_in_a_literal(text: str, other: str) -> bool:
    """Whether the text has a flag, path, unit, identifier or acronym that the other lacks or writes in another case."""
    ours, theirs = set(_split_tokens(text)), set(_split_tokens(other))
    if text.isupper() or other.isupper():
        shouted = (
            {token for token in ours | theirs if PLAIN_WORD.fullmatch(token)} - _find_marked(text) - _find_marked(other)
        )
        ours, theirs = ours | shouted, theirs | shouted
    ours_folded = {token.casefold() for token in ours}
    return bool(_find_literals(text) - theirs) or any(
        each.casefold() in ours_folded for each in _find_literals(other) - ours
    )


def adds_words(text: str, other: str) -> bool:
    """Whether more than a little of the text's content is not in the other. Two Chinese characters count as a word."""
    ours = set(stem_content_words(text))
    added = _count_words(ours.difference(stem_content_words(other)))
    return added > min(MOST_ADDED_WORDS, MOST_ADDED_SHARE * _count_words(ours))


def _count_words(stems: set[str]) -> float:
    return sum(0.5 if has_han(stem) else 1 for stem in stems)


def _split_tokens(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    runs = (run.rstrip(".,;:!?'").lstrip(",;'") for run in TOKEN.findall(text))
    return [run for run in runs if run]


def _fold_tokens(text: str) -> list[str]:
    return [token.casefold() for token in _split_tokens(text)]


def _find_literals(text: str) -> set[str]:
    """The tokens whose exact spelling matters: all but words in lower case or with one leading capital."""
    tokens = set(_split_tokens(text))
    plain = {token for token in tokens if PLAIN_WORD.fullmatch(token) and token[1:] == token[1:].lower()}
    return (tokens - plain - {"-", "–", "—"}) | _find_marked(text)


def _find_marked(text: str) -> set[str]:
    """What stands in backticks, and short units after a number, where `Mb` is not `mb`."""
    tokens = _split_tokens(text)
    units = {
        unit
        for number, unit in pairwise(tokens)
        if number[-1].isdigit() and len(unit) <= 2 and unit.isascii() and stem_content_words(unit)
    }
    return units | {token for code in CODE.findall(text) for token in _split_tokens(code)}
