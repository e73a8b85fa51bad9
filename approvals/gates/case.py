"""A candidate with all that the gates need to know about it. Each part is worked out once, when first asked for."""

from dataclasses import dataclass
from functools import cache, cached_property

from celery import current_task
from django.conf import settings
from django.utils.module_loading import import_string

from approvals.judge.interface import Generality, Judge, Passage
from approvals.judge.on_workers import WorkersJudge
from approvals.models import Candidate, Exhibit, Rule
from memory.access import Access
from memory.models import Evidence, Scope
from memory.models.search import Vector
from memory.models.vocabulary import Authority, ClaimType
from memory.scopes.policy import Policy, policy_for
from memory.search import index


@cache
def _judge_at(path: str) -> Judge:
    judge: Judge = import_string(path)()
    return judge


def current_judge() -> Judge:
    """Beside Celery workers, only they load the model."""
    if settings.CELERY_BROKER_URL and not current_task:
        return WorkersJudge()
    return _judge_at(settings.HAROCUE_JUDGE)


@dataclass
class Case:
    candidate: Candidate
    exhibits: list[Exhibit]
    access: Access  # the writer's
    joined: Candidate | None = None  # a held candidate whose evidence this one takes over

    def __post_init__(self) -> None:
        for exhibit in self.exhibits:
            exhibit.candidate = self.candidate

    @classmethod
    def of(cls, candidate: Candidate) -> "Case":
        return cls(candidate, list(candidate.exhibits.select_related("evidence")), Access(candidate.writer))

    @property
    def judge(self) -> Judge:
        return current_judge()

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
        return policy_for(self.scope)

    @cached_property
    def vector(self) -> Vector:
        return index.vector_of(self.text)

    @cached_property
    def generality(self) -> Generality:
        return self.judge.generality(self.text)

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


def passages(exhibits: list[Exhibit]) -> list[Passage]:
    return [Passage(each.quote, each.evidence.text, each.evidence.origin, each.evidence.speaker) for each in exhibits]
