"""What the wording of a line in a rule file says about its part: a label, a rule, a link, the rest of a sentence."""

import re
import unicodedata

from approvals.imports.readers.limits import LONGEST_TEXT
from approvals.imports.readers.records import LeftOut
from memory.wording.headings import ONLY_FORBIDS, OPENS_BY_FORBIDDING, read_heading, strip_markup
from memory.wording.words import END, HAN, START, has_han, join_any_of

# No editor wraps text at fewer columns than this.
NARROWEST_WRAP = 60

_CLOSERS = r"""[*_`"'”’)）\s]{0,9}$"""
ENDS_SENTENCE = re.compile(rf"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?。！？]{_CLOSERS}")
ENDS_WITH_COLON = re.compile(r"(?:[:：]|\.\.\.|…)[*_\s]{0,9}$")
_NEEDS_MORE = join_any_of(
    "a an the and or but to of for with from by as that than which if when because is are into via run use"
)
ENDS_MIDWAY = re.compile(rf"(?:[,，、(（—–]| -| {_NEEDS_MORE})$")
REFERS_BACK = re.compile(
    r"[\W_]*(?:(?:why|reason|rationale|how to apply|exceptions?|except|fix|solution|workaround)[*_]*:[*_]*\s*\w"
    r"|(?:otherwise|unless|except|but|however|instead|because|that way|doing so|if so|if not|they|it(?! is \w+ to))\b"
    r"|(?:this|that) (?:is|was|will|can|way|(?!class|process|rules|docs)[a-z]+s)\b|these are\b"
    r"|(?:原因|理由|例外)[*_]*[:：][*_]*\s*\w|否则|但是?|不过|因为|除非|这样|它)",
    re.IGNORECASE,
)
BACK_LABEL = re.compile(r"[*_]*(?:why|how to apply|exceptions?|except|原因|例外)[*_]*[:：][*_]*", re.IGNORECASE)
POINTS_DOWN = re.compile(
    rf"{START}(?:following|below|as follows|these|here are|like (?:this|so)){END}|以下|如下|下列|下面|这些",
    re.IGNORECASE,
)
_PLACEHOLDERS = join_any_of(
    "things actions items practices operations steps rules listed this_section 做法 行为 操作 事项 情况"
)
# With a prohibition or a condition, a sentence that has one of these speaks of the list below it.
LACKS_OBJECT = re.compile(
    rf"{START}{_PLACEHOLDERS}{END}|\b(?:(?:do|of) (?:this|them|any)|avoid|do)\W{{0,4}}$", re.IGNORECASE
)
POINTS_UP = re.compile(rf"{START}(?:above|(?:any|none|all) of (?:these|those)){END}|以上|上述", re.IGNORECASE)
INTRODUCES_EXAMPLE = re.compile(
    r"[,，;； (（]{0,3}(?:for example|for instance|e\.g\.|examples?|like (?:this|so)|as follows|例如|比如|示例|如下)?"
    r"[)）]?[:：]([*_]*)$",
    re.IGNORECASE,
)
# Each item alone would say something else than the list does.
BINDS_ITEMS = re.compile(
    rf"{START}(?:(?:one|two|either|both) of|either|in (?:this |that |the following )?order(?! to)|order of|only"
    rf"|(?:if|when|unless) all|precedence){END}|之一|任一|依次|顺序|优先级|同时满足|[只仅](?:能|允许|支持|限)",
    re.IGNORECASE,
)
_VERBS = join_any_of("""
    add always ask be call check commit create define delete deploy document ensure favor favour follow handle implement
    include install keep limit make merge pin prefer push put read remove return run set ship skip store treat try
    update use validate verify write
""")
_VERBS_IN_CHINESE = join_any_of("使用 必须 务必 优先 保持 确保 始终 总是 尽量 遵循 运行 编写 采用 请 先 用")
_VERB_AND_OBJECT = r"(?!\w+ing |about |for |in |on |of |only |not )[a-z]+ (?:the|an?|all|your|every|each|any) "
OPENS_AS_ORDER = re.compile(rf"[\W_]*(?:{_VERBS}[*_]* \S|{_VERB_AND_OBJECT}|{_VERBS_IN_CHINESE}.{{3}})", re.IGNORECASE)
NAME = re.compile(r"`[^`]+`|[\w./*@#+-]+(?: [A-Z\d][\w.+]*){0,2}")

# A package, such as @types/node, is no file.
_PATH = r"@(?:[~./][\w~./-]+|[\w./-]+\.[a-z]{1,8}|(?-i:[A-Z]{4,})|docs?/[\w./-]*)"
_LINK = r"\[(?:[^\[\]]|!\[[^\[\]]*\]\([^()]*\))*\]"
_SHORT_LABEL = r"(?:[^:：@\[]{1,40}[:：][*_]* ?|(?:see(?: also)?|read|import|include|参见|详见|参考) ?)?"
INCLUDE = re.compile(rf"{_SHORT_LABEL}(?:{_PATH}[, ]*)++(?:[-–—:：(（].*)?", re.IGNORECASE)
LINKS = re.compile(rf"(?:[*_]*!?{_LINK}(?:\([^()]*\)|\[\w*\])[*_]*[ |·•,/.]*|\[\[[^\]]+\]\] *)++|\[[^\]]+\]: *\S+")
INDEX_LINE = re.compile(
    rf"{_SHORT_LABEL}[*_]*(?:{_LINK}\((?![a-z]+:)[^()]*\)|\[\[[^\]]+\]\])[*_.。]*(?: ?[-–—:：(（].*)?", re.IGNORECASE
)
ADDRESS_LINE = re.compile(r"(?:[^:：]{1,60}[:：][*_]* ?)?<?https?://\S+|`?[\w.-]*/[\w./-]*`?(?: ?[-–—:：] .*)?")
LIST_OF_LINKS = re.compile(
    r"references?|links|resources|documentation|see also|further reading|参考|链接|资料", re.IGNORECASE
)
STRUCK_OUT = re.compile(r"~~[^~]+~~\W*")


def count_words(text: str) -> int:
    """Two Chinese characters count as one word."""
    return len(re.findall(rf"`[^`]+`|[{HAN}]{{1,2}}|[^\s{HAN}]*[^\W{HAN}][^\s{HAN}]*", text[:500]))


def is_statement(text: str) -> bool:
    """It says something by itself, as a label does not."""
    if len(text) > LONGEST_TEXT or ENDS_WITH_COLON.search(text):
        return len(text) > LONGEST_TEXT
    words = strip_markup(text)
    if ONLY_FORBIDS.fullmatch(words) or (POINTS_DOWN.search(words) and count_words(words) < 12):
        return False
    is_order = OPENS_AS_ORDER.match(words) or OPENS_BY_FORBIDDING.match(words)
    return (
        bool(ENDS_SENTENCE.search(text) or is_order or re.search(r"\w[*_`]*[:：] ?\S", words)) or count_words(words) > 6
    )


def is_title(text: str) -> bool:
    """A few words that stand for a heading: "**Backend**", "NEVER", "Error Handling"."""
    if ENDS_WITH_COLON.search(text) or is_statement(text) or not 0 < count_words(text) <= 5:
        return False
    words = strip_markup(text)
    is_marked = text.startswith(("**", "__", "【")) and text.endswith(("**", "__", "】"))
    in_title_case = " " in words and all(word[0].isupper() or word in ("and", "&", "of") for word in words.split())
    is_cue = ONLY_FORBIDS.fullmatch(words) or words.casefold() == "always" or read_heading(words).is_filing
    return is_marked or in_title_case or bool(is_cue) or (words.isupper() and not has_han(words) and "`" not in words)


def classify_pointer(text: str) -> LeftOut | None:
    """What a line is, if it only points to another file or page."""
    if len(text) > LONGEST_TEXT:
        return None
    if INCLUDE.fullmatch(text):
        return LeftOut.INCLUDE
    return LeftOut.LINKS if LINKS.fullmatch(text) or INDEX_LINE.fullmatch(text) else None


def continues(above: str, line: str, *, opening: str, is_wrapped: bool) -> bool:
    """Whether a line goes on with the one above it. Many files have a rule on each line, and no list marks.

    `opening` is the paragraph's first line, and `is_wrapped` says that a sentence in it has run over a line's end.
    """
    first = line.lstrip("*_")[:1]
    if ENDS_MIDWAY.search(above):
        return True
    if _measure_width(above) < NARROWEST_WRAP:
        return first.islower() and opening.lstrip("*_")[:1].isupper() and not is_label(above) and not is_label(line)
    if is_wrapped or first.islower():
        return not opening[:1].islower() or not ENDS_SENTENCE.search(above)
    if ENDS_SENTENCE.search(above) or ENDS_WITH_COLON.search(above) or is_label(line):
        return False
    opens_rule = OPENS_AS_ORDER.match(line) or OPENS_BY_FORBIDDING.match(line)
    return not opens_rule and bool(ENDS_SENTENCE.search(line) or first in ("`", "("))


def is_hard_wrapped(above: str, line: str) -> bool:
    """The only way in which a line of plain text goes on in the next."""
    return _measure_width(above) >= NARROWEST_WRAP and not ENDS_SENTENCE.search(above) and line[:1].islower()


def is_label(text: str) -> bool:
    return bool(ENDS_WITH_COLON.search(text)) or is_title(text)


def _measure_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text[:NARROWEST_WRAP])
