"""What a reader is given, and what it gives back. Readers use no database."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cached_property

from approvals.models import Omission, Turn
from memory.models.vocabulary import ClaimType

# Each character maps to one character, so that offsets hold.
# The traditional characters are those that the reader's Chinese phrases use.
PLAIN_MARKS = str.maketrans(
    "’‘\xa0\u3000謝請問嗎麼們這個對過後來說話記幫給寫訂錯為會還沒愛歡厭習慣經從遠總認開現週時間別點誰裡兒媽爺貓雖幾歲氣"
    "聽覺譯潤結概設關於決須應該規長試資訊髮發轉貼郵報種樣邊臨暫僅戲場擬虛萬騙當錄刪憶決實剛換號機電稱準簡詳無與著啟",
    "''  谢请问吗么们这个对过后来说话记帮给写订错为会还没爱欢厌习惯经从远总认开现周时间别点谁里儿妈爷猫虽几岁气"
    "听觉译润结概设关于决须应该规长试资讯发发转贴邮报种样边临暂仅戏场拟虚万骗当录删忆决实刚换号机电称准简详无与着启",
)


@dataclass(frozen=True)
class TurnSpan:
    """Characters `start` to `end` of the message at index `turn`."""

    turn: int
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @cached_property
    def plain(self) -> str:
        """The text with plain apostrophes and spaces and simplified characters, for patterns to match."""
        return self.text.translate(PLAIN_MARKS)

    def cut(self, start: int = 0, end: int | None = None) -> "TurnSpan":
        """A part, by offsets within this span, without the white space at its ends."""
        text = self.text[start:end]
        return TurnSpan(self.turn, self.start + start + len(text) - len(text.lstrip()), text.strip())

    def overlaps(self, other: "TurnSpan") -> bool:
        return self.turn == other.turn and self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Utterance:
    role: Turn.Role
    text: str  # empty if it was erased or never stored
    said_on: date
    speaker: str = ""  # empty for the person whose scope it is, and where no name was sent


@dataclass(frozen=True)
class Chat:
    """The messages from `first_new` on are to be read. Those before it are context."""

    utterances: list[Utterance]
    first_new: int = 0
    owner: str = ""  # the name of the person whose scope it is

    def is_owner(self, name: str) -> bool:
        return names_owner(name, self.owner)

    def span_of(self, turn: int) -> TurnSpan:
        return TurnSpan(turn, 0, self.utterances[turn].text)


def names_owner(name: str, owner: str) -> bool:
    """`Noor` names the person whose id is `noor` or `noor@example.com`."""
    return name.casefold() in ("user", owner.casefold(), owner.casefold().partition("@")[0])


class Request(StrEnum):
    NONE = ""
    REMEMBER = "remember"
    FORGET = "forget"


@dataclass(frozen=True)
class Extraction:
    """Something to propose. With `Request.FORGET` it is not proposed, and its text says what to forget."""

    text: str
    quotes: tuple[TurnSpan, ...]
    type: ClaimType = ClaimType.FACT
    request: Request = Request.NONE
    is_own: bool = False  # what it says was typed by the person whose scope it is
    takes_back: tuple[TurnSpan, ...] = ()  # earlier words that it corrects
    extends: tuple[TurnSpan, ...] = ()  # earlier words that it repeats and adds to
    ends_on: date | None = None

    @property
    def turn(self) -> int:
        return max(quote.turn for quote in self.quotes)


@dataclass
class Harvest:
    notes: list[Extraction] = field(default_factory=list)
    omitted: list[tuple[TurnSpan, Omission]] = field(default_factory=list)
