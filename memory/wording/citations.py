"""Find a quote in its source, forgiving small slips but never another number or a lost "not"."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from rapidfuzz import fuzz

from memory.wording.details import Detail, blank_out
from memory.wording.disguises import INVISIBLE
from memory.wording.exact import read_values
from memory.wording.negation import find_negations
from memory.wording.numerals import CHINESE, DIGITS, ENGLISH
from memory.wording.words import HAN, stem_content_words

Span = tuple[int, int]

_SIMILARITY = 90
_PROBE_LENGTH = 160  # a longer quote is placed by its two ends
_PROBE_SIMILARITY = 70
_ALIGNMENTS_TRIED = 4
_OCCURRENCES_TRIED = 200
_MARGIN = 40

_TYPOGRAPHY = str.maketrans("‘’‚‛“”„‟«»「」『』‐‑‒–—−。、", '\'\'\'\'""""""""""------.,')
_IDLE_SPACE = re.compile(rf"(?<=[ {HAN}]) +| +(?=[{HAN}])")
_CLAUSE_ENDS = frozenset(".,;:!?")
_LETTERS = re.compile(rf"[^\W{HAN}]{{2}}|\w'[a-z]")
_NUMERAL = re.compile(rf"\d+(?:\.\d+){{2,}}|\d+(?::\d\d)+|{DIGITS}|{ENGLISH}|{CHINESE}")
_NEGATIVE_PREFIX = re.compile(r"(?:un|non-?|dis|in|im|il|ir)(?=[a-z]{4})")


def locate(quote: str, source: str) -> Span | None:
    """The range of UTF-8 bytes in the source that the quote stands for."""
    span = _find_exact(quote, source) if quote.strip() else None
    if span is None:
        wanted = _fold(quote)[0].strip()
        folded, origins = _fold(source)
        found = wanted and (_find_exact(wanted, folded) or _find_closest(wanted, folded))
        if not found:
            return None
        span = origins[found[0]], origins[found[1] - 1] + 1
    return _count_bytes(source[: span[0]]), _count_bytes(source[: span[1]])


def _count_bytes(text: str) -> int:
    return len(text.encode(errors="surrogatepass"))


def _fold(text: str) -> tuple[str, list[int]]:
    """The text without the differences that are forgiven, and where each of its characters came from."""
    pieces = [_fold_character(character) for character in text]
    folded = "".join(pieces)
    origins = [index for index, piece in enumerate(pieces) for _ in piece]
    idle = {index for match in _IDLE_SPACE.finditer(folded) for index in range(*match.span())}
    return _IDLE_SPACE.sub("", folded), [origin for index, origin in enumerate(origins) if index not in idle]


@lru_cache(maxsize=8192)
def _fold_character(character: str) -> str:
    if character.isspace():
        return " "
    if INVISIBLE.match(character):
        return ""
    folded = unicodedata.normalize("NFKD", character).casefold().translate(_TYPOGRAPHY)
    return folded if len(folded) <= 3 else character  # a few ligatures stand for whole phrases


def _find_exact(quote: str, source: str) -> Span | None:
    for match in islice(re.finditer(re.escape(quote), source), _OCCURRENCES_TRIED):
        if not _cuts_meaning(source, match.start()) and not _cuts_meaning(source, match.end()):
            return match.span()
    return None


def _cuts_meaning(source: str, edge: int) -> bool:
    """Whether a quote that begins or ends here takes part of a number, of "can't" or of "unsafe"."""
    left, right = source[max(0, edge - _MARGIN) : edge], source[edge : edge + _MARGIN]
    if left[-1:].isdigit() and right[:1].isdigit():
        return True
    if re.search(r"\b(?:un|non-?|dis|in|im|il|ir)$", left) and right[:1].isalpha():
        return True
    around = unicodedata.normalize("NFKC", left) + unicodedata.normalize("NFKC", right)
    edge = len(unicodedata.normalize("NFKC", left))
    wholes = (*_NUMERAL.finditer(around), *find_negations(around))
    return any(whole.start() < edge < whole.end() for whole in wholes)


def _find_closest(quote: str, source: str) -> Span | None:
    if len(quote) > 1.25 * len(source):
        return None
    faithful = []
    for start, end in islice(_list_alignments(quote, source), _ALIGNMENTS_TRIED):
        similarity = fuzz.ratio(quote, source[start:end], score_cutoff=_SIMILARITY)
        if similarity > _SIMILARITY and _is_faithful(quote, source, start, end):
            faithful.append((similarity, -start, end))
    if not faithful:
        return None
    _, start, end = max(faithful)
    return -start, end


def _list_alignments(quote: str, source: str) -> Iterator[Span]:
    head, tail = quote[:_PROBE_LENGTH], quote[-_PROBE_LENGTH:]
    untried = source
    while span := _align(head, untried):
        start, end = span
        untried = untried[:start] + "\0" * (end - start) + untried[end:]
        if head == quote:
            yield span
            continue
        # The tail is looked for where it is due before it is looked for further off, since sources repeat themselves.
        for slack in (_MARGIN, len(quote) // 4):
            offset = max(start, start + len(quote) - len(tail) - slack)
            if ending := _align(tail, source[offset : start + len(quote) + slack]):
                yield start, offset + ending[1]
                break
        else:
            yield span


def _align(probe: str, source: str) -> Span | None:
    """The best window of the probe's length, with each end then moved to the word boundary that fits best."""
    window = fuzz.partial_ratio_alignment(probe, source, score_cutoff=_PROBE_SIMILARITY)
    if window is None:
        return None
    start, end = window.dest_start, window.dest_end
    reach = len(probe) // 4 + 2

    def boundaries(near: int) -> list[int]:
        edges = range(max(0, near - reach), min(len(source), near + reach) + 1)
        whole_words = [edge for edge in edges if edge == 0 or not _LETTERS.match(source, edge - 1, edge + 2)]
        return sorted(whole_words, key=lambda edge: abs(edge - near)) or [near]

    start = max(boundaries(start), key=lambda edge: fuzz.ratio(probe, source[edge:end]))
    end = max(boundaries(end), key=lambda edge: fuzz.ratio(probe, source[start:edge]))
    passage = source[start:end]
    if not passage.strip():
        return None
    return start + len(passage) - len(passage.lstrip()), start + len(passage.rstrip())


def _is_faithful(quote: str, source: str, start: int, end: int) -> bool:
    passage = source[start:end]
    return (
        not (_cuts_meaning(source, start) or _cuts_meaning(source, end) or _borders_negation(source, start, end))
        and _negates_alike(quote, passage)
        and _counts_alike(quote, passage)
    )


def _borders_negation(source: str, start: int, end: int) -> bool:
    """Whether a negation stands just outside the passage, in the same clause."""
    before, after = source[max(0, start - _MARGIN) : start], source[end : end + _MARGIN]
    gaps = [before[match.end() :] for match in find_negations(before)]
    if source[end - 1] not in _CLAUSE_ENDS:
        gaps += [after[: match.start()] for match in find_negations(after)]
    return any(_CLAUSE_ENDS.isdisjoint(gap) and not stem_content_words(gap) for gap in gaps)


def _counts_alike(quote: str, passage: str) -> bool:
    (ours, our_digits), (theirs, their_digits) = _find_numbers(quote), _find_numbers(passage)
    return our_digits == their_digits and len(ours) == len(theirs) and all(map(_is_same_value, ours, theirs))


def _find_numbers(text: str) -> tuple[list[Detail], list[str]]:
    """The values that a text states, and the digits that are left in its names."""
    values = [value for value in read_values(text) if not value.loose or _NUMERAL.match(value.written)]
    return values, re.findall(r"\d+", blank_out(text, values))


def _is_same_value(ours: Detail, theirs: Detail) -> bool:
    misspelt_unit = ours.is_bare != theirs.is_bare and ours.figures[:1] == theirs.figures[:1]
    return misspelt_unit or ours.readings == theirs.readings


def _negates_alike(quote: str, passage: str) -> bool:
    ours, theirs = _list_denied_words(quote), _list_denied_words(passage)
    if len(ours) != len(theirs) or any(fuzz.ratio(one, other) < 70 for one, other in zip(ours, theirs, strict=True)):
        return False
    return _list_prefixed_words(quote, passage) == _list_prefixed_words(passage, quote)


def _list_denied_words(text: str) -> list[str]:
    """The words that follow each negation, so that a "not" moved to another clause is noticed."""
    return [text[match.end() : match.end() + 16] for match in find_negations(text)]


def _list_prefixed_words(text: str, other: str) -> list[str]:
    """The words of the text that negate, by a prefix, a word that either text uses: "unsafe", "disabled"."""
    words = re.findall(r"(?:non-)?[a-z]+", text)
    known = {*words, *re.findall(r"[a-z]+", other)}
    roots = [word[prefix.end() :] for word in words if (prefix := _NEGATIVE_PREFIX.match(word))]
    return [root for root in roots if not known.isdisjoint((root, f"en{root}", f"ex{root}", f"de{root}"))]
