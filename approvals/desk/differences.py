"""A word-level diff of two texts."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from memory.wording.words import HAN

# A number with its separators, a word, or any other single character. Chinese goes character by character.
TOKEN = re.compile(rf"\d+(?:[.,:]\d+)+|[^\W{HAN}]+(?:['’][^\W{HAN}]+)?|\s+|.", re.DOTALL)


@dataclass(frozen=True)
class Run:
    text: str
    differs: bool


@dataclass(frozen=True)
class Difference:
    """The runs of each side add up to its exact text."""

    old: list[Run]
    new: list[Run]

    @classmethod
    def between(cls, old: str, new: str) -> "Difference":
        before, after = TOKEN.findall(old), TOKEN.findall(new)
        # Spaces are junk, or they alone would match and cut a changed phrase into pieces.
        steps = SequenceMatcher(str.isspace, before, after, autojunk=False).get_opcodes()
        return cls(
            [Run("".join(before[start:end]), tag != "equal") for tag, start, end, _, _ in steps if start < end],
            [Run("".join(after[start:end]), tag != "equal") for tag, _, _, start, end in steps if start < end],
        )
