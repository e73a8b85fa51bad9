"""Special personal data: health, sexuality, religion, politics and criminal record."""

import re

from memory.wording.personal import terms
from memory.wording.personal.persons import CHINESE_NAME, NAME, mentions_a_person
from memory.wording.words import END, HAN, START, has_han, join_any_of

MOST_TERMS = 20  # of one sentence, each of which costs a search for a name

_NOUN = rf"(?:{terms.CONDITION}|{terms.TREATMENT}|{terms.BELIEF})"
_TERM = re.compile(
    rf"{START}(?:(?i:{_NOUN}|{terms.STATE}|{terms.PHRASE})|{terms.ACRONYM}){END}|{terms.CHINESE}",
)

# A field of work or a topic says nothing of the person: "the cancer ward", "a book about autism".
_TOPIC_NOUN = join_any_of("""
    ward wards unit clinic research researcher researchers nurse charity study studies trial trials awareness patients
    customers students users guests staff people department project app dataset data label labels info information
    conference history book books art architecture music holiday holidays calendar policy friendly specialist
    screening
""")
_TOPIC_FOLLOWS = re.compile(
    rf"(?i:[ -]{_TOPIC_NOUN}){END}"
    r"|(?:科|研究|病房|项目|领域|专家|医生|护士|筛查|题材|文化|艺术|历史|建筑|数据)"
)
_TOPIC_LEADS = re.compile(
    r"(?i:\b(?:research(?:es|ing)?|stud(?:y|ies|ying)|teach(?:es|ing)?|treats|speciali[sz]\w+ in|works? on"
    r"|(?:read|reads|reading|writ\w+|books?|papers?|articles?|thesis|news|podcasts?|documentar\w+) (?:about|on)"
    r"|retail|sign is)"
    r" (?:\w+ )?)$|(?:研究|关于|讲授)$"
)
_AN_ANIMAL = re.compile(
    r"(?i:^\W*(?:my|our|the|his|her|\w+'s) (?:\w+ )?(?:dog|cat|puppy|kitten|horse|rabbit)\b)|^\W*[我他她]家?的?[猫狗]"
)

_LINK = join_any_of("""
    is was has had have takes took uses needs gets got goes went suffers attends identifies became converted votes
    voted supports backs served spent underwent sees started manages wears carries lives recovered came joined donates
    belongs prays observes keeps fasts practises practices tested pleaded does did will can't cannot doesn't also now
    still recently currently been being a an the on in to from with for as of off out not no very severe severely
    serious mild chronic bad type 1 2 stage early devout practising practicing strict observant openly registered
    active lifelong who and daily his her their due because leave work away recovering receiving having taking
    undergoing treated treatment seeing history prior previous partially legally weeks months two three four five six
    seven eight
""")
# All that may stand between a name and a term, for the term to be said of that person.
_SAID_OF_A_NAME = re.compile(
    rf"(?P<name>{NAME})(?:'s(?: \w+)?|(?: (?:from|in|on|at) \w+| \([^)]{{1,30}}\))?,?)(?: (?:{_LINK}|\d+)){{1,7}} $"
    rf"|(?P<owner>{NAME})'s (?:\w+ )?$|(?P<actor>{NAME}) $"
)
# After a verb that people do and things seldom do, any words may stand between.
_HUMAN_VERB = join_any_of("""
    has had takes took gets got goes went suffers suffered attends fasts prays observes keeps wears carries told said
    says mentioned disclosed appears seems struggles lives lost underwent stopped quit avoids spent can't cannot
    doesn't
""")
_DONE_BY_A_NAME = re.compile(
    rf"^\W*(?P<name>{NAME}) (?:(?:always|never|also|still|recently|just) )?"
    rf"(?:{_HUMAN_VERB}|is (?:off|away|out|fasting|recovering|being treated)) "
)
_SAID_OF_A_CHINESE_NAME = re.compile(
    rf"(?:{CHINESE_NAME}|{NAME} ?)(?:的[{HAN}]{{1,2}})?"
    r"(?:已经|曾经|曾|一直|正在|最近|目前|去年|每天|每周.|长期|因为?|也|刚|被)*"
    rf"(?:[是有患得信在对吃做的因]|确诊|服用|查出|加入|$)[^，,；;：:]{{0,8}}$"
)
# A given name alone has no telltale surname, so it takes a predicate that fits only a person.
_SAID_OF_A_GIVEN_NAME = re.compile(
    rf"\W*(?![{HAN}]?[人者客童员生工户妇])(?!部分|如果|若有)[{HAN}]{{2,3}}"
    r"(?:对[^，,]{1,8}过敏|被确诊|患有|怀孕了)(?![的者])"
)
_FINITE_VERB = re.compile(
    r" (?:[a-z]+(?:s|ed)|had|took|got|went|became|came|spent|underwent|will|can't|cannot)(?<! as)(?<! his) "
)
_VERB_PHRASE = re.compile(rf"(?i:{terms.PHRASE})")


def has_special_data(sentence: str) -> bool:
    return bool(_find_terms(sentence))


def has_persons_special_data(sentence: str) -> bool:
    """Leaves out rules and knowledge, such as "Insulin is kept in the fridge"."""
    found = _find_terms(sentence)
    return bool(found) and (mentions_a_person(sentence) or any(_is_said_of_a_name(term) for term in found[:MOST_TERMS]))


def _find_terms(sentence: str) -> list[re.Match[str]]:
    if _AN_ANIMAL.search(sentence):
        return []
    return [
        term
        for term in _TERM.finditer(sentence)
        if not (_TOPIC_FOLLOWS.match(sentence, term.end()) or _TOPIC_LEADS.search(_get_text_before(term)))
    ]


def _is_said_of_a_name(term: re.Match[str]) -> bool:
    before = _get_text_before(term)
    if has_han(term[0]):
        return bool(_SAID_OF_A_CHINESE_NAME.search(before) or _SAID_OF_A_GIVEN_NAME.match(term.string))
    if (done := _DONE_BY_A_NAME.match(term.string)) and not _TERM.search(done["name"]):
        return True
    said = _SAID_OF_A_NAME.search(before)
    if said is None or _TERM.search(said["name"] or said["owner"] or said["actor"]):
        return False
    if said["actor"]:
        return bool(_VERB_PHRASE.fullmatch(term[0]) and re.match(r"\w+(?:s|ed) |[a-z]+ out|had ", term[0]))
    return bool(said["owner"] or _FINITE_VERB.search(before, said.end("name")))


def _get_text_before(term: re.Match[str]) -> str:
    return term.string[max(0, term.start() - 100) : term.start()]
