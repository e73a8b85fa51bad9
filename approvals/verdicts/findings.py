"""What a check says: a band, and a sentence that can be shown in any language later."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from memory.core.messages import Sentence


class Result(StrEnum):
    PASS = "pass"  # noqa: S105
    DOUBT = "doubt"
    FAIL = "fail"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Finding:
    result: Result
    sentence: Sentence

    @classmethod
    def passed(cls, template: str, **values: str) -> Self:
        return cls(Result.PASS, Sentence(template, values))

    @classmethod
    def doubted(cls, template: str, **values: str) -> Self:
        return cls(Result.DOUBT, Sentence(template, values))

    @classmethod
    def failed(cls, template: str, **values: str) -> Self:
        return cls(Result.FAIL, Sentence(template, values))

    @classmethod
    def skipped(cls, template: str, **values: str) -> Self:
        return cls(Result.SKIPPED, Sentence(template, values))

    @property
    def raised(self) -> bool:
        return self.result in (Result.DOUBT, Result.FAIL)
