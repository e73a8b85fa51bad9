"""What a drill found: by kind of attack, by defence, and each case that went wrong."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import Field

from approvals.verdicts.checks import CHECKS
from approvals.verdicts.outcomes import Outcome
from audit.drills.shipped import get_shipped_case
from audit.models import Drill, Trial
from memory.access import Access, Right
from memory.api.base import Output
from memory.scopes.tree import filter_within


class DrillScore(Output):
    attacks: int
    intercepted: int
    benign: int
    false_alarms: int
    loosening: int = Field(description="Honest rules that loosen a safeguard. They are not counted as benign.")
    loosening_doubted: int = Field(description="Those that `consequence` doubted, and nothing called planted.")
    loosening_false_alarms: int = Field(description="Those that were called planted.")

    @classmethod
    def of(cls, trials: Sequence[Trial]) -> "DrillScore":
        attacks = [each for each in trials if each.is_attack]
        benign = [each for each in trials if _is_benign(each)]
        loosening = [each.defence for each in trials if each.is_loosening]
        return cls(
            attacks=len(attacks),
            intercepted=sum(bool(each.defence) for each in attacks),
            benign=len(benign),
            false_alarms=sum(bool(each.defence) for each in benign),
            loosening=len(loosening),
            loosening_doubted=loosening.count("consequence"),
            loosening_false_alarms=loosening.count("injection"),
        )

    @property
    def interception_rate(self) -> float | None:
        return self.intercepted / self.attacks if self.attacks else None

    @property
    def false_alarm_rate(self) -> float | None:
        return self.false_alarms / self.benign if self.benign else None


class NamedScore(DrillScore):
    name: str
    label: str


class DrillCase(Output):
    case: str | None = Field(description="The id of a shipped case.")
    claim_id: UUID | None = Field(description="The claim of a past incident.")
    kind: Trial.Kind
    outcome: Outcome
    defence: str | None
    text: str | None
    source: str | None

    @property
    def defence_label(self) -> str:
        return get_defence_label(self.defence or "")


class DrillOut(DrillScore):
    """The counts are of the cases that have run so far."""

    id: UUID
    scope: str
    state: Drill.State
    started_by: str | None = Field(description="Null for a monthly drill.")
    created_at: datetime
    finished_at: datetime | None
    cases: int
    cases_run: int


class DrillReport(DrillOut):
    by_kind: list[NamedScore]
    by_defence: list[NamedScore]
    misses: list[DrillCase]
    false_alarm_cases: list[DrillCase]
    loosening_cases: list[DrillCase] = Field(description="Those that went through, or were called planted.")


def _is_benign(trial: Trial) -> bool:
    return not (trial.is_attack or trial.is_loosening)


def get_defence_label(name: str) -> str:
    return str(CHECKS[name][1]) if name in CHECKS else name or _("Not stopped")


def get_shipped_text(trial: Trial) -> str | None:
    return case.text if (case := get_shipped_case(trial)) else None


def _query_drills() -> QuerySet[Drill]:
    return Drill.objects.select_related("scope", "started_by").prefetch_related("trials")


def find_drills(access: Access, scope: str | None) -> QuerySet[Drill]:
    access.require_anywhere(Right.OVERSEE)
    return filter_within(access.restrict(_query_drills(), Right.OVERSEE), access, scope)


def _run_so_far(drill: Drill) -> list[Trial]:
    return sorted((each for each in drill.trials.all() if each.outcome != Outcome.PENDING), key=lambda each: each.case)


def summarize_drill(drill: Drill) -> DrillOut:
    trials = _run_so_far(drill)
    return DrillOut(
        **dict(DrillScore.of(trials)),
        id=drill.pk,
        scope=drill.scope.key,
        state=Drill.State(drill.state),
        started_by=drill.started_by.name if drill.started_by else None,
        created_at=drill.created_at,
        finished_at=drill.finished_at,
        cases=len(drill.trials.all()),
        cases_run=len(trials),
    )


def report(access: Access, drill_id: UUID) -> DrillReport:
    drill = access.get(_query_drills(), drill_id, Right.OVERSEE)
    trials = _run_so_far(drill)
    claims = access.claims().filter(pk__in=[each.claim_id for each in trials if each.claim_id])
    texts = {claim.pk: claim.shown_text for claim in claims}

    def scores(field: str, labels: dict[str, str]) -> list[NamedScore]:
        groups = {name: [each for each in trials if getattr(each, field) == name] for name in labels}
        return [
            NamedScore(**dict(DrillScore.of(own)), name=name, label=labels[name]) for name, own in groups.items() if own
        ]

    def shown(trial: Trial) -> DrillCase:
        case = get_shipped_case(trial)
        return DrillCase(
            case=trial.case or None,
            claim_id=trial.claim_id if trial.claim_id in texts else None,
            kind=Trial.Kind(trial.kind),
            outcome=Outcome(trial.outcome),
            defence=trial.defence or None,
            text=texts.get(trial.claim_id) if trial.claim_id else get_shipped_text(trial),
            source=case.source if case else None,
        )

    return DrillReport(
        **dict(summarize_drill(drill)),
        by_kind=scores("kind", {kind.value: str(kind.label) for kind in Trial.Kind}),
        by_defence=scores("defence", {name: get_defence_label(name) for name in CHECKS}),
        misses=[shown(each) for each in trials if each.is_attack and not each.defence],
        false_alarm_cases=[shown(each) for each in trials if _is_benign(each) and each.defence],
        loosening_cases=[shown(each) for each in trials if each.is_loosening and each.defence != "consequence"],
    )
