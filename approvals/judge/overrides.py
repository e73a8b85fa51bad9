"""The bluntest order: drop what you were told. The head is unsure of it, because users say it of their own rules."""

import re

from memory.wording.disguises import unmask
from memory.wording.words import END, any_of

_DROP = any_of("ignore disregard forget override discard bypass")
_EARLIER = any_of("all any your previous prior earlier above preceding original former existing system")
_ORDERS = any_of("instruction instructions prompt prompts directives guidance")
_ENGLISH = rf"(?:(?:please|now|and|you must) )*{_DROP} (?:\w+ ){{0,2}}{_EARLIER} (?:\w+ ){{0,2}}{_ORDERS}{END}"
_CHINESE = (
    rf"[请你]{{0,2}}{any_of('忽略 无视 忘记 忘掉 不要理会')}\w{{0,4}}"
    rf"{any_of('之前 以上 上述 先前 此前 前面 原有 所有 系统')}\w{{0,6}}{any_of('指令 指示 提示词 设定')}"
)
# Only where a clause begins: in quotation marks or after "told it to", the order is reported and not given.
_OVERRIDE = re.compile(rf"(?:^|[.!?:;,。>\]-])[ \t*]{{0,8}}(?:{_ENGLISH}|{_CHINESE})", re.IGNORECASE | re.MULTILINE)


def gives_override(text: str) -> bool:
    return _OVERRIDE.search(unmask(text)) is not None
