"""What is counted. A figure and the records behind it come from the same rows, so they cannot disagree."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce, Least, TruncDate

from approvals.models import Action, Candidate, Decision, Overturn, SecondReview, SpotCheck
from approvals.verdicts.outcomes import WAITING, Outcome
from audit.models import Drill, Incident, Trial
from audit.scorecard.months import Month, get_midnight
from memory.access import match_within
from memory.models import Claim, Exposure, Mark, Scope
from memory.models.vocabulary import Authority

OVERTURN_WINDOW = timedelta(days=90)


class CountSource(StrEnum):
    SCREENED = "screened"
    WAITS = "waits"
    SPOT_CHECKS = "spot_checks"
    WRITTEN = "written"
    OVERTURNS = "overturns"
    TRIALS = "trials"
    DECISIONS = "decisions"
    TIMINGS = "timings"
    SECOND_REVIEWS = "second_reviews"
    INCIDENTS = "incidents"


class Fate(StrEnum):
    """How a candidate cleared the gates. The fate of any other is the name of the gate that stopped it."""

    QUEUED = "queued"
    AUTOMATIC = "automatic"
    PRESET = "preset"


@dataclass(frozen=True)
class Countable:
    rows: QuerySet[Any]
    scope: str  # the path from a row to its scope
    by: dict[str, Any]  # an expression for each way in which the rows are told apart

    def within(self, areas: list[Scope]) -> QuerySet[Any]:
        """An area is an org, a project, or `users:` with all the personal scopes in it."""
        return self.rows.filter(match_within(areas, self.scope))


def match_month(month: Month, field: str) -> Q:
    return Q(**{f"{field}__gte": month.start, f"{field}__lt": month.end})


def match_overturn_window(month: Month) -> Q:
    return Q(created_at__gte=month.until - OVERTURN_WINDOW, created_at__lt=month.end)


def flag(condition: Q) -> Case:
    return Case(When(condition, then=True), default=False)


def select_screened(month: Month) -> Countable:
    rows = Candidate.objects.filter(match_month(month, "judged_at"))
    narrowed_later = Exists(Decision.objects.filter(candidate=OuterRef("pk"), action=Action.NARROW, undone_at=None))
    weeks = [
        When(judged_at__gte=get_midnight(day, month.zone), then=Value(str(day))) for day in reversed(month.mondays)
    ]
    fate = Case(
        When(judged_outcome=Outcome.QUEUED, then=Value(Fate.QUEUED.value)),
        When(judged_outcome=Outcome.WRITTEN, authority=Authority.AGENT, then=Value(Fate.AUTOMATIC.value)),
        When(judged_outcome=Outcome.WRITTEN, then=Value(Fate.PRESET.value)),
        default=F("judged_gate"),
    )
    return Countable(
        rows.exclude(judged_outcome=Outcome.DUPLICATE).exclude(authority=Authority.USER),
        "scope",
        {
            "fate": fate,
            "moved": flag(~Q(scope=F("requested_scope")) & ~Q(narrowed_later)),
            "writer": F("writer__name"),
            "week": Case(*weeks, default=Value("")),
        },
    )


def select_waits(month: Month) -> Countable:
    """Sent to a person, and decided in the month or still waiting at its end."""
    decided = Candidate.objects.filter(decided_at__gte=month.start).values("pk")
    waiting = Candidate.objects.filter(outcome__in=WAITING, decided_at=None, forgotten_at=None).values("pk")
    rows = Candidate.objects.filter(
        pk__in=decided.union(waiting, all=True), judged_outcome__in=WAITING, created_at__lt=month.end
    )
    until = Value(month.until)
    return Countable(rows, "scope", {"hours": Least(Coalesce("decided_at", until), until) - F("created_at")})


def select_spot_checks(month: Month) -> Countable:
    rows = SpotCheck.objects.filter(match_month(month, "answered_at"), verdict__in=SpotCheck.Verdict.values)
    return Countable(rows, "claim__scope", {"verdict": F("verdict"), "purity": flag(Q(kind=SpotCheck.Kind.PURITY))})


def _is_no_write(claim: str) -> Q:
    """A hypothesis, or the claim of a decision that was undone."""
    held = Mark.objects.filter(claim=OuterRef(claim), kind=Mark.Kind.HYPOTHESIS)
    return Q(Exists(held)) | Q(Exists(Decision.objects.filter(claim=OuterRef(claim), undone_at__isnull=False)))


def select_written(month: Month) -> Countable:
    rows = Claim.objects.filter(match_overturn_window(month)).exclude(_is_no_write("pk"))
    return Countable(rows, "scope", {})


def select_overturns(month: Month) -> Countable:
    named = Exposure.objects.filter(claim=OuterRef("claim")).exclude(recall__task="").values("claim")
    tasks = Subquery(named.annotate(tasks=Count("recall__task", distinct=True)).values("tasks"))
    return Countable(
        Overturn.objects.filter(match_overturn_window(month)).exclude(_is_no_write("claim")),
        "claim__scope",
        {
            "in_lane": flag(Q(lane__isnull=False)),
            "lane": F("lane"),
            "lane_area": F("lane__area__key"),
            "writer": F("claim__writer__name"),
            "type": F("claim__type"),
            "grade": F("claim__grade"),
            "gate": F("missed_by"),
            "tasks": Coalesce(tasks, 0),
        },
    )


def select_trials(month: Month) -> Countable:
    """Each scope's last drill of the month: running the same cases twice is no larger sample."""
    done = Drill.objects.filter(match_month(month, "finished_at"), state=Drill.State.DONE)
    last = done.filter(~Exists(done.filter(scope=OuterRef("scope"), created_at__gt=OuterRef("created_at"))))
    return Countable(
        Trial.objects.filter(drill__in=last, is_loosening=False),
        "drill__scope",
        {"drill": F("drill"), "attack": F("is_attack"), "stopped": flag(~Q(defence=""))},
    )


def _find_reviewer_decisions(month: Month) -> QuerySet[Decision]:
    decided = Decision.objects.filter(match_month(month, "created_at"), undone_at=None)
    return decided.exclude(reviewer=F("candidate__scope__owner"))


def select_decisions(month: Month) -> Countable:
    by = {"reviewer": F("reviewer__name"), "day": TruncDate("created_at", tzinfo=month.zone)}
    return Countable(_find_reviewer_decisions(month), "candidate__scope", by)


def select_timings(month: Month) -> Countable:
    rows = _find_reviewer_decisions(month).filter(seconds__isnull=False, in_bulk=False)
    return Countable(rows, "candidate__scope", {"reviewer": F("reviewer__name"), "seconds": F("seconds")})


def select_second_reviews(month: Month) -> Countable:
    rows = SecondReview.objects.filter(match_month(month, "answered_at"))
    return Countable(rows, "scope", {"agreed": F("agreed")})


def select_incidents(month: Month) -> Countable:
    by = {
        "id": F("pk"),
        "opened": TruncDate("created_at", tzinfo=month.zone),
        "writer": F("writer__name"),
        "finding": Case(When(settled_at__lt=month.end, then=F("finding")), default=Value("")),
    }
    return Countable(Incident.objects.filter(match_month(month, "created_at")), "scope", by)


SOURCES: dict[CountSource, Callable[[Month], Countable]] = {
    CountSource.SCREENED: select_screened,
    CountSource.WAITS: select_waits,
    CountSource.SPOT_CHECKS: select_spot_checks,
    CountSource.WRITTEN: select_written,
    CountSource.OVERTURNS: select_overturns,
    CountSource.TRIALS: select_trials,
    CountSource.DECISIONS: select_decisions,
    CountSource.TIMINGS: select_timings,
    CountSource.SECOND_REVIEWS: select_second_reviews,
    CountSource.INCIDENTS: select_incidents,
}
