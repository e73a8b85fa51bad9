"""Words that turn a statement into its opposite."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from memory.wording.words import END, START, join_any_of, stem_content_words

_ENGLISH = (
    rf"{START}(?:not(?! only| just)|no(?![-.]\w|\. ?\d| matter| doubt| problem| worries|[,!])(?: longer)?"
    rf"|{join_any_of('never cannot none nobody nothing nowhere neither nor without')}"
    rf"|[a-z]{{2,6}}n['’]t|(?:do|does|did|is|are|was|were|has|have|should|would|could|wo|ca)nt){END}"
)
_CHINESE_LOOK_ALIKES = join_any_of("""
    不错 不仅 不但 不断 不过 不管 不论 不少 不久 不同 不然 不得不 不好意思 差不多 对不起 了不起 要不 不锈钢 不禁 不止
    无论 无线 无锡 无数 无聊 无障碍 未来 未必 非常 非洲 除非 非得 是非 淹没 沉没 没关系 没问题 没错 没事
    特别 分别 区别 级别 类别 识别 性别 个别 差别 告别 辨别 鉴别 别人 别的 别名 别墅 别处
""")
_NEGATION = re.compile(
    rf"(?P<look_alike>{_CHINESE_LOOK_ALIKES}|(?P<asked>[\u4e00-\u9fff])[不没](?P=asked)|--?no[-a-z]*)|{_ENGLISH}"
    r"|(?:[从绝决永]|从来|千万|再也)?(?:不[再要得用]?|[没沒]有?|[未勿别別])|[无無]需?|并非|禁止|严禁|切勿",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"(?:[^.,;:!?。，；：！？\n]|[.,:](?=\w)(?a:(?=\w)))+[?？]?")
_CONJUNCTION = re.compile(r" (?:but|because|so|although|though) |但是?|因为|所以", re.IGNORECASE)
_UNASSERTED = re.compile(
    rf"[?？吗]$|{START}(?:if|unless|whether|when|until|only){END}|如果|是否|除非|只有|才", re.IGNORECASE
)
_FILLERS = frozenset({"user", "用", "户", "anymor", "ever", "still", "realli", "actual", "能", "可", "以", "再"})


@dataclass(frozen=True)
class _Clause:
    written: str
    content: frozenset[str]
    negated: bool


def find_negations(text: str) -> list[re.Match[str]]:
    return [match for match in _NEGATION.finditer(text) if not match["look_alike"]]


def is_negated(text: str) -> bool:
    return bool(find_negations(text))


def _strip_negations(text: str) -> str:
    return _NEGATION.sub(lambda match: match["look_alike"] or " ", text)


def extract_gist(text: str) -> list[str]:
    """What a text is about, whether it affirms or denies it."""
    return [stem for stem in stem_content_words(_strip_negations(text)) if stem not in _FILLERS]


def find_opposed_clauses(text: str, other: str) -> Iterator[tuple[str, str]]:
    """Each clause of the text that the other denies in nearly the same words, and nowhere repeats."""
    theirs: dict[frozenset[str], list[_Clause]] = defaultdict(list)
    for clause in _split_clauses(other):
        theirs[clause.content].append(clause)
    ours = list(_split_clauses(text))
    said = {(clause.content, clause.negated) for clause in ours}
    for clause in ours:
        twins = theirs.get(clause.content, [])
        if twins and all((twin.content, twin.negated) not in said for twin in twins):
            yield clause.written, twins[0].written


def _split_clauses(text: str) -> Iterator[_Clause]:
    for sentence in _CLAUSE.findall(text):
        for written in _CONJUNCTION.split(sentence):
            content = frozenset(extract_gist(written))
            count = len(find_negations(written))
            if len(content) >= 2 and count < 2 and not _UNASSERTED.search(written):
                yield _Clause(written.strip(), content, negated=count == 1)
