"""Credentials that only their surroundings give away: an assignment, a URL, a command or a sentence."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from memory.wording.words import FUNCTION_WORDS, make_word_set

# What a password is called, and what a key is called.
_LOGIN_WORD = (
    r"(?:pass(?:word|wd|phrase|code)|(?<![a-z])(?:pwd|pw)|(?<=_)pass|(?<![a-z])(?-i:PIN)(?: code| number)?"
    r"|(?:door|gate|alarm|safe|unlock|recovery) code|密码|密碼|口令|(?-i:PIN) ?码)"
)
_KEY_WORD = (
    r"(?:(?:api|access|secret|private|account|app|auth|signing|encryption|master|license|admin)[ _-]?key"
    r"|(?<!\[)secret|token|credentials?|_auth|(?<=[?&])(?:sig|signature|key)|密钥|秘钥|密鑰|令牌|私钥|授权码)"
)
_ASSIGNED = r"[\"'\]*`]{0,2}[ \t]{0,8}(?::=|=>|=(?!=))[ \t]{0,8}"
_LABELLED = r"\\?[\"'*`]{0,2}[ \t]{0,8}:\*{0,2}[ \t]{0,8}"
_SAID = (
    r"(?:(?: (?:for|of|on|to|in|at)(?: [^\s\[,;]{1,40}){1,6}?)?(?: is| was|'s|:| has been| will be)"
    r"(?: (?:now|still|just|currently|always))?(?: (?:set|changed|reset|updated) to)?:? {1,4}"
    r"| (?:set|changed|reset) to "
    r"| ?(?:已经?|现在|统一|默认|[就还都也])?(?:(?:修?改|设置?|重置|换|更新)[成为為了]了?|[是为為]) ?:? ?)"
)
_VALUE_LIMIT = 200
_VALUE = re.compile(
    r"\\?[\"'`“‘「](?P<quoted>[^\"'`”’」\n]{1,200}?)\\?[\"'`”’」]"
    r"|(?:\\?[\"'`“‘「])?(?![=:])(?P<bare>[!#-&(-_a-~]{1,200})"
)
_REST_OF_VALUE = re.compile(r"[!#-&(-_a-~]*")
_NEXT_SETTING = re.compile(r"[;&,](?=[A-Za-z_ ]{2,30}=)|\\n|\]\(")

_PLACEHOLDER = re.compile(
    r"""
      \[secret | \[[a-z _-]+\]?$ | <[^>]*(?:>|$) | \{ | \$[{(] | \$(?-i:[A-Z_][A-Z0-9_]*|[a-z_]+)$ | %[\w(]+[%)] | %s$
    | (?:\w{0,8}[-_])*(?:[*•.…_#-]+|x{3,})$ | .*(?:\*{3}|\.{3}|x{6})
    | (?:[\w-]{0,12}[-_ ])?(?:your|placeholder|redacted|example|dummy|change[-_]?me|replace[-_]?me)(?![a-z]*\d)
    | (?:my|the|some|db|new|old)?[-_ ]?(?:pass(?:word|wd)?|pwd|secret|token|api[-_]?key)$
    | (?:none|null|nil|true|false|undefined|todo|tbd|str|string|text|bytes|required|optional|n/a)$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_REFERENCE = re.compile(
    r"""
      [A-Z]+(?:_[A-Z]+\d?)+$                            # an environment variable
    | [A-Za-z_.]+[(\[](?:[\w.]*[)\]].*|[A-Za-z_]*,?|[a-z_]+=.*)$  # a call or a look-up
    | [a-z_]+(?:\.[A-Za-z_]+)+(?:[,(\[]|$) | \.env                 # an attribute or a file
    | [a-z]+:// | (?:arn|env|vault|ssm|file): | [~.]{0,2}/[a-z.][a-z._-]*(?:/|$) | [a-z_-]+(?:/[a-z_.-]+\d?)+$
    | [a-z_]*_(?:password|pass|pwd|secret|token|key)$
    """,
    re.VERBOSE,
)
_TERM = re.compile(
    r"(?:1password|bitwarden|lastpass|keepass(?:xc)?|vault|keychain|ldap|argon2\w{0,2}|[bs]crypt|pbkdf2|sha-?\d+|md5"
    r"|aes-?\d+|base64|utf-?8|oauth2?|[hre]s256|ed25519|[2m]fa"
    r"|\d+:\d+|\d{1,3}(?:[-+~]\d{0,3})?)(?:-[a-z]+)*$",
    re.IGNORECASE,
)
_DESCRIPTIONS = FUNCTION_WORDS | make_word_set("""
    again alphanumeric ask bad blank broken case chosen clear common complex correct current default different down
    due easy elsewhere empty enough fine forgotten given gone good hard held hidden important incorrect insecure
    invalid kept known lengthy long lost lowercase new none nowhere okay old plain plaintext private random ready
    reset right safe same secure see sent set short shown simple somewhere stale stolen strong too unique unknown
    unsafe unset uppercase use valid weak written wrong
""")
_DESCRIPTIVE_ENDING = re.compile(r"(?:ed|ing|ly|ble|ive|al|ent|ant|ous|ory|ary|less|ful|tion|ic)$")
# A form's label or message, or the gap between two strings.
_PROMPT = re.compile("password |密码|^[ ,]", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[.!,;)]?[ \t]*(?:$|\n|[，。；！])|[.!,;] | (?:and|for|but) ")
_MORE_WORDS = re.compile(r"(?: [a-z]{3,12}){3,7}(?=[.!,;]|$|\n)")


def _is_given(value: str) -> bool:
    return len(value) >= 3 and not _PLACEHOLDER.match(value) and not _REFERENCE.match(value)


def _is_password(value: str) -> bool:
    """Whether it is no word: it has a digit, a symbol or a capital inside."""
    shaped = re.search(r"\d|[!@#$%^&*+=?~_]|[a-z][A-Z]", value)
    return len(value) >= 4 and shaped is not None and _is_given(value) and not _TERM.match(value)


def _is_strong_password(value: str) -> bool:
    is_setting = "=" in value[:-2] or re.fullmatch(r"[a-z0-9]+(?:[-_][a-z0-9]+)+", value)
    return len(value) >= 6 and _is_password(value) and re.search(r"\d", value) is not None and not is_setting


def _is_key(value: str) -> bool:
    runs = re.findall(r"[A-Za-z0-9+/@!#$%^&*]{8,}", value)
    mixed = any(
        (re.search(r"\d", run) and not (run.isdigit() and "_" in value)) or len(re.findall("[a-z][A-Z]", run)) > 4
        for run in runs
    )
    return (
        (mixed or (len(value) >= 16 and len(re.findall(r"\d", value)) > 3 and "_" not in value))
        and _is_given(value)
        and " " not in value
    )


def _is_long_key(value: str) -> bool:
    return len(value) >= 16 and _is_key(value)


def _is_basic_credential(value: str) -> bool:
    return len(value) >= 8 and _is_given(value) and re.search(r"[\d=]|[a-z][A-Z]", value) is not None


def _is_setting(value: str) -> bool:
    return len(value) >= 12 and _is_given(value) and re.fullmatch(r"[\w-]+", value) is not None


@dataclass(frozen=True)
class _Lead:
    """What leads up to a credential, and what the value after it must be like to be one."""

    pattern: str
    accepts: Callable[[str], bool]
    takes_words: bool = False

    @cached_property
    def search(self) -> Callable[[str, int], re.Match[str] | None]:
        return re.compile(self.pattern, re.IGNORECASE).search


_LEADS = [
    _Lead(f"{_LOGIN_WORD}=(?![=>])", _is_given),
    _Lead(f"{_LOGIN_WORD}(?:{_SAID}|{_LABELLED}|{_ASSIGNED})", _is_password, takes_words=True),
    _Lead(rf"(?:set|changed?|updated?)(?: [\w']{{1,20}}){{0,4}} {_LOGIN_WORD} to ", _is_password, takes_words=True),
    _Lead(rf"{_LOGIN_WORD}(?::\s{{1,12}}| )|密码|口令|<password>|(?<![a-z])pass ?[:=] ?", _is_strong_password),
    _Lead(r"--password |sshpass -p ?|requirepass |identified by (?=')|mysql[^\n\[]{0,80}? (?-i:-p)", _is_password),
    _Lead(r"curl\b[^\n\[]{0,200}? (?:-u|--user) ?[\"']?[\w.@-]{1,60}:", _is_given),
    _Lead(r"(?:log ?in|credentials?|creds|账号密码)(?: is| are|:|是|为) ?[\w.@-]{1,60} ?[/:] ?", _is_strong_password),
    _Lead(f"{_KEY_WORD}(?:{_ASSIGNED}|{_LABELLED}|{_SAID})", _is_key),
    _Lead(r"(?-i:(?:SECRET|SECRET_KEY|API_KEY|_TOKEN)=)", _is_setting),
    _Lead(rf"{_KEY_WORD} |密钥|令牌|bearer |_key{_ASSIGNED}|(?<![a-z])key ?[是为] ?|session(?:_?id)?=", _is_long_key),
    _Lead(r"authorization[\"']?[:=] ?[\"']?(?:basic|bearer|token) ", _is_basic_credential),
]
# Every lead holds one of these, and looking for them is much quicker than trying the leads.
_CUE = re.compile(
    r"pass|pw|\bpin|code|key|secret|token|cred|auth|sig|bearer|session|log ?in|mysql|curl|identified|密|口令|令牌|钥|码"
)
_NAMED_AFTER = re.compile(
    r"(?<![!-~])[\"'`]?([!#-&(-_a-~]{6,64}+)[\"'`]? is (?:the|my|our)(?: \w{1,20})? password(?! [a-z]{4})"
)
_URL_PASSWORD = re.compile(
    r"://[^\s:/\[]{0,100}:(?P<password>[^\s/]{1,200}|(?!\d{1,5}/)[^\s@]{1,200})@(?=[\w\[(${<])"
    r"|(?<=\w):(?P<dsn>[^\s:@]{1,100})@tcp\("
)


def find_passwords(text: str) -> Iterator[tuple[int, int]]:
    if "@" in text:
        for url in _URL_PASSWORD.finditer(text):
            group = str(url.lastgroup)
            if not _PLACEHOLDER.match(url[group]) and not re.fullmatch(r"[A-Z]+(?:_[A-Z]+)+", url[group]):
                yield url.span(group)
    if not _CUE.search(text.lower()):
        return
    yield from (named.span(1) for named in _NAMED_AFTER.finditer(text) if _is_strong_password(named[1]))
    for lead in _LEADS:
        position = 0
        while match := lead.search(text, position):
            span = _find_value(text, match.end(), lead)
            position = span[1] if span else match.end()
            if span:
                yield span


def _find_value(text: str, start: int, lead: _Lead) -> tuple[int, int] | None:
    match = _VALUE.match(text, start)
    if not match:
        return None
    if quoted := match["quoted"]:
        is_phrase = lead.takes_words and _is_given(quoted) and not _TERM.match(quoted) and not _PROMPT.search(quoted)
        return match.span("quoted") if is_phrase or lead.accepts(quoted) else None
    if _PLACEHOLDER.match(match["bare"]) or _REFERENCE.match(match["bare"]):
        return None
    value = _NEXT_SETTING.split(match["bare"], maxsplit=1)[0].rstrip(".,;:)}]?")
    start = match.start("bare")
    end = start + len(value)
    if lead.accepts(value):
        rest = (
            _REST_OF_VALUE.match(text, end)
            if len(match["bare"]) == _VALUE_LIMIT and len(value) > _VALUE_LIMIT - 10
            else None
        )
        return start, rest.end() if rest else end
    return _find_plain_words(text, start, end) if lead.takes_words and _is_given(value) else None


def _find_plain_words(text: str, start: int, end: int) -> tuple[int, int] | None:
    """A password made of words, as in "the password is swordfish", but no description: "the password is wrong"."""
    if more := _MORE_WORDS.match(text, end):
        end = more.end()
    elif end - start < 5 or not _CLAUSE_END.match(text, end):
        return None
    value = text[start:end].lower()
    words = re.split("[ -]", value)
    if _TERM.match(value) or len(words) == 2 or not all(word.isalpha() for word in words):
        return None
    described = [word for word in words if word in _DESCRIPTIONS - {"correct"} or _DESCRIPTIVE_ENDING.search(word)]
    return None if described or words == ["correct"] else (start, end)
