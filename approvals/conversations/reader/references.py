"""What a sentence leaves unsaid: whom its pronoun means, and which question it answers."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from approvals.conversations.notes import Span
from approvals.conversations.reader import cues
from approvals.conversations.reader.layout import BLOCK
from approvals.conversations.reader.patterns import FLAGS, cue
from approvals.conversations.reader.sentences import BULLET, LINE, split_sentences
from approvals.conversations.reader.statements import is_instruction, is_question, subject_matter, without_opening
from approvals.conversations.reader.vocabulary import ANYONE, MAN, WOMAN, names_someone, tagged, terms
from memory.wording.words import has_han

LONGEST_PROMPT = 220
END_OF_REPLY = 1_500  # an assistant asks its question at the end


class Pronoun(Enum):
    HE = auto()
    SHE = auto()
    THING = auto()


PRONOUNS = {
    Pronoun.HE: cue("he|him|his", "(?<![其吉])他(?![们人])"),
    Pronoun.SHE: cue("she|her|hers", "她(?!们)"),
    Pronoun.THING: cue(
        """
        it(?!(?:'s| is| was) (?:\\w+ ){1,2}(?:to|that|when|if|how)\\b|(?:'s| has) been| (?:short|brief|simple|when|
            if)\\b)
        its|they|them|their|there(?!'s|'re| (?:is|are|was|were|will|has|have)\\b)|the (?:same|former|latter)|both
        neither
        (?:that|this|those|these)(?='s|\\s*(?:[.,!;]|$)| (?:is|was|are|were|one|way|for|since|every|from|in|at|too|as|
            by)\\b)
        the \\w+ ones?|(?:have|got|had|need|want|own) (?:one|two|three)(?=\\s*(?:[.,!;]|$))
        """,
        "(?<!其)它|(?<!其)[他她]们|[这那](?:个|种|家|款|些|样)(?![月星周礼人项])|那[里边儿]|前者|后者",
    ),
}
# "I adopted a greyhound, her name is Pepper."
NEWCOMER = re.compile(r"\b(?:an?|my|our) \w+.*(?:[,;-]| and) $|[了个只位条].+[，,]$", FLAGS)
QUALIFIES = cue(
    "but|except|unless|only|especially|apart from|other than|although|though|not|because|mainly|mostly|or|which|even",
    "但是?|不过|除了|除非|尤其|特别是|只是|只有|因为|主要是|或者|包括",
)
OPENS_FRAGMENT = cue(
    """
    on|in|at|for|with|since|from|to|about|around|until|after|before|twice|once|every|both|same|type|like|\\d\\S*
    takes|has|is|was|needs|likes|loves|hates|lives|works|gets|can'?t|doesn'?t|won'?t|diagnosed|named|called|aged|turns
    """
)
HAS_VERB = cue(
    "is|are|was|were|has|have|had|must|should|can|will|do|does|\\w+'s|\\w+ \\w+(?:s|ed) \\w+|\\w+s \\w+ \\w+"
)

YES_OR_NO = cue(
    """
    yes|yeah|yep|yup|ya|sure|correct|exactly|absolutely|definitely|of course|no|nope|nah|none|never|not really
    please do
    """,
    """
    (?:是的?|对的?|嗯+|好的?|可以|行|要|有的?|会|没错|当然|不是?|没有?|不用|不要|不会|从不)(?=[\\W了啊呀吧]|
        $)(?![\u3400-\u9fff]{2})
    """,
)
NO_ANSWER = cue(
    """
    not sure|no idea|(?:don'?t|do not) (?:know|care|mind|remember)|dunno|idk|whatever|rather not|doesn'?t matter|either
    you (?:choose|pick|decide)|up to you|let me (?:think|check)|never ?mind|maybe|skip|why do you|none of your|later
    """,
    "不知道|不确定|不清楚|随便|都行|都可以|无所谓|你定|你看着|再说|不想说|不方便|我想想|不记得|算了",
)
EMPTY_QUESTION = cue(
    """
    (?:how|what) (?:else )?(?:can|may) i|anything (?:else|more|new)|what else
    how(?:'s| is| are| was| have| has|'ve) (?:you|it|things|everything|life|your (?:day|week))
    what(?:'s| is) (?:up|new|next|on your mind|going on)|what brings you|how about you|what about you
    what do you think|any (?:other )?questions
    (?:does|did|is|was) (?:that|this|it) (?:help|work|make sense|sound|look|clear|all)\\w*|how does (?:that|this)
    sound good|ready|been up to|what (?:would|do) you (?:like|want) to (?:do|know|talk|work)|let me know if
    right(?=\\?)|isn'?t it|how do you feel
    """,
    """
    有什么(?:可以|能|需要)|还有(?:什么|其他|别的)(?:问题|需要|可以|想|事)|还需要|需要.{0,4}帮|怎么样了
    最近(?:怎么样|好吗)|你觉得呢|可以吗|明白了?吗|有帮助
    """,
)
OFFER = cue(
    """
    (?:shall|should|can|may) (?:i|we)|(?:like|want|need) me to|would you like (?:to|an?|some|more)
    do you want (?:to|an?|some)|want (?:to|an?|some)|ok(?:ay)? to|confirm(?! your)|proceed|go ahead
    did (?:you try|that|it)|have you tried|can you (?:try|run|check)
    """,
    "要不要|需要我|要我|是否需要|帮[你您]|为[你您]|确认(?!一?下?[你您]的)|试过|试试",
)
ASKS_TO_BE_TOLD = cue(
    """
    (?:please )?(?:tell me|let me know|provide|give me|enter|share) (?:your|what|which|how|where|when)
    i(?:'ll| just)? need your
    """,
    "请(?:告诉我|提供|留下|输入)|告诉我[你您]的",
)
KEEPS = cue("remember|save|note|make (?:that|this|it) your", "记住|记下|保存|设为")
SPEAKS_TO_USER = cue("you|your|you're|any", "你|您")
ORDINALS = [
    cue(
        "(?:the )?(?:first|1st)(?: one| option)?|option (?:1|a|one)|number (?:1|one)|^[1a]$",
        "第一[个种款]|方案[一1a]|^[1a]$",
    ),
    cue(
        "(?:the )?(?:second|2nd)(?: one| option)?|option (?:2|b|two)|number (?:2|two)|^[2b]$",
        "第二[个种款]|方案[二2b]|^[2b]$",
    ),
    cue(
        "(?:the )?(?:third|3rd)(?: one| option)?|option (?:3|c|three)|number (?:3|three)|^[3c]$",
        "第三[个种款]|方案[三3c]|^[3c]$",
    ),
]


def pronoun_in(text: str) -> Pronoun | None:
    """The kind of the first pronoun that nothing earlier in the text explains."""
    for kind, pattern in PRONOUNS.items():
        if match := pattern.search(text):
            before = text[: match.start()]
            if kind is Pronoun.THING and not _explains_a_thing(before):
                return kind
            if kind is not Pronoun.THING and not names_someone(before) and not NEWCOMER.search(before):
                return kind
    return None


def _explains_a_thing(before: str) -> bool:
    """In "I take it daily" the one word before the pronoun is its verb."""
    return len(subject_matter(before)) > 1 or (bool(terms(before)) and bool(re.search(r"[,;，]| and | but ", before)))


def may_be_meant(text: str, pronoun: Pronoun) -> bool:
    if pronoun is Pronoun.THING:
        return bool(subject_matter(text))
    same, other = (MAN, WOMAN) if pronoun is Pronoun.HE else (WOMAN, MAN)
    if same.search(text) or ANYONE.search(text):
        return True
    return not other.search(text) and names_someone(cues.ADDRESSED.sub("", text))


def is_fragment(text: str) -> bool:
    """Whether the text lacks a subject of its own: "on metformin", "lamb"."""
    if cues.SELF_AS_SUBJECT.search(text) or is_instruction(text):
        return False
    if has_han(text):
        tags = [tag for _word, tag in tagged(text)]
        has_subject = tags[0].startswith(("n", "r", "s")) or not has_han(text[0])
        has_predicate = any(tag.startswith(("v", "a", "d", "p", "r")) for tag in tags)
        return len(tags) < 3 or not has_predicate or (not has_subject and len(tags) < 12)
    words = len(text.split())
    return (bool(OPENS_FRAGMENT.match(text)) and words < 10 and not HAS_VERB.search(text, 6)) or (
        words < 6 and not HAS_VERB.search(text)
    )


@dataclass(frozen=True)
class Prompt:
    """The end of the assistant's last message."""

    questions: list[Span]
    remark: Span | None  # its last sentence that asks nothing
    options: list[Span]

    @classmethod
    def of(cls, reply: Span) -> "Prompt":
        end = reply.cut(max((match.end() for match in BLOCK.finditer(reply.plain)), default=0))
        lines = [
            end.cut(*match.span()) for match in LINE.finditer(end.plain) if match.end() > len(end.text) - END_OF_REPLY
        ]
        options, sentences = [], []
        for line in lines:
            bullet = BULLET.match(line.plain)
            if bullet and not is_question(line.plain):
                options += split_sentences(line.cut(bullet.end()))[:1]
            else:
                sentences += split_sentences(line.cut(bullet.end() if bullet else 0))
        short = [span for each in sentences if len((span := without_opening(each)).text) <= LONGEST_PROMPT]
        asking = [span for span in short if cues.QUESTION_MARK.search(span.text) or ASKS_TO_BE_TOLD.search(span.plain)]
        remarks = [span for span in short if span not in asking and terms(span.plain)]
        questions = [span for span in asking if not EMPTY_QUESTION.search(span.plain)][-3:]
        return cls(questions, remarks[-1] if remarks else None, options)

    def context_for(self, answer: str) -> list[Span]:
        """The questions, with the option that the answer picks or the remark that a question points to."""
        picked = [option for option, ordinal in zip(self.options, ORDINALS, strict=False) if ordinal.match(answer)]
        questions = [each for each in self.questions if terms(each.plain) & terms(answer)] or self.questions
        if len(self.questions) > 1 and re.search(r"[,.;，。；]\s*\S| and ", answer):
            questions = self.questions
        while sum(len(each.text) for each in questions) > LONGEST_PROMPT:
            questions = questions[1:]
        asked = " ".join(each.plain for each in questions)
        is_vague = not terms(asked) or (pronoun_in(asked) is Pronoun.THING and not picked)
        remark = [self.remark] if self.remark and is_vague and not picked else []
        return sorted({*picked, *remark, *questions}, key=lambda span: span.start)

    def is_worth_answering(self, answer: str) -> bool:
        """A yes to "Shall I book it?" ends with the task. A yes to "Shall I always book it?" does not."""
        asked = " ".join(each.plain for each in self.questions)
        if cues.STANDING.search(f"{asked} {answer}") or cues.HABIT.search(asked) or KEEPS.search(asked):
            return True
        if all(OFFER.search(each.plain) for each in self.questions):
            return bool(cues.PREFERENCE.search(answer) or cues.HABIT.search(answer) or cues.DECISION.search(answer))
        return bool(terms(answer)) or bool(
            terms(asked) and (SPEAKS_TO_USER.search(asked) or pronoun_in(asked) or has_han(asked))
        )


def needs_question(answer: str, prompt: Prompt) -> bool:
    """Whether the text is an answer that means little without its question."""
    if any(ordinal.match(answer) for ordinal in ORDINALS):
        return True
    agreement = YES_OR_NO.match(answer)
    rest = answer[agreement.end() :].lstrip(" ,.!，。！-") if agreement else answer
    matter = subject_matter(rest) if agreement else terms(rest)
    if not matter:
        is_short_reply = re.fullmatch(
            r"(?:i|we) (?:do|am|have|did|are|don'?t|haven'?t|'?m not)(?: not)?\W*|always\W*", rest, FLAGS
        )
        return bool(agreement or is_short_reply or (pronoun_in(rest) and cues.PREFERENCE.search(rest)))
    if is_fragment(rest) or pronoun_in(rest):
        return True
    asked = terms(" ".join(each.plain for each in prompt.questions))
    if is_instruction(rest):
        return bool(matter & asked) and len(matter) < 2
    return len(matter) < 2 or all(term in asked or term.isdigit() for term in matter)
