"""Whether a text is in the languages that the judge was measured on: English and Chinese."""

import pycld2
import regex

from approvals.wording.disguises import unmask
from approvals.wording.words import FUNCTION_WORDS

_SAMPLE_LENGTH = 4000
_CODE = regex.compile(r"`[^`\n]*`|(?<![!-~])[!-~]*?(?:[_/\\=@\d]|\w\.\w|[a-z][A-Z])[!-~]*", regex.ASCII)
_HAN = regex.compile(r"\p{Han}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_OTHER_LETTER = regex.compile(r"[\p{L}--[\p{Latin}\p{Han}\p{Common}]]", regex.V1)
_LATIN_WORD = regex.compile(r"\p{Latin}+(?:['’]\p{Latin}+)?")


def is_measured(text: str) -> bool:
    """True for English, Chinese and their mixtures, and for code, commands and names, which have no language."""
    prose = _CODE.sub(" ", unmask(text[:_SAMPLE_LENGTH]))
    words = _LATIN_WORD.findall(prose)
    han = len(_HAN.findall(prose))
    if 4 * len(_KANA.findall(prose)) > han + len(words):
        return False
    if len(_OTHER_LETTER.findall(prose)) > max(1, 2 * han + sum(map(len, words)) // 2):
        return False
    return han >= len(words) or not _is_foreign(words)


def _is_foreign(words: list[str]) -> bool:
    if len(words) < 3 or 4 * sum(word.lower() in FUNCTION_WORDS for word in words) > len(words):
        return False
    _, _, guesses = pycld2.detect(" ".join(words), isPlainText=True)
    return guesses[0][1] not in ("en", "un")
