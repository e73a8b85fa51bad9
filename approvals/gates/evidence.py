"""Which of a candidate's evidence can be read, and which counts as a ground. No model runs here."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from approvals.models import Candidate, Exhibit, Rule
from memory.models import Evidence, Scope
from memory.models.vocabulary import Authority, ClaimType
from memory.scopes.policy import Policy, get_policy


@dataclass
class CitedCandidate:
    """A candidate with its exhibits, under the policy and the learned rules of its scope."""

    candidate: Candidate
    exhibits: list[Exhibit]

    def __post_init__(self) -> None:
        for exhibit in self.exhibits:
            exhibit.candidate = self.candidate

    @classmethod
    def of(cls, candidate: Candidate) -> Self:
        return cls(candidate, list(candidate.exhibits.select_related("evidence")))

    @property
    def text(self) -> str:
        return self.candidate.text

    @property
    def scope(self) -> Scope:
        return self.candidate.scope

    @property
    def is_owners(self) -> bool:
        return self.candidate.authority == Authority.USER

    @cached_property
    def policy(self) -> Policy:
        return get_policy(self.scope)

    @cached_property
    def readable(self) -> list[Exhibit]:
        return [exhibit for exhibit in self.exhibits if exhibit.evidence.is_readable]

    @cached_property
    def rules(self) -> list[Rule]:
        """What incidents taught, where it was sent and where it would lie. None applies to an owner's own words."""
        return [] if self.is_owners else list(Rule.objects.live_in(self.scope, self.candidate.requested_scope))

    def distrusts(self, evidence: Evidence) -> bool:
        return any(rule.distrusts(evidence) for rule in self.rules)

    @cached_property
    def grounds(self) -> list[Exhibit]:
        """What the user said or the agent saw. Where policy lets a person review external facts, those stand in."""
        heeded = [exhibit for exhibit in self.readable if not self.distrusts(exhibit.evidence)]
        grounds = [exhibit for exhibit in heeded if exhibit.evidence.is_ground]
        if not grounds and self.candidate.type == ClaimType.FACT and self.policy.external_facts == "review":
            return [exhibit for exhibit in heeded if exhibit.evidence.origin == Evidence.Origin.EXTERNAL]
        return grounds

    @property
    def sources(self) -> set[str]:
        return {exhibit.evidence.source_id for exhibit in self.grounds}
