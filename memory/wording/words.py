"""Words of English and Chinese, reduced so that two wordings can be compared."""

import re
from functools import lru_cache

import snowballstemmer

HAN = "\u3400-\u9fff"
# `\b` finds no boundary between a Chinese character and a Latin letter or digit.
START = r"(?<![A-Za-z0-9_À-ÖØ-öø-ɏ])"
END = r"(?![A-Za-z0-9_À-ÖØ-öø-ɏ])"

WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+(?:['’][a-z]+)?")


def make_word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def join_any_of(words: str) -> str:
    """A pattern for any of these space-separated words, longest first. `_` stands for a space or a hyphen."""
    ordered = sorted(words.split(), key=len, reverse=True)
    return "(?:" + "|".join(re.escape(word).replace("_", "[ -]") for word in ordered) + ")"


FUNCTION_WORDS = make_word_set("""
    a about after all also always am an and any are as at be because been before being both but by can could did do does
    each every for from had has have he her here him his how i if in into is it its just may me might must my never no
    not now of on only or our out over per please shall she should so some than that the their them then there these
    they this those to under until up us very was we were what when where which while who why will with would you your
    的 了 是 在 为 和 与 也 都 就 要 会 把 被 将 着 过 我 你 他 她 它 们 这 那 个 请 吧 啊 呢 很
""")


def has_han(text: str) -> bool:
    return re.search(f"[{HAN}]", text) is not None


def stem_words(text: str) -> list[str]:
    """Each English word's stem, and each Chinese character."""
    return [_stem_word(word) for word in WORD.findall(text.lower().replace("’", "'"))]


def stem_content_words(text: str) -> list[str]:
    words = WORD.findall(text.lower().replace("’", "'"))
    return [_stem_word(word) for word in words if word.partition("'")[0] not in FUNCTION_WORDS]


def _stem_word(word: str) -> str:
    return _stem_english(word) if word.isascii() and word[-1].isalpha() and len(word) < 30 else word


@lru_cache(maxsize=20_000)
def _stem_english(word: str) -> str:
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))
