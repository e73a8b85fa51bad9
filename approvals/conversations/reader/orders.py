"""The phrases by which a user asks for something to be remembered, or forgotten."""

import re

from approvals.conversations.reader import cues
from approvals.conversations.reader.patterns import FLAGS, compile_cue, join_alternatives, join_phrases
from approvals.conversations.reader.references import has_finite_verb
from approvals.conversations.reader.vocabulary import extract_terms
from memory.wording.words import has_han

REMEMBER = re.compile(
    "(?:(?:please|pls|(?:can|could) you(?: please)?|i (?:want|need|'d like) you to|请你?|麻烦你?|你要?|帮我|给我) ?)*"
    + join_phrases(
        """
        remember(?! (?:when|how|what|the time|me)\\b)|(?:don'?t|do not|never) forget|(?:keep|bear) in mind
        note(?: down)?(?= that|:)|make a note(?: of)?|(?:save|store|add) (?:this )?to (?:your )?memory|memori[sz]e
        """,
        "记住|记一下|记下来?|记好|记着|别忘了|不要忘[了记]|记得(?=我|[，：,:])",
    )
    + r"(?: (?:that|this)(?=[ :,]+\w))?[\s:,：，]*",
    FLAGS,
)
_FORGET = join_phrases(
    "forget(?: about)?|stop remembering|(?:don'?t|do not) (?:remember|store|save|record)",
    "忘掉|忘记|忘了(?=我.*吧)|(?:别|不要|不用)再?(?:记住|记录|保存|记)",
)
FORGET = re.compile(
    "(?:(?:please|pls|just|actually,?|(?:can|could) you(?: please)?|you can"
    "|i (?:want|need|'d like) you to|请你?|麻烦你?|你|帮我) ?)*"
    + join_alternatives(rf"""
        {_FORGET}
        (?:delete|erase|remove|wipe) (?=.*(?:memory|memories|you (?:know|have|remember)|i (?:said|told)))
        (?:删掉|删除|清除|清空)(?=.*(?:记忆|我说|我的信息|关于我))|把(?=.*(?:忘掉|忘了|忘记|从记忆))
    """)
    + r"(?: that(?= \w))?[\s:,：，]*",
    FLAGS,
)
NAMES_MEMORY = compile_cue(
    "i|i'?m|my|me|our|we|everything|please|memory|memories|remember\\w*|stor(?:e|ed)|saved?",
    "我|请|记忆|所有|全部|记住",
)
OFF_THE_RECORD = compile_cue(
    "off the record|between (?:you and me|us)(?=,)|keep this (?:private|between us)", "别记下来|不要记录|私下说"
)
REMEMBER_AFTERWARDS = re.compile(
    r"(?:[,;-] ?|\s(?=please|so ))(?:so |please |pls )*"
    r"(?:remember|note|save) (?:that|this|it)(?: please| for \w+ ?\w*)?[\s.!。！]*$"
    r"|[，,]\s*(?:请|你|帮我|给我)*(?:记住|记一下|记好|记着)[了啊哦哈]?[\s.!。！]*$",
    FLAGS,
)


def gives_something_to_remember(sentence: str, what: str) -> bool:
    """False for "Can you remember my address?", which asks, and "Remember to buy milk", which is for one occasion."""
    if what.lower().startswith("to "):
        return bool(cues.STANDING.search(what) or cues.HABIT.search(what) or cues.MANNER.search(what))
    if has_han(sentence):
        return not cues.ASKING_WORD.search(sentence)
    has_clause = has_finite_verb(what) or re.search(r"\b(?:i|we)\b", what, FLAGS)
    return bool(has_clause or not cues.QUESTION_MARK.search(sentence) or not extract_terms(what))
