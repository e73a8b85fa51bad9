"""Numerals in digits, English words and Chinese characters."""

import re
from decimal import Decimal

import cn2an
from text_to_num import alpha2digit, text2num

from memory.wording.words import END, START, join_any_of

_ONES = join_any_of("one two three four five six seven eight nine")
_TENS = join_any_of("twenty thirty forty fifty sixty seventy eighty ninety")
_TEENS = join_any_of("zero ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SUFFIXES = {"k": 10**3, "K": 10**3, "grand": 10**3, "M": 10**6, "bn": 10**9}
_SCALE = join_any_of(" ".join(_SCALES))

UNDER_HUNDRED = rf"(?:{_TENS}(?:[ -]{_ONES})?|{_TEENS}|{_ONES}){END}"
ORDINAL_WORD = (
    rf"(?:(?:{_TENS}[ -])?{join_any_of('first second third fourth fifth sixth seventh eighth ninth')}"
    rf"|tenth|eleventh|twelfth|(?:thir|four|fif|six|seven|eigh|nine)teenth|twentieth|thirtieth){END}"
)
ENGLISH = (
    rf"{START}(?i:(?:{UNDER_HUNDRED}|(?:half[ -])?a(?=[ -]{_SCALE}{END}))"
    rf"(?:[ -]{_SCALE}{END}(?:(?: and)?[ -]{UNDER_HUNDRED})?){{0,6}}(?: point(?: (?:{_ONES}|zero){END}){{1,6}})?"
    rf"(?:[ -]and[ -]a[ -]half)?(?: {_SCALE}{END})?)"
)
DIGITS = (
    r"(?:(?<![^\s(:=为是到至])[-−](?=\d))?(?<!\d)(?:\d{1,3}(?:[,_]\d{3}){1,6}(?!\d)|\d{1,40}+(?!\d)|(?<!\S)(?=\.\d))(?:\.\d{1,20})?"
    rf"(?:(?:[kKM]|bn| grand){END}|[ -](?i:{_SCALE}){END}| ?[百千]?[万亿萬億](?:\d(?![\d.])千?)?|千(?![克米瓦卡]))?"
)
CHINESE_DIGIT = "[零〇一二两兩三四五六七八九]"
CHINESE = (
    r"[零〇一二两兩三四五六七八九十](?:[零〇一二两兩三四五六七八九十百万亿萬億]|千(?![克米瓦卡])){0,24}"
    r"(?:点[零一二三四五六七八九]{1,6}[万亿]?)?"
)
SMALL_CHINESE = r"[零〇一二两三四五六七八九十]{1,3}"

_SPOKEN_RANGE = re.compile("一两|两三|二三|三四|四五|五六|六七|七八|八九|三五")


def parse_numeral(numeral: str) -> Decimal | None:
    """None for what only looks like a numeral, or names no single number (三四, "three or four")."""
    try:
        if re.search("[零〇一二两兩三四五六七八九十百千万亿萬億]", numeral):
            return _parse_chinese(numeral)
        if digits := re.fullmatch(r"([-−]?[\d,._]+)[ -]?(\w*)", numeral):
            scale = _SUFFIXES.get(digits[2]) or _SCALES.get(digits[2].lower(), 1)
            return Decimal(digits[1].replace(",", "").replace("−", "-")) * scale
        return _parse_english(numeral.lower().replace("-", " "))
    except (ValueError, KeyError, ArithmeticError):
        return None


def _parse_chinese(numeral: str) -> Decimal | None:
    if len(numeral) < 4 and _SPOKEN_RANGE.match(numeral):
        return None
    if scaled := re.fullmatch(r"([^万亿萬億]*[\d点][^万亿萬億]*?) ?([百千]?[万亿萬億]|千)", numeral):
        head = parse_numeral(scaled[1])
        return head and head * Decimal(cn2an.cn2an("一" + scaled[2], "smart")).to_integral()
    return Decimal(str(cn2an.cn2an(numeral.replace(" ", ""), "smart")))


def _parse_english(numeral: str) -> Decimal:
    if re.fullmatch(ORDINAL_WORD, numeral):
        return Decimal(alpha2digit(numeral, "en", threshold=0)[:-2])
    if numeral.startswith("half "):
        return _parse_english(numeral.removeprefix("half ")) / 2
    head, _, last = numeral.rpartition(" ")
    if last == "dozen" or (last in _SCALES and (" point " in head or head.endswith("half"))):
        return _parse_english(head) * _SCALES[last]
    if numeral.endswith(" and a half"):
        return _parse_english(numeral.removesuffix(" and a half")) + Decimal("0.5")
    whole, _, decimals = re.sub(r"^a\b", "one", numeral).partition(" point ")
    return Decimal(f"{text2num(whole, 'en')}.{''.join(str(text2num(digit, 'en')) for digit in decimals.split())}")
