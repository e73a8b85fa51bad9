"""Sentences that take back earlier ones, and which earlier one each means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from approvals.conversations.reader import cues
from approvals.conversations.reader.patterns import FLAGS, compile_cue
from approvals.conversations.reader.references import Pronoun, find_pronoun, is_fragment
from approvals.conversations.reader.statements import get_first_clause
from approvals.conversations.reader.vocabulary import ANYONE, MAN, WOMAN, extract_terms
from memory.wording.exact import read_values
from memory.wording.negation import is_negated

RETRACTION = compile_cue(
    """
    (?:just |only |i'?m |i was )+(?:kidding|joking)|(?:^|(?<=, ))kidding|jk
    (?:scratch|strike|ignore|disregard|forget|cancel) (?:(?:that|this|what i (?:just )?said)(?! ?\\w)|my last \\w+)
    i take (?:that|it) back|that was (?:not true|a joke|a lie)(?! ?\\w)|i lied(?! ?\\w)|wrong (?:chat|window|person)
    (?<!i )(?:don'?t|do not) (?:remember|store|save|record) (?:that|this|it)(?! ?\\w)
    that was(?:n'?t me| not me| my \\w+ (?:typing|talking|writing))
    """,
    """
    (?:^|(?<=[，,我 ]))开个?玩笑(?:的|啦|而已|$)|逗你的?玩?|骗你的|我?瞎说的|当我没说|我收回|^发错了
    刚才.{0,4}(?:不算|作废)|(?:这个|这条|刚才的)(?:别|不要|不用)记|刚才是我.{1,3}[发打]的|刚才不是我
    """,
)
ADMITS_SLIP = compile_cue(
    """
    i meant(?! to\\b| it\\b)|(?<![\\w"] )i mean(?! it\\b)|(?:sorry|no|oops) i mean|meant to (?:say|type|write)
    correction|typo|my (?:bad|mistake)|i misspoke|make that|make it(?= \\d| \\w+days?)|changed? (?:my|our) minds?
    i (?:was|got (?:that|it)) wrong|on second thoughts?|scratch that|change of plans?|mixed (?:\\w+ )?up
    (?:no,? )?wait(?=[,.!]| no| sorry| actually)|no wait
    """,
    "说错|打错|写错|记错|搞错|弄错|口误|更正|纠正|不对(?=[，,。！! ]|$)|改主意|我是说|我的意思是|改成|改为|改到|换成",
)
HESITATES = compile_cue(
    """
    actually|sorry(?! (?:to|for|about|if))|oops|whoops|wait|no(?=[,.!]| (?:sorry|wait|actually|it|that|i)\\b)|nope
    rather|hang on|hold on|er+m?|update
    """,
    "其实|等等|等一下|抱歉|不好意思|哦不|不是|不(?=[，,])|(?:算了[，,]?)?还是|应该是",
)
CHANGED = compile_cue(
    "instead|any ?more|no longer|now|moved|switched|changed|quit|stopped|gave up|after all|these days|turns out",
    "不再|现在|已经|搬[到去家]|换了|改了|改用|戒了|不.{1,6}了",
)
ADDS = compile_cue("also|too|as well|another|plus|in addition|forgot|one more", "也|还有|还对|另外|再加|忘了说|补充")
CONTRAST = re.compile(r"\bnot (?P<en>[^,.;!]{1,30})|不是(?P<zh>[^，。,；！是]{1,12})", FLAGS)
MARKERS = re.compile(
    rf"(?:{ADMITS_SLIP.pattern}|{HESITATES.pattern}|{RETRACTION.pattern}|[\s,.!:*，。！：了—-])*", FLAGS
)
# Ways to state one thing of which a person has one, so that a new value takes the place of the old.
ATTRIBUTES = [
    compile_cue("live|living|moved (?:back )?to|based|relocat\\w+", "住在?|搬"),
    compile_cue("work(?:ing)? (?:at|for|as|there)|new job|employer", "工作|上班|入职|跳槽"),
    compile_cue("my name|call me|i go by", "我叫|叫我|名字"),
    compile_cue("vegan|vegetarian|pescatarian|eat (?:meat|fish)", "吃素|素食|吃肉|吃鱼"),
    compile_cue("(?:phone|mobile|my|new) number", "电话|手机号"),
]


@dataclass(frozen=True)
class ChatCorrection:
    words: str  # without "wait, sorry" and the like
    is_certain: bool  # it admits a slip
    is_hesitant: bool  # it opens with "actually", "sorry" or "no,"

    @classmethod
    def in_sentence(cls, text: str, *, was_announced: bool = False, is_answer: bool = False) -> "ChatCorrection | None":
        """`was_announced` says that the sentence before was only "Oops, my mistake.". An answer's "no" is no slip."""
        markers = MARKERS.match(text)
        opening, words = (markers[0], text[markers.end() :]) if markers else ("", text)
        if (ADDS.search(text) and not CONTRAST.search(text)) or _corrects_itself(words):
            return None
        is_starred = bool(re.fullmatch(r"\*[^*]+|[^*]+\*", text))
        is_certain = was_announced or is_starred or bool(ADMITS_SLIP.search(text))
        is_hesitant = (bool(opening.strip()) and not is_answer) or is_starred or was_announced
        if is_certain or is_hesitant or CHANGED.search(text) or CONTRAST.search(text):
            return cls(words, is_certain, is_hesitant)
        return None

    def target_among(self, earlier: Sequence[str], *, latest_is_near: bool) -> int | None:
        """The index of the earlier text that is corrected. The latest comes last."""
        scores = [self._likeness(text) for text in earlier]
        best = max(range(len(scores)), key=lambda index: (scores[index], index), default=None)
        if best is not None and scores[best] >= (1 if self.is_certain else 2):
            return best
        opening = get_first_clause(self.words)
        is_partial = (is_fragment(opening) and len(extract_terms(opening)) < 4) or find_pronoun(
            opening
        ) is Pronoun.THING
        return (
            len(earlier) - 1
            if earlier and latest_is_near and self.is_hesitant and (self.is_certain or is_partial)
            else None
        )

    def restates(self, earlier: str) -> bool:
        """Whether the correction can stand in the earlier text's place. If in doubt, the two are kept together."""
        if is_fragment(self.words) or find_pronoun(self.words) or not cues.SELF_AS_SUBJECT.search(self.words):
            return False
        ours, theirs = extract_terms(self.words), extract_terms(earlier)
        may_lose = 2 if _share_attribute(earlier, self.words) else int(self.is_certain and bool(ours & theirs))
        return len(theirs - ours) <= may_lose and len(ours) >= min(len(theirs), 2)

    def _likeness(self, earlier: str) -> int:
        people = _find_people(self.words)
        if people and people.isdisjoint(_find_people(earlier)) and not (self.is_certain and _find_people(earlier)):
            return 0
        ours, theirs = extract_terms(self.words), extract_terms(earlier)
        shared = len(ours & theirs)
        is_respelt = self.is_hesitant and _is_respelt(ours - theirs, theirs - ours)
        denials = (extract_terms(match["en"] or match["zh"]) for match in CONTRAST.finditer(self.words))
        is_denied = any(denied and denied <= theirs for denied in denials)
        is_reversed = 2 * shared > len(theirs) and is_negated(self.words) != is_negated(earlier)
        is_same_attribute = _share_attribute(earlier, self.words) and people == _find_people(earlier)
        is_marked = self.is_certain or self.is_hesitant
        is_same_kind = bool(_find_kinds(self.words) & _find_kinds(earlier)) and (is_marked or 2 * shared >= len(theirs))
        is_parallel = shared > 0 and is_marked and (len(theirs - ours) == 1 or ours <= theirs)
        plain = 2 * (is_denied + is_respelt + is_reversed + is_same_attribute) + is_same_kind + is_parallel
        return shared + plain if plain or self.is_certain else 0


def _is_respelt(new: frozenset[str], old: frozenset[str]) -> bool:
    """ "Smythe" for "Smyth", or 2219 for 2291."""
    return any(fuzz.ratio(word, other) >= 75 for word in new for other in old if len(other) > 3)


def _corrects_itself(text: str) -> bool:
    """ "5 mg, no wait, 10 mg" holds both the slip and the right word."""
    slip = ADMITS_SLIP.search(text)
    is_new_clause = slip and re.search(r"[,，.…-] ?(?:哦|啊|oh |no,? |sorry,? )*$", text[: slip.start()], FLAGS)
    return bool(slip and is_new_clause and extract_terms(text[: slip.start()]) and extract_terms(text[slip.end() :]))


def _share_attribute(text: str, other: str) -> bool:
    return any(attribute.search(text) and attribute.search(other) for attribute in ATTRIBUTES)


def _find_people(text: str) -> set[str]:
    return {match[0].lower() for pattern in (WOMAN, MAN, ANYONE) for match in pattern.finditer(text)}


def _find_kinds(text: str) -> set[str]:
    """The kinds of exact value that the text holds, such as a date or a quantity."""
    return {value.kind for value in read_values(text)}
