"""The question that an assistant asked, and whether a sentence is an answer that needs it."""

import re
from dataclasses import dataclass

from approvals.conversations.notes import TurnSpan
from approvals.conversations.reader import cues
from approvals.conversations.reader.layout import BLOCK
from approvals.conversations.reader.patterns import FLAGS, compile_cue
from approvals.conversations.reader.references import Pronoun, find_pronoun, has_finite_verb, is_fragment
from approvals.conversations.reader.sentences import BULLET, LINE, Sentence, split_sentences
from approvals.conversations.reader.statements import (
    CLAUSE_BREAK,
    extract_topic,
    get_first_clause,
    is_instruction,
    is_question,
    is_reaction,
    strip_opening,
)
from approvals.conversations.reader.vocabulary import extract_terms

LONGEST_PROMPT = 220
MOST_QUESTIONS = 6
END_OF_REPLY = 1_500  # an assistant asks its question at the end


YES_OR_NO = compile_cue(
    """
    yes|yeah|yep|yup|ya|sure|correct|exactly|absolutely|definitely|of course|no|nope|nah|none|never|not really
    please do
    """,
    """
    (?:是的?|对的?|嗯+|好的?|可以|行|要|有的?|会|没错|当然|不是?|没有?|不用|不要|不会|从不)(?=[\\W了啊呀吧]|
        $)(?![\u3400-\u9fff]{2})
    """,
)
NO_ANSWER = compile_cue(
    """
    not sure|no idea|(?:don'?t|do not) (?:know|care|mind|remember)|dunno|idk|whatever|rather not|doesn'?t matter|either
    you (?:choose|pick|decide)|up to you|let me (?:think|check)|never ?mind|maybe|skip|why do you|none of your|later
    """,
    "不知道|不确定|不清楚|随便|都行|都可以|无所谓|你定|你看着|再说|不想说|不方便|我想想|不记得|算了",
)
EMPTY_QUESTION = compile_cue(
    """
    (?:how|what) (?:else )?(?:can|may) i|anything (?:else|more|new)|what else
    how(?:'s| is| are| was| have| has|'ve) (?:you|it|things|everything|life|your (?:day|week))
    what(?:'s| is) (?:up|new|next|on your mind|going on)|what brings you|how about you|what about you
    what do you think|any (?:other )?questions
    (?:does|did|is|was) (?:that|this|it) (?:help|work|make sense|sound|look|clear|all)\\w*|how does (?:that|this)
    sound good|ready|been up to|what (?:would|do) you (?:like|want) to (?:do|know|talk|work)|let me know if
    (?<=, )right(?=\\?)|isn'?t it|how do you feel|what happened|what's wrong
    how(?:'s| is| was) (?:the|your) (?:new )?\\w+(?: going)?(?=\\?)
    """,
    """
    有什么(?:可以|能|需要)|还有(?:什么|其他|别的)(?:问题|需要|可以|想|事)|还需要|需要.{0,4}帮|怎么样了
    最近(?:怎么样|好吗)|你觉得呢|可以吗|明白了?吗|有帮助|怎么[了啦]
    """,
)
OFFER = compile_cue(
    """
    (?:shall|should|can|may) (?:i|we)|(?:like|want|need) me to|^would you like (?!.* or )(?:to|an?|some|more)
    ^(?:do you )?want (?!.* or )(?:to|an?|some)|ok(?:ay)? to|confirm(?! your)|is this|proceed|go ahead
    did (?:you try|that|it)|have you tried|can you (?:try|run|check)
    """,
    "要不要|需要我|要我|是否需要|帮[你您]|为[你您]|确认(?!一?下?[你您]的)|试过|试试",
)
ASKS_TO_BE_TOLD = compile_cue(
    """
    (?:please )?(?:tell me|let me know|provide|give me|enter|share) (?:(?:a bit |a little |more )?about )?(?:your|
        what|which|how|where|when)
    i(?:'ll| just)? need your
    """,
    "请(?:告诉我|提供|留下|输入)|告诉我[你您]的",
)
SHORT_REPLY = re.compile(
    r"(?:(?:i|we) (?:do|am|have|did|are|don'?t|haven'?t)(?: not)?|i'?m not"
    r"|(?:not|only) (?:any ?more|much|often|yet|at all|always|usually)|sometimes|usually|a (?:bit|little|lot)|有时候?"
    r"|always|both|me(?: too)?|same(?: here)?|我(?:也是)?)\W*",
    FLAGS,
)
DISBELIEF = compile_cue(
    "(?:really|seriously|for real|are you serious|is that true)(?=[?!]+$)", "真的(?:吗|假的)|不会吧"
)
DENIAL = compile_cue("no+|nah|nope|not really|of course not", "假的|没有啦?|不是啦?|当然不是")
ADOPTS = compile_cue(
    "(?:do|use|keep|go with|stick (?:with|to)|make) (?:that|this|it|so)|like (?:that|this)|(?:that|this) way",
    "这么[办做写来定]|就这样|照这|按这|按你说的|就用这|就它",
)
ASKS_ABOUT_USER = compile_cue("(?:what|how|where|which|who)\\b.* (?:you|your)")
KEEPS = compile_cue("remember|save|note|make (?:that|this|it) your", "记住|记下|保存|设为")
SPEAKS_TO_USER = compile_cue("you|your|you're|any", "你|您")
ORDINALS = [
    compile_cue(
        "(?:the )?(?:first|1st)(?: one| option)?|option (?:1|a|one)|number (?:1|one)|^[1a]$",
        "第一[个种款]|方案[一1a]|^[1a]$",
    ),
    compile_cue(
        "(?:the )?(?:second|2nd)(?: one| option)?|option (?:2|b|two)|number (?:2|two)|^[2b]$",
        "第二[个种款]|方案[二2b]|^[2b]$",
    ),
    compile_cue(
        "(?:the )?(?:third|3rd)(?: one| option)?|option (?:3|c|three)|number (?:3|three)|^[3c]$",
        "第三[个种款]|方案[三3c]|^[3c]$",
    ),
]


@dataclass(frozen=True)
class Prompt:
    """The end of the assistant's last message."""

    questions: list[TurnSpan]
    remark: TurnSpan | None  # its last sentence that asks nothing
    options: list[TurnSpan]

    @classmethod
    def of(cls, reply: TurnSpan) -> "Prompt":
        end = reply.cut(max((match.end() for match in BLOCK.finditer(reply.plain)), default=0))
        lines = [
            end.cut(*match.span()) for match in LINE.finditer(end.plain) if match.end() > len(end.text) - END_OF_REPLY
        ]
        options, sentences = [], []
        for line in lines:
            bullet = BULLET.match(line.plain)
            if bullet and not is_question(line.plain):
                options += split_sentences(line.cut(bullet.end()))[:1]
            elif not line.text.startswith("#"):
                sentences += split_sentences(line.cut(bullet.end() if bullet else 0))
        short = [span for span in map(_shorten_span, sentences) if span.text]
        asking = [span for span in short if cues.QUESTION_MARK.search(span.text) or ASKS_TO_BE_TOLD.search(span.plain)]
        remarks = [
            span for span in short if span not in asking and extract_terms(span.plain) and not is_reaction(span.plain)
        ]
        questions = [span for span in asking if not EMPTY_QUESTION.search(span.plain)][-MOST_QUESTIONS:]
        return cls(questions, remarks[-1] if remarks else None, options)

    @property
    def last_words(self) -> TurnSpan | None:
        return self.questions[-1] if self.questions else self.remark

    def adopted_by(self, reply: str) -> list[TurnSpan]:
        """What "that" means in "Do that from now on". Empty for any other reply."""
        is_lasting = cues.STANDING.search(reply) or cues.DECISION.search(reply)
        if not (is_lasting and ADOPTS.search(reply) and len(extract_terms(reply)) < 3) or re.match(
            r"i(?:'ve| have)", reply, FLAGS
        ):
            return []
        return self.context_for("") if self.questions else [self.remark] if self.remark else []

    def paired_with(self, sentences: list[Sentence], message: TurnSpan) -> list[tuple["Prompt", Sentence]]:
        """Several questions that are answered a line each. Empty if they are not."""
        lines = [line for line in message.text.splitlines() if line.strip()]
        if not len(self.questions) == len(sentences) == len(lines) > 1:
            return []
        return [(Prompt([question], None, []), each) for question, each in zip(self.questions, sentences, strict=True)]

    def doubts(self, answer: str) -> bool:
        """ "Really?" "No, lol"."""
        is_doubting = any(DISBELIEF.search(each.plain) for each in self.questions)
        return is_doubting and bool(DENIAL.match(answer)) and not extract_terms(answer)

    def context_for(self, answer: str) -> list[TurnSpan]:
        """The questions, with the option that the answer picks or the remark that a question points to."""
        picked = [option for option, ordinal in zip(self.options, ORDINALS, strict=False) if ordinal.match(answer)]
        questions = [
            each for each in self.questions if extract_terms(each.plain) & extract_terms(answer)
        ] or self.questions
        if len(self.questions) > 1 and re.search(r"[,.;，。；]\s*\S| and ", answer):
            questions = self.questions
        while sum(len(each.text) for each in questions) > LONGEST_PROMPT:
            questions = questions[1:]
        asked = " ".join(each.plain for each in questions)
        is_vague = not extract_terms(asked) or (find_pronoun(asked) is Pronoun.THING and not picked)
        remark = [self.remark] if self.remark and is_vague and not picked else []
        return sorted({*picked, *remark, *questions}, key=lambda span: span.start)

    def is_worth_answering(self, answer: str) -> bool:
        """A yes to "Shall I book it?" ends with the task. A yes to "Shall I always book it?" does not."""
        asked = " ".join(each.plain for each in self.questions)
        if cues.STANDING.search(f"{asked} {answer}") or cues.HABIT.search(asked) or KEEPS.search(asked):
            return True
        if not extract_terms(asked) and self.remark and SHORT_REPLY.fullmatch(answer):
            return True
        if all(OFFER.search(each.plain) and not ASKS_ABOUT_USER.match(each.plain) for each in self.questions):
            return bool(cues.PREFERENCE.search(answer) or cues.HABIT.search(answer) or cues.DECISION.search(answer))
        matter = extract_topic(answer) if YES_OR_NO.match(answer) else extract_terms(answer)
        return bool(matter) or bool(
            extract_terms(asked) and not self.questions[-1].plain.lower().startswith(("did", "was"))
        )


def _shorten_span(sentence: TurnSpan) -> TurnSpan:
    """Without "Great, thanks!" before it. Of a long question, the last clauses."""
    span = sentence if sentence.plain.startswith("And ") else strip_opening(sentence)
    breaks = (match.end() for match in CLAUSE_BREAK.finditer(span.plain))
    start = next((start for start in (0, *breaks) if len(span.text) - start <= LONGEST_PROMPT), len(span.text))
    return span.cut(start)


def is_evasive(answer: str) -> bool:
    return bool(NO_ANSWER.search(get_first_clause(answer))) and len(extract_terms(NO_ANSWER.sub("", answer))) < 2


def needs_question(answer: str, prompt: Prompt) -> bool:
    """Whether the text is an answer that means little without its question."""
    if any(ordinal.match(answer) for ordinal in ORDINALS):
        return True
    agreement = YES_OR_NO.match(answer)
    rest = answer[agreement.end() :].lstrip(" ,.!，。！-") if agreement else answer
    matter = extract_topic(answer) if agreement else extract_terms(rest)
    asked = " ".join(each.plain for each in prompt.questions)
    if not matter:
        is_option = set(re.findall(r"\w+", rest.lower())) & set(re.findall(r"\w+", asked.lower())) and " or " in asked
        return bool(agreement or is_option or SHORT_REPLY.fullmatch(rest) or _likes_it(rest))
    if is_instruction(rest):
        return bool(matter & extract_terms(asked)) and len(matter) < 2
    opening = get_first_clause(rest)
    if find_pronoun(rest) or not (cues.SELF_AS_SUBJECT.search(opening) or has_finite_verb(opening)):
        return True
    if not cues.SELF_AS_SUBJECT.search(rest) and (agreement or is_fragment(rest)):
        return True
    return len(matter) < 2 or all(term in extract_terms(asked) or term.isdigit() for term in matter)


def _likes_it(answer: str) -> bool:
    return bool(find_pronoun(answer) and cues.PREFERENCE.search(answer))
