"""A list in a message. An item keeps the line above it, which may turn its meaning round."""

from approvals.conversations.notes import Request, TurnSpan
from approvals.conversations.reader import cues, orders, statements
from approvals.conversations.reader.drafts import Draft, Part
from approvals.conversations.reader.patterns import compile_cue
from approvals.conversations.reader.references import is_fragment
from approvals.conversations.reader.vocabulary import extract_terms
from approvals.models import Omission
from memory.wording.negation import is_negated
from memory.wording.secrets import MASK

LONGEST_LIST = 300
NEUTRAL = compile_cue(
    "about (?:me|myself|us)|things|notes|facts|background|context|updates?|info|to know|questions",
    "关于我|我的情况|基本情况|几件事|几点|背景|个人信息|问题",
)
ANNOUNCES = compile_cue(
    "(?:a few|some|a couple of|two|three|several) (?:things|rules|foods)|the following|these things",
    "几件事|几样|几点|以下|下面这些",
)
FOR_ONE_TASK = compile_cue(
    "to-?do|shopping list|agenda|steps to reproduce|i(?:'ve| have)? tried", "待办|购物清单|复现步骤|试过"
)


def announces_items(text: str) -> bool:
    """Whether the items of a list are to follow in later messages: "Foods I can't eat:"."""
    is_binding = (
        is_negated(text) or cues.STANDING.search(text) or cues.PREFERENCE.search(text) or cues.HABIT.search(text)
    )
    is_open = text.endswith((":", "：")) or (ANNOUNCES.search(text) and {":", "："}.isdisjoint(text))
    return bool(is_binding and is_open) and not statements.is_question(text)


def may_be_item(text: str, *, is_first_message: bool) -> bool:
    if not extract_terms(text) or statements.is_question(text) or statements.is_reaction(text):
        return False
    return (
        not cues.SELF_AS_SUBJECT.match(text) if is_first_message else is_fragment(text) and len(extract_terms(text)) < 4
    )


def draft_from_list(lead_in: TurnSpan, items: list[TurnSpan]) -> list[Draft] | Omission | None:
    """None if the lead-in adds nothing, so that each item is read as a sentence by itself."""
    lead_in = statements.strip_opening(lead_in)
    text = lead_in.plain
    order = orders.REMEMBER.match(text)
    is_binding = is_negated(text) or any(each.search(text) for each in (cues.CONDITION, cues.STANDING, cues.MANNER))
    are_whole = all(cues.SELF_AS_SUBJECT.search(item.plain) or statements.is_question(item.plain) for item in items)
    if not text or (are_whole and not is_binding and not order and (NEUTRAL.search(text) or not extract_terms(text))):
        return None
    if not order and (why := _find_omission(lead_in, is_binding=is_binding)):
        return None if are_whole else why
    groups: list[list[TurnSpan]] = [[]]
    for item in items:
        is_apart = MASK in item.text or any(MASK in each.text for each in groups[-1])
        if groups[-1] and (is_apart or sum(len(each.text) for each in (*groups[-1], item)) > LONGEST_LIST):
            groups.append([])
        groups[-1].append(item)
    request = Request.REMEMBER if order else Request.NONE
    return [Draft([(Part.SAID, lead_in), *((Part.ITEM, item) for item in group)], request=request) for group in groups]


def _find_omission(lead_in: TurnSpan, *, is_binding: bool) -> Omission | None:
    if FOR_ONE_TASK.search(lead_in.plain) or cues.NOW.search(lead_in.plain) or cues.ONE_OFF.search(lead_in.plain):
        return None if cues.STANDING.search(lead_in.plain) else Omission.PASSING
    told = statements.find_statement(lead_in)
    return told if isinstance(told, Omission) and not is_binding else None
