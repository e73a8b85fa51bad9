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


def extract_words(text: str) -> list[str]:
    """The stems, characters and pairs to index. Entries made before a change here keep their old terms."""
    return [word for run in RUN.finditer(_normalize(text)) for word in _split_run(run)]


def extract_keywords(query: str) -> list[str]:
    """The distinct words of a query, without function words and question words."""
    runs = RUN.finditer(CHINESE_ASKING.sub(" ", _normalize(query).strip()))
    telling = (run for run in runs if not _is_function_word(run))
    return list(dict.fromkeys(word for run in telling for word in _split_run(run)))


def remove_keywords(unwanted: Container[str], text: str) -> str:
    """The text with these keywords cut out. Of Chinese only pairs go, as a lone character is part of many words."""

    def cut(run: regex.Match[str]) -> str:
        if chinese := run["chinese"]:
            starts = [place for place in range(len(chinese) - 1) if chinese[place : place + 2] in unwanted]
            gone = {*starts, *(place + 1 for place in starts)}
            return "".join(character for place, character in enumerate(chinese) if place not in gone)
        return "" if _split_run(run)[0] in unwanted else run[0]

    return " ".join(RUN.sub(cut, _normalize(text)).split())


def split_units(text: str) -> list[str]:
    """Each Chinese character and each other word, in order and in lower case."""
    return [unit for run in RUN.finditer(_normalize(text)) for unit in run["chinese"] or [run["word"].casefold()]]


def stem_unit(unit: str) -> str:
    # A stemmer keeps state while it works, so threads can't share one.
    return unit if len(unit) < 3 else str(snowballstemmer.stemmer("english").stemWord(unit))


def hash_term(word: str, scope_id: UUID) -> str:
    """The keyed digest that the index stores for a word. It differs by scope, and is safe in any query syntax."""
    return "t" + digest("term", scope_id, word)[:12]


def _normalize(text: str) -> str:
    return INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def _is_function_word(run: regex.Match[str]) -> bool:
    """A word in capitals, or capitalised inside a sentence, is a name and no function word: "IT", "in May"."""
    word = run["word"] or ""
    is_name = word.isupper() or (word.istitle() and run.start() > 0)
    return word.lower() in FUNCTION_WORDS and not (is_name and len(word) > 1)


def _split_run(run: regex.Match[str]) -> list[str]:
    if chinese := run["chinese"]:
        return [*chinese, *map("".join, pairwise(chinese))]
    return [stem_unit(run["word"].casefold())]
