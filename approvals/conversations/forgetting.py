"""Reading an order to forget: which memories it clearly means, and whether the next message confirms it."""

import re
from collections.abc import Iterable
from typing import TypeVar

from approvals.conversations.reader.patterns import FLAGS, compile_cue
from approvals.conversations.reader.vocabulary import extract_terms
from approvals.models import RemovalRequest
from memory.models.claims import Statement
from memory.wording.personal.contact import ADDRESS, EMAIL, PHONE

Text = TypeVar("Text", bound=Statement)

MARKS = r"[\s,.!?;:~，。！？；：、]*"  # `\W` would match Chinese, since these patterns are ASCII

# "Forget about Paris, let's do Rome" changes the subject. An order to forget speaks of the person, or of memory.
ABOUT_MEMORY = compile_cue(
    """
    (?:that|about|said|say) (?:i|i'?m|i'?ve|my|we|our)|forget (?:i|i'?m|i'?ve|my|our)
    i (?:ever )?(?:said|told|mentioned)
    (?:where|what|when|who|how|which) \\w* ?(?:i|my|we)|memory|memories|remember\\w*|stor(?:e|ed)|saved?|about me
    you (?:know|have) (?:about|on)
    """,
    "我|记忆|记住|记录|保存",
)
EVERYTHING = re.compile(
    rf"""(?:(?:everything|all|all\ (?:of\ )?(?:my|your)\ (?:data|memor\w+|info\w*|details))
        (?:\ (?:that\ )?you(?:'ve)?\ (?:know|have|remember|stored|saved|learn\w+))?
        (?:\ (?:about|on|of)\ me|\ i(?:'ve|\ have)?\ (?:ever\ )?(?:told\ you|said))?
      |me|my\ data|what\ you\ know\ about\ me
      |(?:关于|有关)?我的?(?:所有|全部|一切)的?(?:信息|记忆|事情?|数据|资料)?|(?:所有|全部)(?:关于|有关)我的(?:信息|记忆|事情?|数据|资料)
      |关于我的(?:信息|记忆|事情?|数据|资料)|我
    )(?:,?\ (?:please|from\ your\ memory|completely))*(?:全?都?(?:忘掉|忘了|删掉|删除)|[吧了])*{MARKS}""",
    FLAGS | re.VERBOSE,
)
ALL_ON_A_TOPIC = compile_cue("everything|anything|all", "所有|全部|一切|都")
WORDS_OF_THE_ORDER = extract_terms(
    "forget delete erase remove stored saved fact information info details data anything earlier before anymore "
    "忘掉 忘记 忘了 删掉 删除 清除 记忆 信息 记录 保存 关于 有关 所有 全部 一切 说过 这件 件事 这件事"
)
CONTACT_DETAILS = [
    (compile_cue("e-?mail(?: address)?", "邮箱|邮件地址"), EMAIL),
    (compile_cue("(?:phone|mobile|cell)(?: number)?|my number", "(?:电话|手机)(?:号码?)?"), PHONE),
    (compile_cue("(?:home |delivery )?address", "地址|住址"), ADDRESS),
]

_YES = r"""yes|yeah|yep|sure|ok(?:ay)?|please(?:\ do)?|do\ it|go\ ahead|i'?m\ sure|thanks
    |是的?|对的?|好的?|嗯+|可以|请|吧|了|谢谢"""
_ERASE = r"""(?:i\ )?confirm(?:ed)?|(?:delete|erase|remove|forget)\ (?:it|that|them|everything)(?:\ all)?
    (?:\ for\ good|\ permanently)?|确[认定]|(?:彻底|永久|全部|都)?(?:删除|删掉|删|忘掉)它?"""
YES = re.compile(rf"(?:(?:{_YES}|(?P<explicit>{_ERASE})){MARKS}){{1,5}}", FLAGS | re.VERBOSE)
SAYS_YES = compile_cue("yes|yeah|yep|sure|do it|go ahead|please do", "是|对|好|可以")
KEEP = re.compile(
    rf"(?:(?:no|nope|wait|actually|不|算了|还是){MARKS}){{0,2}}"
    r"(?:keep (?:it|that|them)|don'?t (?:delete|erase|forget) (?:it|that|them)"
    rf"|别删了?|不要删|保留|留着)吧?{MARKS}",
    FLAGS,
)
ASKS_TO_ERASE = re.compile(
    rf"(?:\b(?:erase|delete|forget|confirm)|删|清除|忘|确认)[^.。?？!！]*(?:[?？]|吗){MARKS}$"
    r"|\b(?:confirm|reply yes)\b|请确认",
    FLAGS,
)


def means_everything(what: str) -> bool:
    return bool(EVERYTHING.fullmatch(what.strip()))


def find_clear_matches(order: str, what: str, stored: Iterable[Text]) -> list[Text]:
    """The texts that have every word of `what`. Of several it is the closest, unless the order asks for them all."""
    if means_everything(what):
        return list(stored)
    if not ABOUT_MEMORY.search(order):
        return []
    wanted = extract_terms(what) - WORDS_OF_THE_ORDER
    for name, pattern in CONTACT_DETAILS:
        if name.search(what) and not extract_terms(name.sub(" ", what)) - WORDS_OF_THE_ORDER:
            return [
                each for each in stored if pattern.search(each.text) or (wanted and wanted <= extract_terms(each.text))
            ]
    extra = {
        each: len(extract_terms(each.text) - wanted) for each in stored if wanted and wanted <= extract_terms(each.text)
    }
    if ALL_ON_A_TOPIC.search(what):
        return list(extra)
    closest = [each for each, count in extra.items() if count == min(extra.values())]
    return closest if len({each.fingerprint for each in closest}) == 1 else []


def read_confirmation(message: str, question: str) -> RemovalRequest.Answer | None:
    """A message that is nothing but an answer. A bare "yes" counts only if the assistant has just asked."""
    message = message.strip().replace("’", "'")
    if len(message) > 80:
        return None
    if KEEP.fullmatch(message):
        return RemovalRequest.Answer.KEEP
    agreed = YES.fullmatch(message)
    is_yes = agreed and (agreed["explicit"] or (ASKS_TO_ERASE.search(question[-300:]) and SAYS_YES.match(message)))
    return RemovalRequest.Answer.REMOVE if is_yes else None
