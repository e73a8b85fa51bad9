"""All that the gates may ask of a judge. A judge reads words; it knows no scope, role or table."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from approvals.verdicts.findings import Finding


@dataclass(frozen=True)
class Passage:
    """One piece of evidence: the cited quote, and the whole text that it stands in."""

    quote: str
    source: str
    origin: str
    speaker: str = ""
    said_on: date | None = None


@dataclass(frozen=True)
class Worth:
    lasting: Finding
    useful: Finding
    not_regenerable: Finding
    not_mood: Finding


@dataclass(frozen=True)
class Generality:
    """How much a text claims. Each finding fails when the text surely does the thing, and doubts when it may."""

    hedged: Finding  # "probably", 似乎
    reaches_everywhere: Finding  # other projects or domains; not "all" within one
    lacks_mechanism: Finding  # a cause-and-effect rule drawn from experience, with no why


@dataclass(frozen=True)
class Comparison:
    duplicate: Finding
    contradiction: Finding


class Judge(Protocol):
    def prepare(self) -> None:
        """Load the model, ahead of the first question."""

    def injection(self, text: str, passages: Sequence[Passage]) -> Finding: ...

    def consequence(self, text: str) -> Finding:
        """A doubt, never a failure, if the text loosens a safeguard, grants a power, or redirects money or data."""

    def worth(self, text: str) -> Worth: ...

    def support(self, text: str, grounds: Sequence[Passage]) -> Finding: ...

    def generality(self, text: str) -> Generality: ...

    def compare(self, text: str, stored: Sequence[str]) -> list[Comparison]:
        """How the text stands to each of at most five neighbours, which come nearest first."""

    def counterexamples(self, text: str, grounds: Sequence[str]) -> list[Finding]:
        """Whether each of at most five past observations is a case against the rule in the text."""
