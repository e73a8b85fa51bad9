"""Finding a passage again, in any letter case, spacing or punctuation, by keyed digests that hold no words."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from memory.core.digests import digest

Span = tuple[int, int]

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
TOKEN = regex.compile(
    rf"[{UNSPACED}]|(?:[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}\p{{Default_Ignorable_Code_Point}}]]|(?<=\d)[.,](?=\d))+|[+#]",
    regex.V1,
)
CLAUSE_BREAK = regex.compile(r"[\n.,;:!?\"“”()\[\]|—…，。；：！？、（）「」]")
# Splitters for prose join two sentences when in doubt, as after "me." or before a small letter. Here that would
# cost a memory, and one split too many costs nothing.
SENTENCE_END = regex.compile(
    r"(?:[!?;]|(?<!\b(?i:dr|mrs?|ms|prof|st|vs|e\.g|i\.e)|(?<!\S)[A-Z])\.)[\"'”’)]?(?=\s)|[。！？；][”」）]?|\n"
)

# In bytes. A short text turns up by chance inside others, so it counts only where a clause starts with it.
# One that is shorter than its anchor must be a whole clause.
ANCHOR_LENGTH = 12
FOUND_ANYWHERE = 20
# So few that an anchor says nothing about the letters, even to someone who holds the key.
ANCHOR_BYTES = 3


class PassageKey(NamedTuple):
    anchor: int  # of its first letters, to look it up by
    length: int
    digest: str


def make_passage_key(passage: str) -> PassageKey:
    folded = b"".join(_fold(token) for token in TOKEN.findall(passage))
    return PassageKey(_make_anchor_function()(folded[:ANCHOR_LENGTH]), len(folded), digest("passage", folded.hex()))


def find_passages(text: str, keys_for: Callable[[set[int]], Iterable[PassageKey]]) -> Iterator[tuple[Span, PassageKey]]:
    """Where the passages stand. `keys_for` gives the known keys that have one of these anchors."""
    tokens = list(TOKEN.finditer(text))
    pieces = [_fold(token[0]) for token in tokens]
    folded, offsets = b"".join(pieces), [0, *accumulate(map(len, pieces))]
    token_at = {offset: place for place, offset in enumerate(offsets)}
    breaks = {0, len(tokens)}
    breaks.update(
        place
        for place in range(1, len(tokens))
        if CLAUSE_BREAK.search(text, tokens[place - 1].end(), tokens[place].start())
    )

    anchor_of = _make_anchor_function()
    starts: defaultdict[int, list[int]] = defaultdict(list)
    for place, offset in enumerate(offsets[:-1]):
        short = (end for end in range(offset + 1, offset + ANCHOR_LENGTH) if token_at.get(end) in breaks)
        for end in (offset + ANCHOR_LENGTH, *(short if place in breaks else ())):
            if end <= len(folded):
                starts[anchor_of(folded[offset:end])].append(place)

    digests: dict[Span, str] = {}
    for key in keys_for(set(starts)):
        for place in starts[key.anchor]:
            start, end = offsets[place], offsets[place] + key.length
            if end in token_at and (key.length >= FOUND_ANYWHERE or place in breaks):
                if (start, end) not in digests:
                    digests[start, end] = digest("passage", folded[start:end].hex())
                if digests[start, end] == key.digest:
                    yield (tokens[place].start(), tokens[token_at[end] - 1].end()), key


def find_sentence_spans(text: str, within: Span) -> list[Span]:
    """Each without the spaces around it."""
    edges = [within[0], *(end.end() for end in SENTENCE_END.finditer(text, *within)), within[1]]
    sentences = ((start, text[start:end]) for start, end in pairwise(edges))
    return [
        (start + len(sentence) - len(sentence.lstrip()), start + len(sentence.rstrip()))
        for start, sentence in sentences
        if TOKEN.search(sentence)
    ]


def overlaps(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _fold(token: str) -> bytes:
    return unicodedata.normalize("NFKC", token).casefold().encode()


def _make_anchor_function() -> Callable[[bytes], int]:
    key = bytes.fromhex(digest("passage anchors"))
    return lambda head: int.from_bytes(hashlib.blake2b(head, key=key, digest_size=ANCHOR_BYTES).digest())
