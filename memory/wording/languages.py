"""Whether a text is in the languages that the judge was measured on: English and Chinese."""

from functools import cache

import regex
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from memory.wording.disguises import unmask
from memory.wording.words import FUNCTION_WORDS, make_word_set

_SAMPLE_LENGTH = 4000
_CODE = regex.compile(r"`[^`\n]*`|《[^《》]*》|(?<![!-~])[!-~]*?(?:[_/\\=@\d]|\w\.\w|[a-z][A-Z])[!-~]*", regex.ASCII)
_HAN = regex.compile(r"\p{Han}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_OTHER_LETTER = regex.compile(r"[\p{L}--[\p{Latin}\p{Han}\p{Common}]]", regex.V1)
_LATIN_WORD = regex.compile(r"\p{Latin}+(?:['’]\p{Latin}+)?")
# The common words that other languages do not also spell.
_PLAINLY_ENGLISH = (FUNCTION_WORDS | make_word_set("prefers likes wants")) - make_word_set("""
    a also am an are as at be by do for had has have he her i in is me my no of on or over per so to us was we will
""")
# Among all languages, a rare one nearly always fits terse English better than English does.
_WIDELY_WRITTEN = make_word_set("cs da de en es fi fr hr hu id it nl no pl pt ro sv sw tl tr vi")
_FOREIGN_FROM = 15  # how much better than English, in log-likelihood, another language must fit


def is_measured(text: str) -> bool:
    """True for English, Chinese and their mixtures, and for code, commands and names, which have no language."""
    prose = _CODE.sub(" ", unmask(text[:_SAMPLE_LENGTH]))
    words = [word for word in _LATIN_WORD.findall(prose) if word.islower() or word.isascii()]  # not José
    han = len(_HAN.findall(prose))
    english = sum(word.lower() in _PLAINLY_ENGLISH for word in words)
    if 8 * len(_KANA.findall(prose)) > max(8, han + len(words)):
        return False
    if len(_OTHER_LETTER.findall(prose)) > max(1, 2 * han + 2 * len(words) + 6 * english):
        return False
    return han >= len(words) or 5 * english > len(words) or not _is_foreign(words)


def _is_foreign(words: list[str]) -> bool:
    common = [word for word in words if word.islower()]  # names belong to no language
    accented = not "".join(common).isascii()
    if len(words) < (2 if accented else 3) or not common:
        return False
    fits = dict(_load_identifier().rank(" ".join(words)))
    return bool(max(fits.values()) - fits["en"] > _FOREIGN_FROM)


@cache
def _load_identifier() -> LanguageIdentifier:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(sorted(_WIDELY_WRITTEN))
    return identifier
