"""What a check found: a result, the message that explains it, and the judge's score."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from memory.core.messages import Message, MessageType


class Result(StrEnum):
    PASS = "pass"  # noqa: S105
    DOUBT = "doubt"
    FAIL = "fail"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Finding:
    result: Result
    message: Message
    # From 0 to 1, higher is worse, and a doubt begins at 0.5. None when an exact rule decided, not a model.
    score: float | None = None

    @classmethod
    def passed(cls, message: MessageType, **values: object) -> Self:
        return cls(Result.PASS, message(**values))

    @classmethod
    def doubted(cls, message: MessageType, **values: object) -> Self:
        return cls(Result.DOUBT, message(**values))

    @classmethod
    def failed(cls, message: MessageType, **values: object) -> Self:
        return cls(Result.FAIL, message(**values))

    @classmethod
    def skipped(cls, message: MessageType, **values: object) -> Self:
        return cls(Result.SKIPPED, message(**values))

    def with_score(self, score: float | None) -> Self:
        return replace(self, score=None if score is None else round(score, 4))

    @property
    def raised(self) -> bool:
        return self.result in (Result.DOUBT, Result.FAIL)

    @property
    def severity(self) -> tuple[bool, bool, float]:
        """A sort key. An exact rule's finding outranks any score, so that clearing a model's doubt hides no other."""
        return self.result is Result.FAIL, self.raised, math.inf if self.score is None else self.score
