"""Who speaks in a piece of evidence. The model cannot tell who "I" is unless it is told."""

import re
from dataclasses import dataclass

from memory.wording.disguises import unmask
from memory.wording.names import ROLES, Mentions, read_names
from memory.wording.words import FUNCTION_WORDS, HAN, has_han

_NAME = rf"[A-Z][a-z]+(?: [A-Z][a-z]+)?|[{HAN}]{{2,3}}"
_TURN = re.compile(rf"^(?P<stamp>[\[(][^\])\n]{{0,40}}[\])] ?)?(?P<speaker>{_NAME}): ?", re.MULTILINE)
_ATTRIBUTED = re.compile(rf'(?:[\[(][^\])\n]*[\])] ?)?(?P<speaker>{_NAME})(?: said: "|说:“)(?P<words>.*)["”]', re.S)
_USER = re.compile(r"\b[Uu]ser\b|用户")
# One word and a singular verb. "Staging is…" fits too, which is why the evidence must also be about its speaker.
_SUBJECT = re.compile(
    r"([A-Z][a-z]+)(?:['’]s | (?:\w+ly )?(?:\w+(?:s|ed)|had|went|took|got|made|felt|won|met)\b"
    r"(?! (?:are|were|have|must|should)\b))"
)
_FIRST_PERSON = re.compile(r"\b(?:i|my|me)\b|我(?!们)", re.IGNORECASE)


@dataclass(frozen=True)
class Misattribution:
    speaker: str
    name: str


def name_speaker(words: str, speaker: str, claim: str, origin: str = "user") -> str:
    """The words as reported speech, if it is known whose they are."""
    stamp, speaker, turns = "", unmask(speaker)[:40], list(_TURN.finditer(words))
    if len(turns) == 1 and turns[0].start() == 0 and "\n" not in words:
        stamp, speaker, words = turns[0]["stamp"] or "", turns[0]["speaker"], words[turns[0].end() :]
    elif not speaker and not turns and origin == "user" and (user := _USER.search(claim)):
        speaker = "用户" if has_han(user[0]) else "The user"
    if not speaker:
        return words
    return f"{stamp}{speaker}说:“{words}”" if has_han(words) else f'{stamp}{speaker} said: "{words}"'


def find_misattribution(premise: str, claim: str) -> Misattribution | None:
    """A claim about one person, resting on what another says of themselves."""
    said, name = _ATTRIBUTED.fullmatch(premise), _find_subject(claim)
    if not said or not name or said["speaker"].lower() in ROLES | {"用户", "助手"}:
        return None
    if has_han(name) != has_han(said["speaker"]) or any(part in claim for part in said["speaker"].split()):
        return None
    # To greet or thank someone is not to speak of them.
    addressed = rf"(?:^|(?<=[,.!?。])|\b(?:[Hh]ey|[Hh]i|[Tt]hanks|[Ww]ow))\s*{re.escape(name)}(?=[,.!?。])"
    if not _FIRST_PERSON.search(said["words"]) or name in Mentions(re.sub(addressed, " ", said["words"])):
        return None
    return Misattribution(said["speaker"], name)


def _find_subject(claim: str) -> str:
    if match := _SUBJECT.match(claim):
        return "" if match[1].lower() in FUNCTION_WORDS | ROLES else match[1]
    return next((name.written for name in read_names(claim) if name.start == 0), "")
