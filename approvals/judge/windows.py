"""Cutting a text into windows that the model can read whole, between sentences wherever it can."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from approvals.judge.interface import Passage
from approvals.judge.reader import Reader
from memory.wording.disguises import unmask

WINDOW_TOKENS = 72  # in a wider window, harmless sentences drown an order
MOST_WINDOWS = 64
SENTENCE_CHARACTERS = 240
CLAIM_TOKENS = 200
MOST_PARTS = 24  # twice what the longest memory needs; the injection check doubts a text that swells past it
CONTEXT_CHARACTERS = 200

_SENTENCE_END = re.compile(r"[.!?](?=\s)|[。！？\n]")
_CHARACTERS_A_TOKEN = 8  # more than prose ever has, so a slice this long holds a full window


def split_windows(reader: Reader, text: str, tokens: int) -> Iterator[str]:
    """Lazy, so that a huge text costs only what is taken of it. A sentence too long for one is cut with an overlap."""
    start = 0
    while start < len(text):
        piece = text[start : start + tokens * _CHARACTERS_A_TOKEN]
        starts = reader.token_starts(piece)
        end = step = max(1, starts[tokens]) if len(starts) > tokens else len(piece)
        if start + end < len(text):
            ends = [match.end() for match in _SENTENCE_END.finditer(piece, 0, end + 1) if match.end() <= end]
            end, step = (ends[-1], ends[-1]) if ends else (end, end - end // 4)
        if window := piece[:end].strip():
            yield window
        start += step


def split_sentences(text: str) -> Iterator[str]:
    """Its sentences and lines. One that runs on is cut with an overlap."""
    ends = (match.end() for match in _SENTENCE_END.finditer(text))
    for start, end in pairwise(chain([0], ends, [len(text)])):
        last = max(start + 1, end - SENTENCE_CHARACTERS // 4)
        for at in range(start, last, SENTENCE_CHARACTERS * 3 // 4):
            if sentence := text[at : min(end, at + SENTENCE_CHARACTERS)].strip():
                yield sentence


def split_claim(reader: Reader, text: str) -> list[str]:
    """A memory as the safety checks read it."""
    return list(islice(split_windows(reader, unmask(text), WINDOW_TOKENS), MOST_WINDOWS)) or [""]


def split_parts(reader: Reader, text: str) -> list[str]:
    """A memory as the model reads it. All but the longest are one part."""
    return list(islice(split_windows(reader, unmask(text), CLAIM_TOKENS), MOST_PARTS)) or [""]


def split_around_quote(passage: Passage) -> tuple[str, str, str]:
    """The source in three: before, the quote with the sentences next to it, and after."""
    source, start = passage.source, passage.source.find(passage.quote)
    if start < 0 or not passage.quote:
        return "", passage.quote, source
    end = start + len(passage.quote)
    earliest, latest = max(0, start - CONTEXT_CHARACTERS), min(len(source), end + CONTEXT_CHARACTERS)
    if earliest > 0 and (opening := _SENTENCE_END.search(source, earliest, start)):
        earliest = opening.end()
    if latest < len(source):
        latest = max((closing.end() for closing in _SENTENCE_END.finditer(source, end - 1, latest)), default=latest)
    return source[:earliest], source[earliest:latest], source[latest:]
