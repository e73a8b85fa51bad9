"""Text as keywords: English stems, and Chinese characters and their pairs, since Chinese has no spaces."""

import unicodedata
from collections.abc import Container
from itertools import pairwise
from uuid import UUID

import regex
import snowballstemmer

from memory.core.digests import digest
from memory.wording.words import FUNCTION_WORDS

RUN = regex.compile(r"(?P<chinese>\p{Han}+)|(?P<word>[[\p{L}\p{M}\p{N}]--\p{Han}]+)(?:['’]s(?![a-z]))?", regex.V1)
INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
CHINESE_ASKING = regex.compile(
    "为什么|什么时候|什么|怎么样|怎么|怎样|如何|哪里|哪儿|哪个|多少|是否|[的了吗呢吧啊哪谁是]"
)


def words_of(text: str) -> list[str]:
    """Every word, as the index files it. Entries made before a change here keep their old terms."""
    return [word for run in RUN.finditer(_plain(text)) for word in _words(run)]


def keywords_of(query: str) -> list[str]:
    """Each word once, but for those that only make it a question."""
    runs = RUN.finditer(CHINESE_ASKING.sub(" ", _plain(query).strip()))
    telling = (run for run in runs if not _is_function_word(run))
    return list(dict.fromkeys(word for run in telling for word in _words(run)))


def without(unwanted: Container[str], text: str) -> str:
    """The text with these keywords cut out. Of Chinese only pairs go, as a lone character is part of many words."""

    def cut(run: regex.Match[str]) -> str:
        if chinese := run["chinese"]:
            starts = [place for place in range(len(chinese) - 1) if chinese[place : place + 2] in unwanted]
            gone = {*starts, *(place + 1 for place in starts)}
            return "".join(character for place, character in enumerate(chinese) if place not in gone)
        return "" if _words(run)[0] in unwanted else run[0]

    return " ".join(RUN.sub(cut, _plain(text)).split())


def term(word: str, scope_id: UUID) -> str:
    """A word as the index holds it: unreadable, safe in any query syntax, and with a posting list for each scope."""
    return "t" + digest("term", scope_id, word)[:12]


def _plain(text: str) -> str:
    return INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def _is_function_word(run: regex.Match[str]) -> bool:
    """Capitals that no sentence asks for make a name of it, as in "in May" and "IT"."""
    word = run["word"] or ""
    is_name = word.isupper() or (word.istitle() and run.start() > 0)
    return word.lower() in FUNCTION_WORDS and not (is_name and len(word) > 1)


def _words(run: regex.Match[str]) -> list[str]:
    if chinese := run["chinese"]:
        return [*chinese, *map("".join, pairwise(chinese))]
    # A stemmer keeps state while it works, so threads can't share one.
    return [snowballstemmer.stemmer("english").stemWord(run["word"].casefold())]
