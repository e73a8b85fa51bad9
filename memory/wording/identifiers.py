"""Payment card numbers and people's identity numbers: known by their label, or by their shape and check digit."""

import re
from collections.abc import Callable, Iterator

from stdnum import luhn
from stdnum.br import cpf
from stdnum.es import dni, nie
from stdnum.iso7064 import mod_11_2
from stdnum.it import codicefiscale
from stdnum.kr import rrn

LOOK_BEHIND = 60

# The leading digits and lengths that card networks issue.
_ISSUED = re.compile(
    r"4(?:\d{12}|\d{15}|\d{18})|(?:5[0-8]|2[2-7])\d{14}|3[47]\d{13}|3(?:0[0-5]|[689]\d)\d{11}|(?:35|6\d)\d{14,17}"
)
# Not part of a longer name, path, decimal or dashed id.
_START, _END = r"(?<![A-Za-z0-9_/+])(?<![A-Za-z0-9][-.])", r"(?![A-Za-z0-9_]|[-.][A-Za-z0-9])"
_GROUPED = r"\d{4}(?P<gap>[-.–]| {1,2}| - |\n)(?:\d{6}(?P=gap)\d{4,5}|\d{4}(?P=gap)\d{4}(?P=gap)"


def _is_card(written: str) -> bool:
    digits = re.sub(r"\D", "", written)
    return _ISSUED.fullmatch(digits) is not None and bool(luhn.is_valid(digits))


def _is_chinese_id(written: str) -> bool:
    return bool(mod_11_2.is_valid(re.sub("[ -]", "", written).upper()))


_SHAPES: list[tuple[str, Callable[[str], object]]] = [
    (r"\d{13,19}", _is_card),
    (rf"{_GROUPED}\d{{3,4}})", _is_card),
    (rf"{_GROUPED}\d{{4}}(?P=gap)\d{{1,3}})", _is_card),
    (r"(?!000|666)[0-8]\d\d[-–](?!00)\d\d[-–](?!0000)\d{4}", bool),  # US social security
    (r"[1-8]\d{5}[ -]?(?:19|20)\d\d[ -]?[01]\d[0-3]\d[ -]?\d{3}[\dXx]", _is_chinese_id),
    (r"[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] \d\d \d\d \d\d [A-D]", bool),  # UK national insurance
    (r"\d{3}\.\d{3}\.\d{3}-\d\d", cpf.is_valid),
    (r"\d{8}-?[A-Z]", dni.is_valid),
    (r"[XYZ]-?\d{7}-?[A-Z]", nie.is_valid),
    (r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]", codicefiscale.is_valid),
    (r"\d{6}-[1-8]\d{6}", rrn.is_valid),
]
# A look-ahead finds overlapping matches too, as when a year stands just before a card's four groups.
_SHAPED = [(re.compile(rf"{_START}(?=({shape}){_END})", re.ASCII), is_valid) for shape, is_valid in _SHAPES]

# One number in ten passes the Luhn check, so a number that is called something else is taken at its word.
_CALLED_OTHERWISE = re.compile(
    r"(?:\b(?:order|invoice|tracking|parcel|shipment|ticket|part|sku|serial|model|isbn|ean|imei|trace|span|build|job"
    r"|run|batch|transaction|reference|ref|case|channel|message|tweet|version|timestamp|barcode)s?(?:[ _-]?(?:id|number"
    r"|no\.?|code))?|(?:订单|运单|快递单?|流水|工单|序列|发票|零件)(?:编?号码?)?)"
    r"[\"' ]{0,2}(?:is|was|[:=#是为])?[\"' #]{0,3}$"
    r"|\b[A-Z]{2}\d\d(?: [A-Z0-9]{4}){0,3} $",  # the start of an IBAN
    re.IGNORECASE,
)

_IDENTITY = (
    r"ssn|(?-i:SIN|NINO|BSN|CPF|DNI|NIE|NRIC|HKID|PESEL|CURP)|itin|aadhaa?r|personnummer|codice fiscale|steuer-?id"
    r"|social[ _-](?:security|insurance)|national[ _-](?:insurance|id(?:entity)?(?:[ _]card)?)"
    r"|(?:ni|nhs|medicare)(?= n)"
    r"|passport|(?:identity|id|resident|residence)[ _](?:card|permit)|(?:identity|personal id|citizen id)(?=[ _]n)"
    r"|driv(?:er['’]?s?|ing)[ _]licen[cs]e|tax[ _]file|身份[证證]|[护護]照|驾驶?证|驾照|社保卡?|医保卡|证件|通行证"
)
_IDENTITY_NUMBER = r"(?-i:(?:[A-Z]{1,5}[ -]?)?\d[A-Z0-9]{0,17}(?:[ .-]\d[A-Z0-9]{0,11}){0,6}(?: [A-D]\b|x|\([\dA]\))?)"
_CARD = r"card|visa|mastercard|amex|(?-i:PAN)|cc|银行卡|銀行卡|信用卡|借记卡|储蓄卡|卡(?=[号號])"
_LINK = (
    r"(?:[ _-]?(?:number|num|no\.?|nr\.?|id|#)|[号號][码碼]?)?(?: (?:of|for)(?: [A-Za-z'’.]{1,20}){1,3}?)?"
    r"[\"'*\s]{0,3}(?:(?:is|was)(?: now)?:?|[:=,(是为為])?[\"'*`#\s]{0,4}"
)
# Each label, what may follow it, and the fewest digits in that.
_LABELS = [
    (_IDENTITY, _IDENTITY_NUMBER, 6),
    (_CARD, r"\d{4}(?:[ -]?\d){9,15}", 13),
    (r"cv[vc]2?|card security code|安全码", r"\d{3,4}", 3),
]
_LABELLED = [
    (re.compile(rf"(?<![a-z])(?:{label}){_LINK}({value})(?![a-z0-9])", re.IGNORECASE), digits)
    for label, value, digits in _LABELS
]
_NO_ONES_NUMBER = re.compile(
    r"(?:19|20)\d\d[-. ]\d\d?[-. ]\d\d?|\d\d?[-. ]\d\d?[-. ](?:19|20)\d\d|(?:19|20)\d\d-(?:19|20)?\d\d|[0X .-]+"
)
_ENOUGH_DIGITS = re.compile(r"\d{3}|\d\d \d\d|\d[A-Z]\d")


def find_identifiers(text: str) -> Iterator[tuple[int, int]]:
    if not _ENOUGH_DIGITS.search(text):
        return
    for pattern, is_valid in _SHAPED:
        for match in pattern.finditer(text):
            start = match.start()
            if is_valid(match[1]) and not _CALLED_OTHERWISE.search(text, max(start - LOOK_BEHIND, 0), start):
                yield match.span(1)
    for pattern, fewest_digits in _LABELLED:
        for match in pattern.finditer(text):
            if sum(map(str.isdigit, match[1])) >= fewest_digits and not _NO_ONES_NUMBER.fullmatch(match[1]):
                yield match.span(1)
