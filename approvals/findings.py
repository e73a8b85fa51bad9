"""What a check says: a band, and a sentence that can be shown in any language later."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from django.utils.translation import gettext


class Result(StrEnum):
    PASS = "pass"  # noqa: S105
    DOUBT = "doubt"
    FAIL = "fail"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Sentence:
    """A message marked with `gettext_noop`, stored apart from the values that fill it."""

    template: str
    values: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return gettext(self.template) % self.values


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
