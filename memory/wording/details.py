"""A number, date, version or name that a text states."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

Kind = Literal["number", "date", "version", "name"]
Reading = Mapping[str, Decimal | int | str]


@dataclass(frozen=True)
class Detail:
    kind: Kind
    written: str
    start: int = field(default=0, compare=False)
    # Each way to understand it: "3/4/2026" has two, each with a year, a month and a day.
    readings: tuple[Reading, ...] = field(default=(), compare=False)
    # What it gives a value to. Only details that share a slot can clash.
    slots: tuple[str, ...] = field(default=(), compare=False)
    # The numbers that it would be written with if its unit were left out.
    figures: tuple[Decimal | int, ...] = field(default=(), compare=False)
    # The product that a version is of, if it is named.
    subject: str = field(default="", compare=False)
    # "A week" or "one" may be no count at all: it can bear out a value, but is never missed.
    loose: bool = field(default=False, compare=False)

    @property
    def end(self) -> int:
        return self.start + len(self.written)

    @property
    def is_bare(self) -> bool:
        return any("count" in reading for reading in self.readings)


class Stated:
    """The values in a text, indexed to answer "is this one among them?"."""

    def __init__(self, details: Iterable[Detail]) -> None:
        self._readings: dict[frozenset[str], list[Reading]] = defaultdict(list)
        self._views: dict[tuple[frozenset[str], frozenset[str]], set[frozenset[object]]] = {}
        self._figures: set[Decimal | int] = set()
        self._bare_figures: set[Decimal | int] = set()
        for detail in details:
            for reading in detail.readings:
                self._readings[frozenset(reading)].append(reading)
            self._figures.update(detail.figures)
            if detail.is_bare:
                self._bare_figures.update(detail.figures)

    def __contains__(self, detail: Detail) -> bool:
        figures = self._figures if detail.is_bare else self._bare_figures
        return not figures.isdisjoint(detail.figures) or any(map(self._agrees_with, detail.readings))

    def _agrees_with(self, reading: Reading) -> bool:
        """Two readings agree if they are equal in all that both give: "March" agrees with "5 March"."""
        for parts, readings in self._readings.items():
            if shared := parts.intersection(reading):
                if (parts, shared) not in self._views:
                    self._views[parts, shared] = {_project_values(other, shared) for other in readings}
                if _project_values(reading, shared) in self._views[parts, shared]:
                    return True
        return False


def _project_values(reading: Reading, parts: frozenset[str]) -> frozenset[object]:
    return frozenset((part, reading[part]) for part in parts)


def blank_out(text: str, details: Iterable[Detail]) -> str:
    """The text with these details hidden from the next reader, and all else where it was."""
    characters = list(text)
    for detail in details:
        characters[detail.start : detail.end] = "\0" * len(detail.written)
    return "".join(characters)
