"""Contact details: e-mail addresses, phone numbers and street addresses."""

import re

from memory.wording.personal.persons import CHINESE_NAME, NAME, mentions_a_person
from memory.wording.words import END, HAN, START, join_any_of, make_word_set

# Not `git@host:repo`, a package's `name@1.2.3`, or the user and host of a URL.
EMAIL = re.compile(
    r"(?<![A-Za-z0-9_.+/-])(?!git@)([A-Za-z0-9_.+-]{1,64})@(?:[A-Za-z0-9-]{1,63}\.){1,5}[A-Za-z]{2,24}(?![A-Za-z]|:\w)"
)
_SHARED_MAILBOXES = make_word_set("""
    accounts admin alerts billing bot careers ci compliance contact customer data desk dev dpo eng finance hello help
    hr info invoices it jobs legal mail no noreply office on oncall ops orders payroll press privacy qa release reply
    sales security service support team test user
""")
_PRIVATE_MAIL = re.compile(
    rf"@{join_any_of('gmail googlemail hotmail outlook yahoo icloud proton protonmail gmx qq 163 126 foxmail sina')}\."
)

_PHONE_WORD = join_any_of("""
    phone telephone mobile cell tel whatsapp landline call ring text reach reached reachable my_number his_number
    her_number new_number 's_number 电话 手机 座机 号码是 打给 联系方式
""")
PHONE = re.compile(
    rf"""(?<![\dA-Za-z_.#/-])(?:
        \+\d{{1,3}}(?:[ .()-]{{0,2}}\d){{7,12}}               # international
      | (?:\(\d{{3}}\)\ ?|\d{{3}}[.-])\d{{3}}[.-]\d{{4}}      # North American
      | 0\d{{2,4}}[ -]\d{{3,4}}[ -]?\d{{3,4}}                 # with a trunk prefix
      | 1[3-9]\d[ -]\d{{4}}[ -]\d{{4}} | 1[3-9]\d{{9}}(?<!000)  # a Chinese mobile
    )(?![\dA-Za-z_]|[.-]\d)
    | (?i:{_PHONE_WORD})\D{{0,24}}?(?<![\d#-])(?!\d{{4}}-\d\d-\d\d)\d(?:[ .()-]{{0,2}}\d){{6,13}}(?!\d)
    """,
    re.VERBOSE,
)

_STREET = join_any_of("""
    street st road rd avenue ave lane ln drive boulevard blvd court ct crescent terrace close place square gardens
    grove way row mews parkway highway hill walk
""")
ADDRESS = re.compile(
    rf"{START}\d{{1,5}}[A-Za-z]?,? (?:[A-Z][\w'.]* |\d+(?:st|nd|rd|th) ){{1,3}}(?i:{_STREET}){END}"
    rf"|{START}\d{{1,5}} (?:[a-z]+ ){{1,2}}(?:street|road|avenue|ave|crescent|terrace|boulevard){END}"
    r"|\b\w{2,30}(?:straße|strasse|str\.|weg|gasse|platz|straat|laan|gracht|gatan|vej) \d{1,4}\b"
    r"|\b(?:Rua|Rue|Calle|Avenida|Via|Viale|Carrer|ul\.) [^\d,;]{2,40},? \d{1,4}\b|\b\d{1,4},? (?i:rue|avenue) [a-zA-Z]"
    r"|(?i:\b(?:live|lives|living|reside|resides) at (?:no\.? ?|number )?\d{1,5}\w? [a-z]"
    r"|\b(?:flat|apt\.?|apartment) #?\d{1,4}\w?,|\b(?:home|postal|mailing|delivery|shipping) address(?: is|:) \S*\d)"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"
    rf"|(?:路|街|道|巷|弄|胡同|村) ?[\d一二三四五六七八九十]{{1,5}} ?[号弄]"
    rf"|(?:小区|花园|公寓|苑|新村)[{HAN}]{{0,3}} ?\d{{1,3}} ?[号栋幢]"
    r"|\d ?[栋幢] ?\d{1,4} ?(?:单元|室)"
)

_DETAIL = join_any_of(
    "phone mobile cell number email e-mail address home personal private direct new extension whatsapp"
)
_A_NAMED_PERSONS = re.compile(
    rf"{NAME}(?:'s {_DETAIL}|,? (?:lives|moved|resides|can be (?:reached|contacted)|is reachable){END}"
    r"| ?[(<](?:\+|\d{{3}}|\S+@))"
    rf"|{NAME} {NAME}[,:] ?(?:[(+\d]|Rua |Rue |Calle |Via |\S+@)"
    rf"|{START}(?i:call|text|ring|phone|reach|contact|e-?mail|message|page) {NAME},? (?:on|at|via|directly){END}"
    rf"|{CHINESE_NAME}(?:的?(?:手机|电话|邮箱|住址|地址|家|私人|个人|联系方式)|住|搬)"
)


def has_contact_details(sentence: str) -> bool:
    return bool(EMAIL.search(sentence) or PHONE.search(sentence) or ADDRESS.search(sentence))


def has_persons_contact_details(sentence: str) -> bool:
    """Leaves out a team's mailbox, a hotline and an office."""
    if not has_contact_details(sentence):
        return False
    is_private = any(_is_personal_mailbox(found) for found in EMAIL.finditer(sentence))
    return is_private or mentions_a_person(sentence) or bool(_A_NAMED_PERSONS.search(sentence))


def _is_personal_mailbox(address: re.Match[str]) -> bool:
    parts = re.split(r"[._+-]", address[1].lower())
    if not _SHARED_MAILBOXES.isdisjoint(parts):
        return False
    return bool(_PRIVATE_MAIL.search(address[0].lower()) or re.fullmatch(r"[A-Za-z]+\.[A-Za-z]+", address[1]))
