"""What the gates run on: a cited candidate, its writer's rights, and the models' cached readings of its text."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.utils import timezone

from approvals.gates.evidence import CitedCandidate
from approvals.judge.interface import Generality, Judge, Passage
from approvals.judge.panel import get_judge
from approvals.models import Candidate, Exhibit
from memory.access import Access
from memory.accounts.delegation import act_for_if_delegate
from memory.models.search import Vector
from memory.search import index
from memory.wording.statements import split_statements


@dataclass
class Case(CitedCandidate):
    access: Access  # the writer's
    joined: Candidate | None = None  # a held candidate whose evidence this one takes over

    @classmethod
    def of(cls, candidate: Candidate) -> Self:
        candidate.writer = act_for_if_delegate(candidate.writer, candidate.requested_scope)
        return cls(candidate, list(candidate.exhibits.select_related("evidence")), Access(candidate.writer))

    @property
    def judge(self) -> Judge:
        return get_judge()

    @cached_property
    def vector(self) -> Vector:
        return index.embed_text(self.text)

    @cached_property
    def statements(self) -> dict[str, Vector]:
        """Each thing that the text says, with its vector."""
        parts = split_statements(self.text)
        return {self.text: self.vector} if len(parts) == 1 else dict(zip(parts, index.embed_texts(parts), strict=True))

    @cached_property
    def generality(self) -> Generality:
        return self.judge.generality(self.text)


def build_passages(exhibits: list[Exhibit]) -> list[Passage]:
    return [_make_passage(exhibit) for exhibit in exhibits]


def _make_passage(exhibit: Exhibit) -> Passage:
    evidence, candidate = exhibit.evidence, exhibit.candidate
    speaker = evidence.speaker
    # In their own scope a person is "the user", unless the text calls them by name.
    is_owner = candidate.scope.is_personal and candidate.scope.key.casefold().endswith(f"/{speaker.casefold()}")
    if is_owner and speaker.casefold() not in candidate.text.casefold():
        speaker = ""
    said_at = evidence.observed_at or evidence.created_at or timezone.now()
    return Passage(exhibit.quote, evidence.text, evidence.origin, speaker, said_at.date())
