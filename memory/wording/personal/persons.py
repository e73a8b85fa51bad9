"""Telling whether a sentence speaks of one particular person, and not of a team, a product or people in general."""

import re

from memory.wording.names import PRODUCTS, ROLES, SURNAME, TITLE
from memory.wording.words import END, FUNCTION_WORDS, HAN, START, join_any_of, make_word_set

# Words that open a sentence with a capital letter, or are given as a subject, and name no person.
_NOT_NAMES = (
    FUNCTION_WORDS
    | ROLES
    | PRODUCTS
    | make_word_set("""
        access anybody anyone api app backend billing board build cache ci clinic code company compliance data
        database department deploy design dev engineering everybody everything facilities finance frontend gateway
        headquarters help hr infra legal library main management marketing master none nothing office on-call one
        operations ops patient payments payroll pharmacy pipeline platform policy procurement prod product production
        project qa reception release repo repository sales search security server service somebody something staff
        staging support system test testing triage unless ward warehouse website whatever whoever monday tuesday
        wednesday thursday friday saturday sunday
    """)
)
_CAPITALISED = r"[A-ZÀ-ÖØ-Þ][a-zß-öø-ɏ]+(?:[-'][A-Z][a-z]+)?"
_NOT_A_NAME = rf"(?!(?i:{join_any_of(' '.join(_NOT_NAMES))}){END})"
NAME = rf"(?<![Tt]he )(?<![Oo]ur ){START}{_NOT_A_NAME}{_CAPITALISED}(?: {_NOT_A_NAME}{_CAPITALISED}){{0,2}}{END}"
_HONORIFIC = rf"{START}(?:Mrs?|Ms|Mx|Miss|Dr|Prof)\.? {_CAPITALISED}"

_CHINESE_WORDS = join_any_of("""
    高血 高温 高危 高龄 高风 高峰 高级 高中 高压 高层 周一 周二 周三 周四 周五 周六 周日 周末 周报 周会 黄疸 黄色 黄金
    马上 许可 许多 任何 罗列 何时 余额 林业 胡椒 田间 叶酸 苏打 雷达 陈述 陈列 张贴 顾客 顾问 夏季 夏天 杜绝 谢绝 曾经
    钟点 董事 陆续 范围 范例 江苏 苏州 郑州 沈阳 唐氏 孙子 陶瓷
""")
CHINESE_NAME = (
    rf"(?:[小老阿]{SURNAME}|{SURNAME}{TITLE}(?![作具程资时单结共数])|(?<![{HAN}])[小阿][{HAN}](?=[是有在患信对的得怀 ])"
    rf"|(?:(?<![{HAN}])|(?<=同事|客户|员工|患者|病人|学生|用户|联系|会员|房东|司机|经理))"
    rf"(?!{_CHINESE_WORDS}){SURNAME}[{HAN}]{{1,2}}?)"
)

_PRONOUN = (
    rf"{START}(?:I(?:'(?:m|d|ve|ll)| [a-z])|(?i:i'?m|i'?ve|i(?= (?:am|have|take|live))|my|he|she|his|her|him){END})"
    r"|(?<![其自])[我他她](?![们司方国院校行人])"
)
_THE_PERSON = (
    rf"{START}(?i:(?:the|this) (?:user|customer|client|patient|caller|guest|tenant|applicant|employee|student)"
    r"(?:'s| (?:is|has|was|had|said|takes|lives|suffers|mentioned|told|can be))"
    rf"|the user|user(?:'s| (?:is|has|was|takes|lives|suffers))){END}"
    r"|(?:该|这位|这个|那位)(?:用户|客户|患者|病人|员工|学生|同事)|用户(?=[是有患对说的在住信已曾正])"
)
# A rule speaks of whoever it will apply to: "If the patient has asthma, ask for her inhaler."
_RULE = re.compile(
    rf"{START}(?i:if|when|whenever|whether|unless|must|should|any|anyone|every|each|ask|check|confirm"
    rf"|he or she|his or her){END}|如果|若|是否|必须|不得|禁止|应当|一律|凡|所有|每位|询问|确认|核对|收集"
)
_SOMEONE = re.compile(f"{_PRONOUN}|{_THE_PERSON}")
_NAMED_WITH_A_TITLE = re.compile(
    rf"{_HONORIFIC}|[小老]{SURNAME}|{SURNAME}(?:先生|女士|老师|阿姨|师傅|经理|奶奶|爷爷|叔|伯|姐|哥)"
)

_RELATIVE = join_any_of(
    "wife husband partner son daughter mother father mum mom dad sister brother kids children family"
)
_PRIVATE_LIFE = join_any_of("""
    prefers likes dislikes loves hates enjoys is_allergic lives_with lives_alone was_born is_married got_married
    is_divorced is_single is_engaged is_dating earns is_vegetarian is_a_vegetarian is_vegan is_a_vegan is_left-handed
    is_on_leave is_on_holiday is_on_vacation is_on_parental is_on_maternity is_on_paternity is_retiring is_resigning
    was_fired drinks smokes
""")
_ABOUT_ONE_PERSON = re.compile(
    r"""
    ^\W*(?i:(the|this)\ user(?!\ (interface|table|model|guide|service|id|list|input))|my|he|she|his|her)\b
    | ^\W*User\ (?:is|has|likes|prefers|wants)\b
    | (?:^|[\s,])I(?:\ [a-z]|['’](?:m|d|ve|ll)\b)
    | ^\W*[我他她](?![们司方国])
    | ^\W*(?:该|这位|这个)?用户(?:更|很|不|最|比较)?(?:喜欢|偏好|讨厌|习惯|希望|对.{1,12}过敏|住在)
    """,
    re.VERBOSE,
)
_A_NAMED_PERSONS_LIFE = re.compile(
    rf"^\W*(?:{_HONORIFIC}|{NAME})(?: {_PRIVATE_LIFE}| has \w+ (?:kids|children)| is \d\d years old"
    rf"|['’]s (?:{_RELATIVE}|birthday|salary|home)){END}"
    rf"|^\W*{CHINESE_NAME}(?:更|很|不|最|比较)?(?:喜欢|讨厌|住在|结婚|离婚|吃素|的(?:生日|工资|老婆|老公|妻子|丈夫|儿子|女儿|孩子))"
)


def mentions_a_person(sentence: str) -> bool:
    """By a title and a name or, outside a rule, by a pronoun or as "the user"."""
    someone = _SOMEONE.search(sentence)
    return bool(_NAMED_WITH_A_TITLE.search(sentence) or (someone and not _RULE.search(sentence, 0, someone.start())))


def is_about_one_person(text: str) -> bool:
    """Whether the speaker, the user or somebody's private life is the text's topic."""
    return bool(_ABOUT_ONE_PERSON.search(text) or _A_NAMED_PERSONS_LIFE.search(text))


def looks_like_a_name(subject: str) -> bool:
    """False for a subject such as "postgres" or "billing service"."""
    words = re.findall(r"[^\W_]+", subject.partition("@")[0].lower())
    things = _NOT_NAMES - FUNCTION_WORDS - {"user", "customer", "client", "patient", "mr", "mrs", "ms", "dr"}
    return 0 < len(words) <= 4 and things.isdisjoint(words)
