"""Names of people, places and products, and identifiers, known by their shape and their place in a sentence."""

import re
from collections.abc import Iterator

import regex

from memory.wording.details import Detail
from memory.wording.words import FUNCTION_WORDS, HAN, has_han, join_any_of, make_word_set, stem_words

# Tools that are as often written in lower case, so that their shape does not give them away.
PRODUCTS = make_word_set("""
    android angular ansible aws azure bazel centos chrome cuda debian deno django docker elasticsearch eslint fastapi
    firefox flake8 flask gcc gcp github gitlab golang gradle grafana ios java javascript jdk jenkins jest jira k8s kafka
    kotlin kubernetes linux macos mariadb maven memcached mongo mongodb mypy mysql nginx node node.js nodejs npm numpy
    openssl pandas php pip pnpm postgres postgresql pytest python pytorch rabbitmq rails react redis ruby ruff rust
    sqlite terraform tls typescript ubuntu unittest uv vim vite vitest vue webpack yarn
""")
_ALIASES = [
    make_word_set(names)
    for names in (
        "kubernetes k8s",
        "javascript js",
        "typescript ts",
        "postgres postgresql pg psql",
        "go golang",
        "elasticsearch es",
        "python py",
    )
]
ROLES = make_word_set(
    "user users assistant agent team customer client everyone nobody someone ok okay ai id mr mrs ms dr"
)

_TOKEN = regex.compile(
    r"(?<![\p{Latin}0-9\0])[0-9]*+\p{Latin}(?:[\p{Latin}0-9_]|[-./@](?=[\p{Latin}0-9_]))*+(?:\+\+|#)?"
)
_IDENTIFIER = re.compile(r"[_@\d]|[a-z][A-Z]|\w\w\.[a-z]{2}|\+\+|#")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:;。\n|]|(?:^|\s)[-*>#•])[\s\"'“‘(\[*]*$")
_PERSON_DOES = re.compile(
    r"['’]s\b| (?:"
    + join_any_of("""
        prefers likes loves hates dislikes enjoys wants owns leads manages maintains reviews approves approved lives
        works said says told asked agreed decided promised joined moved married speaks drinks eats plays studies
        teaches handles signs signed wrote bought adopted will is_allergic is_responsible is_on_call is_in_charge is_the
    """)
    + r")\b"
)

SURNAME = (
    "[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡"
    "余杜叶苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱江尹薛闫雷侯陶贺顾郝龚邵]"
)
TITLE = join_any_of("经理 老师 医生 主任 先生 女士 律师 教授 师傅 总监 阿姨 护士 总 工 姐 哥")
_CHINESE_DOES = join_any_of("负责 喜欢 不喜欢 讨厌 偏好 说 住在 担任 审批 审核 批准 维护 管理 决定 答应 承诺 是 对 的")
_CITIES = join_any_of("""
    北京 上海 广州 深圳 杭州 南京 苏州 成都 重庆 武汉 西安 天津 长沙 郑州 青岛 厦门 合肥 济南 沈阳 大连 昆明 宁波 福州
    无锡 东莞 佛山 哈尔滨 香港 台北 东京 新加坡 伦敦 纽约 巴黎 柏林
""")
_CHINESE_NAME = re.compile(
    rf"{_CITIES}|[小老]{SURNAME}|(?<![任如几主照纸扩紧本上下每这围陈]){SURNAME}{TITLE}(?![作具程资时单结共是数])"
    rf"|(?:(?<![{HAN}])|(?<=[由是给找和与叫])){SURNAME}(?![一二三四五六日末报会期果色上的是])[{HAN}]{{1,2}}?"
    rf"(?={_CHINESE_DOES}|(?<=[由是给找叫]..)(?![{HAN}])|(?<=[由是给找叫]...)(?![{HAN}]))"
)


def read_names(text: str) -> list[Detail]:
    spans = [*_find_latin_names(text), *(match.span() for match in _CHINESE_NAME.finditer(text))]
    return [Detail("name", text[start:end], start, slots=_read_surroundings(text, start, end)) for start, end in spans]


class Mentions:
    """The names that a text could be said to mention, in any letter case or shortening."""

    def __init__(self, text: str) -> None:
        self._text = text
        words = regex.findall(r"[\p{Latin}0-9]+", text.lower())
        self._words = set(words)
        self._stems = set(stem_words(" ".join(self._words)))
        self._openings = {word[:length] for word in self._words for length in range(3, min(len(word), 12))}
        self._joined = {"".join(words[at : at + count]) for count in range(2, 7) for at in range(len(words))}
        self._initials = "".join(word[0] for word in words)
        self._chinese = has_han(text)

    def __contains__(self, name: str) -> bool:
        if has_han(name):
            return not self._chinese or self._has_chinese(name)  # it may stand there in another script
        words = regex.findall(r"[\p{Latin}0-9]+", name.lower())
        initials = "".join(word[0] for word in words)
        return (
            "".join(words) in self._words
            or "".join(words) in self._joined
            or (name.isupper() and name.isalpha() and name.lower() in self._initials)
            or (" " in name and initials in self._words)
            or all(map(self._has_word, words))
        )

    def _has_chinese(self, name: str) -> bool:
        surname = re.sub(f"^[小老]|{TITLE}$", "", name)
        if len(surname) == 1:
            return surname in self._text
        familiar = re.search(f"[小老]{name[0]}|{name[0]}{TITLE}", self._text)
        return name[-2:] in self._text or familiar is not None

    def _has_word(self, word: str) -> bool:
        if word in self._words or not self._stems.isdisjoint(stem_words(word)):
            return True
        if word.isalpha() and (word in self._openings or any(word[:n] in self._words for n in range(4, 12))):
            return True
        return any(word in names and not names.isdisjoint(self._words) for names in _ALIASES)


def _find_latin_names(text: str) -> Iterator[tuple[int, int]]:
    span: tuple[int, int] | None = None
    for match in _TOKEN.finditer(text):
        if not _is_name(
            match[0], text[max(0, match.start() - 8) : match.start()], text[match.end() : match.end() + 20]
        ):
            continue
        if span and text[span[1] : match.start()] == " " and match[0].istitle() and text[span[0]].isupper():
            span = (span[0], match.end())
            continue
        if span:
            yield span
        span = match.span()
    if span:
        yield span


def _is_name(word: str, before: str, after: str) -> bool:
    lower = word.lower()
    if len(word) < 2 or lower in FUNCTION_WORDS or lower in ROLES or after.startswith("'t"):
        return False
    if lower in PRODUCTS or _IDENTIFIER.search(word) or (before.endswith("`") and after.startswith("`")):
        return True
    if not word[0].isupper():
        return False
    if word.isupper():
        return len(word) <= 4
    return not _OPENS_SENTENCE.search(before) or bool(_PERSON_DOES.match(after)) or has_han(after.lstrip()[:1])


def _read_surroundings(text: str, start: int, end: int) -> tuple[str, ...]:
    """Two names fill the same slot if the same words lead up to them, follow them, or stand on both sides."""
    before = stem_words(re.split(r"[.!?;,。\n]", text[max(0, start - 40) : start])[-1])
    after = stem_words(re.split(r"[.!?;,。\n]", text[end : end + 40])[0])
    reach = 2 if has_han("".join(before[-1:] + after[:1])) else 1
    windows = [
        (before[-reach:], after[:reach]),
        (before[-2 * reach :], after[:reach]),
        (before[-reach:], after[: 2 * reach]),
        (before[-3 * reach :], ["…"]),
        (["…"], after[: 3 * reach]),
    ]
    return tuple(
        " ".join([*left, "_", *right])
        for left, right in windows
        if len(left + right) >= (4 if "…" in left + right else 1) and set(left + right) - FUNCTION_WORDS - {"…"}
    )
