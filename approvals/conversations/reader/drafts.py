"""A memory while it is being put together, and the few fixed words that frame its quotes."""

import re
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from itertools import groupby, pairwise

from django.utils.dates import MONTHS
from django.utils.translation import override

from approvals.conversations.notes import Chat, Extraction, Request, TurnSpan
from approvals.conversations.reader import cues
from approvals.conversations.reader.answers import ASKS_TO_BE_TOLD
from approvals.conversations.reader.patterns import compile_cue
from approvals.conversations.reader.statements import choose_type
from memory.wording.words import has_han

RELATIVE_DATE = compile_cue(
    """
    yesterday|today|tonight|tomorrow|ago
    (?:last|next|this|coming) (?:week(?:end)?|month|year|night|\\w+day|spring|summer|autumn|fall|winter|term|semester|
        quarter)
    (?:last|next|this) (?:january|february|march|april|may|june|july|august|september|october|november|december|mon|
        tues?|wed|thu|fri|sat|sun)
    in (?:\\d+|an?|two|three|four|five|six|ten|a few|a couple of) (?:day|week|month|year)s?
    (?:\\d+|\\w+) (?:weeks|months) pregnant|(?:until|till|by|starting) (?:mon|tues|wednes|thurs|fri|satur|sun)day
    the other day|(?:until|till|by|on) the \\d+(?:st|nd|rd|th)(?! of)
    """,
    """
    [昨今明前后][天晚年]|去年|(?<![早晚线一以])[上下本这]个?(?:周|月|星期|礼拜|学期|季度)
    [\\d一两三四五六几半]个?[天周月年]之?[前后]|[月年]底
    """,
)


class Part(Enum):
    SAID = auto()
    ITEM = auto()
    PROMPT = auto()  # the assistant's words
    CORRECTION = auto()
    ORDER = auto()  # "Remember that.", which is cited but is no part of the text


@dataclass(frozen=True)
class Frames:
    """These are part of a memory's text, so they follow the language of the chat and not of whoever reads it."""

    user: str
    said: str
    asked: str
    told: str
    corrected: str
    dated: str
    between: str
    between_items: str


ENGLISH = Frames(
    user="the user",
    said='{who} said "{words}"',
    asked='Asked "{words}", ',
    told='Told "{words}", ',
    corrected=', then corrected it: "{words}"',
    dated=" (said on {day.day} {month} {day.year})",
    between=". ",
    between_items="; ",
)
CHINESE = Frames(
    user="用户",
    said="{who}说“{words}”",
    asked="被问到“{words}”，",
    told="听到“{words}”，",
    corrected="，后更正为“{words}”",
    dated="（说于{day.year}年{day.month}月{day.day}日）",
    between="。",
    between_items="；",
)


@dataclass(eq=False)
class Draft:
    parts: list[tuple[Part, TurnSpan]]
    speaker: str = ""
    request: Request = Request.NONE
    takes_back: list[TurnSpan] = field(default_factory=list)
    extends: list[TurnSpan] = field(default_factory=list)

    @property
    def spans(self) -> list[TurnSpan]:
        return [span for _part, span in self.parts]

    @property
    def own_spans(self) -> list[TurnSpan]:
        return [span for part, span in self.parts if part not in (Part.PROMPT, Part.ORDER)]

    @property
    def quotes_assistant(self) -> bool:
        return any(part is Part.PROMPT for part, _span in self.parts)

    @property
    def words(self) -> str:
        return " ".join(span.plain for span in self.spans)

    @property
    def turn(self) -> int:
        return self.parts[-1][1].turn

    def to_note(self, chat: Chat) -> Extraction:
        parts = _merge_parts(self.parts, chat)
        own = " ".join(span.plain for span in self.own_spans)
        frames = CHINESE if has_han(own) or (has_han(self.words) and len(own) < 20) else ENGLISH
        text = _frame_as_speech([each for each in parts if each[0] is not Part.ORDER], self.speaker, frames)
        if dated := [span for span in self.own_spans if RELATIVE_DATE.search(span.plain)]:
            text += format_date_said(chat.utterances[dated[-1].turn].said_on, frames)
        return Extraction(
            text=text,
            quotes=tuple(span for _part, span in parts),
            type=choose_type(self.words),
            request=Request.NONE if self.speaker or self.quotes_assistant else self.request,
            is_own=not self.speaker,
            takes_back=tuple(self.takes_back),
            extends=tuple(self.extends),
        )


def format_date_said(day: date, frames: Frames) -> str:
    with override("en"):
        return frames.dated.format(day=day, month=MONTHS[day.month])


def _merge_parts(parts: list[tuple[Part, TurnSpan]], chat: Chat) -> list[tuple[Part, TurnSpan]]:
    """Sentences that stand next to each other in a message make one quote."""
    merged = parts[:1]
    for part, span in parts[1:]:
        last_part, last = merged[-1]
        message = chat.span_of(span.turn)
        is_next = last.turn == span.turn and last.end <= span.start
        gap = message.text[last.end : span.start] if is_next else ""
        if is_next and part is last_part and (part is Part.ITEM or cues.OPENING.fullmatch(gap)) and "\n" not in gap:
            merged[-1] = (part, message.cut(last.start, span.end))
        else:
            merged.append((part, span))
    return merged


def _frame_as_speech(parts: list[tuple[Part, TurnSpan]], speaker: str, frames: Frames) -> str:
    groups = [
        (kind, _join_parts(list(group), frames))
        for kind, group in groupby(parts, key=lambda pair: Part.SAID if pair[0] is Part.ITEM else pair[0])
    ]
    if len(groups) == 1 and not speaker:
        return groups[0][1]
    text, who = "", speaker or frames.user
    for kind, words in groups:
        if kind is Part.PROMPT:
            frame = frames.asked if re.search("[?？]", words) or ASKS_TO_BE_TOLD.search(words) else frames.told
            text += _choose_gap(text, frames) + frame.format(words=words)
        elif kind is Part.CORRECTION:
            text += frames.corrected.format(words=words)
        else:
            text += _choose_gap(text, frames) + frames.said.format(who=who, words=words)
    return re.sub(r'(^|"\.? )the user said', r"\1The user said", text)


def _choose_gap(text: str, frames: Frames) -> str:
    """What stands between a closed quotation and the next sentence."""
    if not text.endswith(('"', "”")):
        return ""
    return frames.between.lstrip(".。") if text[-2] in ".!?。！？" else frames.between


def _join_parts(parts: list[tuple[Part, TurnSpan]], frames: Frames) -> str:
    text = parts[0][1].text
    for (earlier, before), (part, span) in pairwise(parts):
        if part is not Part.ITEM:
            text += " " if before.turn == span.turn and text[-1] in ".!?。！？" else " … "
        elif earlier is Part.ITEM or re.search("(?:: |：).", before.text):
            text = text.rstrip(".,;。，；") + frames.between_items
        else:
            text += {"：": "", "。": ""}.get(text[-1], " " if text.rstrip("*")[-1:] in ":.!?" else ": ")
        text += span.text
    return re.sub(r"\s*\n\s*", " ", text)
