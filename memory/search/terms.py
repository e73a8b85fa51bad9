"""Text as keywords: English stems, and Chinese characters and their pairs, since Chinese has no spaces."""

import unicodedata
from itertools import pairwise
from uuid import UUID

import regex
import snowballstemmer

from memory.digests import digest

RUN = regex.compile(r"(\p{Han}+)|([[\p{L}\p{M}\p{N}]--\p{Han}]+)", regex.V1)


def words_of(text: str) -> list[str]:
    stemmer = snowballstemmer.stemmer("english")  # it keeps state, so threads can't share one
    words: list[str] = []
    for chinese, other in RUN.findall(unicodedata.normalize("NFKC", text).casefold()):
        words += [*chinese, *map("".join, pairwise(chinese))] if chinese else [stemmer.stemWord(other)]
    return words


def term(word: str, scope_id: UUID) -> str:
    """A word as the index holds it: unreadable, safe in any query syntax, and with a posting list for each scope."""
    return "t" + digest("term", scope_id, word)[:12]
