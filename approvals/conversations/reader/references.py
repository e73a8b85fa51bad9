"""What a sentence leaves unsaid: whom its pronoun means, or what it is about at all."""

import re
from enum import Enum, auto

from approvals.conversations.reader import cues
from approvals.conversations.reader.patterns import FLAGS, compile_cue
from approvals.conversations.reader.statements import extract_topic, is_instruction
from approvals.conversations.reader.vocabulary import ANYONE, MAN, WOMAN, extract_terms, names_someone, tag_words
from memory.wording.words import has_han


class Pronoun(Enum):
    HE = auto()
    SHE = auto()
    THING = auto()


PRONOUNS = {
    Pronoun.HE: compile_cue("he|him|his", "(?<![其吉])他(?![们人])"),
    Pronoun.SHE: compile_cue("she|her|hers", "她(?!们)"),
    Pronoun.THING: compile_cue(
        """
        it(?! \\w+s (?:when|if|to)\\b|(?:'s| is| was) (?:\\w+ ){1,2}(?:to|that|when|if|how)\\b|
            (?:'s| has) been| (?:short|brief|simple|when|if)\\b)
        its|(?<!/)(?:they|them|their)(?!/)|there(?!'s|'re| (?:is|are|was|were|will|has|have)\\b)
        the (?:same|former|latter)
        (?:that|this|those|these)(?='s|\\s*(?:[.,!;]|$)| (?:is|was|are|were|one|way|for|since|every|from|in|at|too|as|
            by)\\b)
        the \\w+ ones?|(?:have|got|had|need|want|own) (?:one|two|three)(?=\\s*(?:[.,!;]|$))
        """,
        "(?<!其)它|(?<!其)[他她]们|[这那](?:个|种|家|款|些|样)(?![月星周礼人项])|那[里边儿]|前者|后者",
    ),
}
# "I adopted a greyhound, her name is Pepper."
NEWCOMER = re.compile(r"\b(?:an?|my|our) \w+.*(?:[,;-]| and) $|[了个只位条].+[，,]$", FLAGS)
ASKS_WHO = compile_cue("who(?:'?s)?", "谁|哪位")
QUALIFIES = compile_cue(
    "but|except|unless|only|especially|apart from|other than|although|though|not|because|mainly|mostly|or|which|even",
    "但是?|不过|除了|除非|尤其|特别是|只是|只有|因为|主要是|或者|包括",
)
OPENS_FRAGMENT = compile_cue(
    """
    on|in|at|for|with|since|from|to|about|around|until|after|before|twice|once|every|both|same|type|like|\\d\\S*
    takes|has|is|was|needs|likes|loves|hates|lives|works|gets|can'?t|doesn'?t|won'?t|diagnosed|named|called|aged|turns
    """
)
AUXILIARY = compile_cue("is|are|was|were|has|have|had|must|should|can|will|do|does|(?:it|that|he|she|there)'s|they're")
# Without a tagger, a word in -s or -ed between two others is taken for a verb, unless what precedes it rules that out.
INFLECTED_VERB = re.compile(r"\b(?!(?:the|an?|on|in|at|of|for|with|and|or|no|\d+) )\w+ [a-z]+[^s\W](?:s|ed) \w")


def find_pronoun(text: str) -> Pronoun | None:
    """The kind of the first pronoun that nothing earlier in the text explains."""
    for kind, pattern in PRONOUNS.items():
        if (match := pattern.search(text)) and not _is_determiner(match):
            before = text[: match.start()]
            if kind is Pronoun.THING and not _explains_a_thing(before):
                return kind
            if kind is not Pronoun.THING and not names_someone(before) and not NEWCOMER.search(before):
                return kind
    return None


def _is_determiner(match: re.Match[str]) -> bool:
    """这个 stands for something by itself, but not in 这个仓库."""
    following = tag_words(match.string[match.end() : match.end() + 6])[:1]
    return match[0][0] in "这那" and any(tag.startswith("n") for _word, tag in following)


def hinges_on_pronoun(text: str) -> bool:
    """ "They hate baths" means nothing alone. "Put it in easy-open bottles from now on" nearly does."""
    return bool(re.match(r"(?:they|its|their|it (?!is|was)\w+|.* there)\b|[它他她]", text, FLAGS))


def _explains_a_thing(before: str) -> bool:
    """In "I take it daily" the one word before the pronoun is its verb."""
    return len(extract_topic(before)) > 1 or (
        bool(extract_terms(before)) and bool(re.search(r"[,;，]| and | but ", before))
    )


def may_be_meant(text: str, pronoun: Pronoun, *, by_name: bool = True) -> bool:
    if pronoun is Pronoun.THING:
        return bool(extract_topic(text))
    same, other = (MAN, WOMAN) if pronoun is Pronoun.HE else (WOMAN, MAN)
    if same.search(text) or ANYONE.search(text):
        return True
    return by_name and not other.search(text) and names_someone(cues.ADDRESSED.sub("", text))


def is_fragment(text: str) -> bool:
    """Whether the text lacks a subject of its own: "on metformin", "lamb"."""
    if cues.SELF_AS_SUBJECT.search(text) or is_instruction(text):
        return False
    if has_han(text):
        tags = [tag for _word, tag in tag_words(text)]
        has_subject = tags[0].startswith(("n", "r", "s")) or not has_han(text[0])
        has_predicate = any(tag.startswith(("v", "a", "d", "p", "r")) for tag in tags)
        return len(tags) < 3 or not has_predicate or (not has_subject and len(tags) < 12)
    if OPENS_FRAGMENT.match(text):
        return len(text.split()) < 10 and not AUXILIARY.search(text, 6)
    return len(text.split()) < 6 and not has_finite_verb(text)


def has_finite_verb(text: str) -> bool:
    return not is_fragment(text) if has_han(text) else bool(AUXILIARY.search(text) or INFLECTED_VERB.search(text))


def leans_on_earlier(text: str, earlier: str, *, is_same_message: bool) -> bool:
    """Whether the text only adds to the earlier one: "on metformin", "But not in summer"."""
    if QUALIFIES.match(text) and (is_same_message or is_fragment(text)):
        return True
    if not is_fragment(text):
        return False
    is_about_another = WOMAN.search(earlier) or MAN.search(earlier) or ANYONE.search(earlier)
    return bool(is_same_message or is_about_another or OPENS_FRAGMENT.match(text) or text.endswith("的"))
