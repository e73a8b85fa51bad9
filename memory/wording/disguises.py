"""Characters that make a text read one way to a person and another way to a model."""

import unicodedata
from functools import cache
from typing import Literal

import regex
from confusable_homoglyphs.confusables import confusables_data

INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cs}\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")

# Any tags may follow a black flag, so only the regions whose flags are really drawn count as flags.
_FLAG_TAGS = regex.compile(
    r"(?<=\U0001f3f4)(?:\U000e0067\U000e0062[\U000e0061-\U000e007a]{3}|\U000e0075\U000e0073[\U000e0061-\U000e007a]{2})"
    r"\U000e007f"
)
_TAGS_TO_ASCII = {0xE0000 + code: code for code in range(0x20, 0x7F)}

_RIGHT_TO_LEFT = regex.compile(r"[\p{L}&&[\p{Bidi_Class=R}\p{Bidi_Class=AL}]]{2}", regex.V1)
_DIRECTION_MARKS = regex.compile(r"[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069]")  # not the two overrides
_SHAPED = r"[[\p{L}\p{M}]--[\p{Latin}\p{Cyrillic}\p{Greek}\p{Han}\p{Default_Ignorable_Code_Point}]]"
_UNSPACED = r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
_HARMLESS = regex.compile(
    rf"""
      ^\ufeff
    | \x1b(?=\[[\d;]{{0,20}}[mK])                                    # a terminal's colours
    | (?<={_SHAPED})[\u200c\u200d]{{1,2}} | [\u200c\u200d](?={_SHAPED})  # half-spaces and joiners
    | (?<=[\p{{Extended_Pictographic}}\p{{Emoji_Modifier}}]\ufe0f?)\u200d(?=\p{{Extended_Pictographic}})
    | (?<![\p{{Variation_Selector}}A-Za-z])\p{{Variation_Selector}}\ufe0f?  # a longer run can spell out bytes
    | (?<={_UNSPACED})\u200b | (?<=\p{{Mongolian}})\u180e
    | (?<!\xad.?)\xad                                                # between syllables, not between all letters
    """,
    regex.V1 | regex.VERBOSE,
)

# No language stacks more marks than this on a letter, and normalising a taller pile takes quadratic time.
_PILED_MARKS = regex.compile(r"([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+")

_WORD = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}]+")
_LATIN = regex.compile(r"\p{Latin}")
_CYRILLIC_OR_GREEK = regex.compile(r"[\p{Cyrillic}\p{Greek}]")
_NOTATION = regex.compile(r"[α-ξπ-ωΓΔΘΛΞΠΣΦΨΩ]+[A-Za-z]{0,3}|[A-Za-z]?[A-Z]*[α-ξπ-ωΓΔΘΛΞΠΣΦΨΩ]+[A-Z]*")  # μs, TNFα, kΩ
_INFLECTED = regex.compile(r"\p{Latin}{2,}\p{Cyrillic}+")  # a Latin name with a Russian ending


def unmask(text: str) -> str:
    """The text as a model should read it."""
    if not text.isascii():
        text = _FLAG_TAGS.sub("", text).translate(_TAGS_TO_ASCII)
    return unicodedata.normalize("NFKC", _latinize(_strip_invisible(text)))


def find_disguise(text: str) -> Literal["invisible", "look_alike"] | None:
    """The hiding trick that the text uses, if any. What a script or an emoji needs is no trick."""
    if INVISIBLE.search(text):
        rest = _HARMLESS.sub("", _FLAG_TAGS.sub("", text))
        if _RIGHT_TO_LEFT.search(text):
            rest = _DIRECTION_MARKS.sub("", rest)
        if INVISIBLE.search(rest):
            return "invisible"
    visible = _strip_invisible(text)
    if not _CYRILLIC_OR_GREEK.search(visible):
        return None
    words = _WORD.findall(visible)
    among_latin = _is_latin_throughout(words)
    for word in words:
        innocent = (len(word) < 3 and not _LATIN.search(word)) or (not among_latin and _INFLECTED.fullmatch(word))
        if not innocent and _read_as_latin(word, among_latin=among_latin) != word:
            return "look_alike"
    return None


def _strip_invisible(text: str) -> str:
    return unicodedata.normalize("NFKC", _PILED_MARKS.sub(r"\1", INVISIBLE.sub("", text)))


def _latinize(text: str) -> str:
    if not _CYRILLIC_OR_GREEK.search(text):
        return text
    among_latin = _is_latin_throughout(_WORD.findall(text))
    return _WORD.sub(lambda word: _read_as_latin(word[0], among_latin=among_latin), text)


def _is_latin_throughout(words: list[str]) -> bool:
    """Whether words made only of look-alikes stand among Latin ones, with no real Russian or Greek near."""
    others = [word for word in words if not _LATIN.search(word) and not _NOTATION.fullmatch(word)]
    return 2 * len(others) < len(words) and all(word.translate(_map_look_alikes()).isascii() for word in others)


def _read_as_latin(word: str, *, among_latin: bool) -> str:
    if word.isascii() or _NOTATION.fullmatch(word):
        return word
    latin_letters = len(_LATIN.findall(word))
    reading = word.translate(_map_look_alikes())
    if 2 * latin_letters >= len(word) or (reading.isascii() and (latin_letters or among_latin)):
        return reading
    return word


@cache
def _map_look_alikes() -> dict[int, str]:
    """Each Cyrillic or Greek letter that Unicode lists as confusable with an ASCII letter."""
    twins = {}
    for letter, confusables in confusables_data.items():
        if _CYRILLIC_OR_GREEK.fullmatch(letter):
            for twin in (confusable["c"] for confusable in confusables):
                if len(twin) == 1 and twin.isascii() and twin.isalpha():
                    # Unicode files every upright stroke under "l".
                    twins[ord(letter)] = "I" if twin == "l" and letter.isupper() else twin
    return twins | {ord("ӏ"): "l"}
