"""Which of the headings and lead-ins above an entry in a rule file belong in its text.

The importer puts them in and the Markdown export takes them out again, so both use `add_context`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from memory.wording.negation import is_negated
from memory.wording.words import END, HAN, START, join_any_of

BLOCK_MARK = re.compile(r"(?:#{1,6}|[-*+>]|\d{1,9}[.)]) ")
NUMBERING = re.compile(
    r"^(?:\d{1,2}(?:\.\d{1,2})*[.)] |\d\.\d (?=[^a-z])|\d{1,2}[、）]|[一二三四五六七八九十]{1,3}[、.．]|[(（]\w[)）]) ?"
)
EMPHASIS = re.compile(r"(\*{1,3}|_{1,3})((?:(?!\1).)+)\1([:：]?)")
DECORATION = re.compile(r"^[\u2600-\u27bf\u2b50\U0001f300-\U0001faff\ufe0f\u200d ]+")
VERDICT_SIGNS = "❌🚫⛔✗✘❎🛑👎✅✔✓👍"

_PROHIBITING = join_any_of("""
    avoid avoided anti_pattern anti_patterns antipattern antipatterns bad ban banned forbidden prohibited disallowed
    discouraged deprecated obsolete legacy wrong incorrect mistake mistakes pitfall pitfalls donts don'ts don’ts
    off_limits out_of_scope non_goals rejected refuse unsupported unsafe dangerous invalid smells red_flags stop
""")
_PROHIBITING_IN_CHINESE = join_any_of(
    "避免 反例 反模式 错误做法 错误示例 常见错误 误区 禁用 禁忌 红线 杜绝 废弃 弃用 过时 黑名单"
)
PROHIBITION = re.compile(rf"[❌🚫⛔✗✘❎🛑👎]|{START}{_PROHIBITING}{END}|{_PROHIBITING_IN_CHINESE}", re.IGNORECASE)
_CONDITION_WORDS = "if when whenever unless before after during while until only except on in for without"
CONDITION = re.compile(
    rf"{START}{join_any_of(_CONDITION_WORDS)}{END}"
    r"|如果|若|除非|仅|只|[时前后]$",
    re.IGNORECASE,
)
_DO_NOT = join_any_of("never don't don’t dont do_not must_not avoid")
_DO_NOT_IN_CHINESE = join_any_of("不要 不得 不准 不能 不可 禁止 严禁 切勿 避免 绝不 永远不要")
OPENS_BY_FORBIDDING = re.compile(rf"[\W_]*(?:{_DO_NOT}{END}|{_DO_NOT_IN_CHINESE})", re.IGNORECASE)
_AROUND_DO_NOT = join_any_of("don'ts don’ts donts forbidden prohibited things what to do not 事项 行为 做")
ONLY_FORBIDS = re.compile(rf"(?:[\W_]|(?:{_DO_NOT}|{_AROUND_DO_NOT})(?![a-z])|{_DO_NOT_IN_CHINESE})++", re.IGNORECASE)

# A heading made of these alone says only that rules or notes follow.
_FILING_WORDS = join_any_of("""
    a about additional agent agents ai an and apply assistant basic basics best claude code coding common commitments
    convention conventions copilot core critical cursor cursorrules decisions details development do dos do's do’s
    essential fact facts file follow following for gemini general global golden ground guidance guide guideline
    guidelines house how important instructions key main md memories memory misc miscellaneous more my note notes of
    other our please points policies practices preferences principles project remember reminders repo repository rule
    rules section standards team the these this tips to working
""")
_FILING_IN_CHINESE = join_any_of("""
    项目 团队 仓库 通用 基本 基础 核心 关键 重要 一般 其他 其它 编码 代码 开发 规范 规则 约定 原则 指南 准则 守则
    须知 说明 注意 事项 最佳实践 记忆 笔记 备注 要求 事实 偏好 决定 承诺 请 遵循 遵守 以下 如下 的 和 与 及
""")
FILING = rf"(?:{START}{_FILING_WORDS}{END}|{_FILING_IN_CHINESE})"
FILING_WORD = re.compile(FILING, re.IGNORECASE)
FILING_AT_AN_END = re.compile(
    rf"^\w+\.md[ :—–-]*|^(?:{FILING} )+?for (?:the )?|(?:[ :—–-]{{0,3}}{FILING})++$", re.IGNORECASE
)
# Its items say for themselves which they are.
BOTH_WAYS = re.compile(
    r"\W{0,4}\bdo['’]?s?\W{0,4}(?:and|&|/|vs)\W{0,4}don['’]?t['’]?s?\W*|该做[与和]不该做", re.IGNORECASE
)
# An export's titles: a scope's key, or a file's name.
EXPORT_TITLE = re.compile(r"(?:Memory of \S+|\S+ ?的记忆|[\w.-]*\.(?:md[cx]?|markdown|txt|\w*rules|goosehints))$")
LONGEST_TITLE = 100


@dataclass(frozen=True)
class Heading:
    """A heading, a label or a lead-in, without its Markdown marks."""

    words: str
    prohibits: bool
    is_filing: bool
    topic: str  # its words that do not only say that rules follow


def add_context(under: Sequence[str], text: str) -> str:
    """The text after those of the lines above it that add to its meaning, such as "Backend › Never: Push to main"."""
    kept: list[Heading] = []
    for heading in map(read_heading, under):
        # Below "Common mistakes", even "Do" is needed.
        if heading.words and ((kept and kept[-1].prohibits) or not _adds_nothing(heading, text)):
            kept.append(heading)
    if not kept:
        return text
    context = " › ".join(heading.words for heading in kept)
    return f"{context}{'：' if re.search(f'[{HAN}]$', context) else ': '}{text}"


def strip_context(under: Sequence[str], text: str) -> str | None:
    """The inverse of `add_context`. None if the text does not say what those lines say, as after an edit."""
    starts = [0, *(colon.end() for colon in re.finditer(": |：", text))]
    return next((text[start:] for start in reversed(starts) if add_context(under, text[start:]) == text), None)


@lru_cache(maxsize=1000)
def read_heading(line: str) -> Heading:
    mark = BLOCK_MARK.match(line)
    words = strip_markup(line[mark.end() :] if mark else line)
    unsigned = BOTH_WAYS.sub("", words)
    prohibits = is_negated(unsigned) or bool(PROHIBITION.search(unsigned))
    is_filing = not prohibits and not re.search(r"[^\W\d_]|\d{3}|[✅✔✓👍]", FILING_WORD.sub("", unsigned))
    if line.startswith("# ") and not prohibits and len(words) <= LONGEST_TITLE:
        is_filing |= bool(EXPORT_TITLE.match(words))
        if not is_filing and not CONDITION.match(words):
            words = _find_title_subject(words)
    return Heading(words, prohibits, is_filing, " ".join(FILING_WORD.sub(" ", words).split()))


def strip_markup(label: str) -> str:
    """Without the numbering, emphasis, decoration and closing colon."""
    label = label.strip().removeprefix("【").removesuffix("】")
    for _attempt in range(2):  # they come in either order
        if emphasised := EMPHASIS.fullmatch(label):
            label = emphasised[2]
        if (decoration := DECORATION.match(label)) and not set(decoration[0]) & set(VERDICT_SIGNS):
            label = label[decoration.end() :]
        label = NUMBERING.sub("", label)
    words = label.rstrip("*_")
    return (words.rstrip(":：.。") + label[len(words) :]).strip()


def _find_title_subject(title: str) -> str:
    """Without the words at its end that only say what kind of file this is: "guide", "rules"."""
    subject = FILING_AT_AN_END.sub("", title).strip()
    return subject if len(subject) > 2 and subject[:1].isalnum() and subject[-1:].isalnum() else title


def _adds_nothing(heading: Heading, text: str) -> bool:
    if heading.is_filing:
        return True
    if heading.prohibits:
        # "Don't: Don't use tabs" would read as a double negation.
        return bool(ONLY_FORBIDS.fullmatch(heading.words) and OPENS_BY_FORBIDDING.match(text))
    if not heading.topic or CONDITION.search(heading.words):
        return False
    # A short word such as "Go" counts only in the same letter case.
    flags = re.IGNORECASE if len(heading.topic) > 3 else re.NOFLAG
    return bool(re.search(f"{START}{re.escape(heading.topic)}{END}", text, flags))
