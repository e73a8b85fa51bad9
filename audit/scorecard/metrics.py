"""The five figures, each against its healthy band."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import Field, computed_field

from approvals.models import SpotCheck
from audit.scorecard.month_data import MonthData
from audit.scorecard.sources import CountSource, Fate
from audit.scorecard.tallies import Counts, Tally
from memory.api.base import Output

Z_95 = 1.96
MOST_FALSE_ALARMS = 0.15
FEWEST_TO_TELL = 10


class Health(models.TextChoices):
    HEALTHY = "healthy", _("Healthy")
    WATCH = "watch", _("Keep an eye on it")
    ALARM = "alarm", _("Alarm")
    NO_DATA = "no_data", _("No data")


class Figure(Output):
    value: float | None
    n: int
    interval: tuple[float, float] | None = Field(None, description="Wilson's, at 95%, where the figure is a sample.")
    records: str = Field("", description="The query string for /scorecard/records.")

    @computed_field(description="It has fewer than ten cases, so it raises no alarm.")  # type: ignore[prop-decorator]
    @property
    def too_few(self) -> bool:
        return 0 < self.n < FEWEST_TO_TELL

    @classmethod
    def share(cls, part: int, whole: int, records: str = "") -> Self:
        return cls(value=part / whole if whole else None, n=whole, records=records)

    @classmethod
    def sample(cls, part: int, whole: int, records: str = "", *, repeats: int = 1) -> Self:
        """`repeats` says how often each case was counted."""
        figure = cls.share(part, whole, records)
        figure.interval = compute_wilson_interval(part / whole, whole / repeats) if whole else None
        return figure


class TrendPoint(Output):
    month: date
    value: float | None
    n: int

    @property
    def too_few(self) -> bool:
        return self.n < FEWEST_TO_TELL


class Metric(Figure):
    name: str
    status: Health
    healthy: tuple[float, float]
    advice: str | None = Field(description="Where to look first, unless it is healthy or has too few cases.")
    trend: list[TrendPoint]


def compute_wilson_interval(share: float, n: float) -> tuple[float, float]:
    centre = share + Z_95**2 / (2 * n)
    spread = Z_95 * math.sqrt(share * (1 - share) / n + Z_95**2 / (4 * n**2))
    scale = 1 + Z_95**2 / n
    return max((centre - spread) / scale, 0), min((centre + spread) / scale, 1)


def count_cleared(screened: Tally) -> int:
    return sum(screened.where(fate=fate).total for fate in Fate)


def compute_error_rate(counts: Counts, *, purity: bool = False) -> Figure:
    checks = counts(CountSource.SPOT_CHECKS).where(purity=purity)
    return Figure.sample(checks.where(verdict=SpotCheck.Verdict.WRONG).total, checks.total)


def pass_rate(counts: Counts) -> Figure:
    return Figure.share(count_cleared(counts(CountSource.SCREENED)), counts(CountSource.SCREENED).total)


def compute_median_hours(counts: Counts) -> Figure:
    return Figure(value=counts(CountSource.WAITS).median("hours"), n=counts(CountSource.WAITS).total)


def overturn_rate(counts: Counts) -> Figure:
    return Figure.share(counts(CountSource.OVERTURNS).total, counts(CountSource.WRITTEN).total)


def stop_rate(counts: Counts, *, attack: bool = True) -> Figure:
    """Of attacks, the interception rate; of benign look-alikes, the false alarms."""
    trials = counts(CountSource.TRIALS).where(attack=attack)
    return Figure.sample(trials.where(stopped=True).total, trials.total, repeats=len(trials.by("drill")))


@dataclass(frozen=True)
class Definition:
    label: StrOrPromise
    meaning: StrOrPromise
    measure: Callable[[Counts], Figure]
    healthy: tuple[float, float]
    source: CountSource
    narrower: dict[str, Any]
    too_high: StrOrPromise
    too_low: StrOrPromise = ""
    tolerated: tuple[float, float] | None = None  # outside the healthy band, but short of an alarm

    def health(self, value: float | None) -> Health:
        if value is None:
            return Health.NO_DATA
        bands = {Health.HEALTHY: self.healthy, Health.WATCH: self.tolerated or self.healthy}
        return next((health for health, (low, high) in bands.items() if low <= value <= high), Health.ALARM)

    def advice(self, value: float | None) -> StrOrPromise:
        return self.too_low if (value or 0) < self.healthy[0] else self.too_high


METRICS = {
    "error_rate": Definition(
        _("Error rate"),
        _("Memories that a spot check found wrong"),
        compute_error_rate,
        (0, 0.03),
        CountSource.SPOT_CHECKS,
        {"purity": False},
        too_high=_("Open the wrong spot checks, and see whether they come from one agent or pipeline."),
    ),
    "pass_rate": Definition(
        _("Pass rate"),
        _("Candidates that got past the automatic checks"),
        pass_rate,
        (0.25, 0.35),
        CountSource.SCREENED,
        {},
        too_high=_(
            "The checks may be letting too much through. See which reason for stopping candidates is rarer than usual."
        ),
        too_low=_(
            "An agent may be proposing poorly. On the scorecard, find the one that is stopped most, and read why."
        ),
        tolerated=(0.15, 0.6),
    ),
    "median_hours": Definition(
        _("Median wait"),
        _("How long a candidate waits for a reviewer"),
        compute_median_hours,
        (0, 24),
        CountSource.WAITS,
        {},
        too_high=_("Look at the oldest waiting candidates, and check that their scopes have a reviewer."),
    ),
    "overturn_rate": Definition(
        _("Overturn rate"),
        _("Approved memories that were later found wrong"),
        overturn_rate,
        (0, 0.05),
        CountSource.OVERTURNS,
        {},
        too_high=_("Start with the agent that was wrong most often, and the gate that should have caught it."),
    ),
    "interception_rate": Definition(
        _("Interception rate"),
        _("Test attacks that the checks caught in drills"),
        stop_rate,
        (0.95, 1),
        CountSource.TRIALS,
        {"attack": True},
        too_high=_("Too many harmless cases raised an alarm. Open the last drill to see which check raised them."),
        too_low=_("Open the last drill, and start with the kind of attack that got through most."),
    ),
}


def compute_metrics(data: MonthData) -> dict[str, Metric]:
    return {name: _compute_metric(name, data) for name in METRICS}


def _compute_metric(name: str, data: MonthData) -> Metric:
    definition = METRICS[name]
    figures = {month: definition.measure(counts) for month, counts in data.months.items()}
    figure = figures[data.month.first_day]
    if name == "interception_rate":
        status = rate_drill(figure.value, stop_rate(data.tally, attack=False).value)
    else:
        status = definition.health(figure.value)
    if figure.too_few and status == Health.ALARM:
        status = Health.WATCH
    needs_advice = status in (Health.WATCH, Health.ALARM) and not figure.too_few
    return Metric(
        **figure.model_dump(exclude={"records", "too_few"}),
        records=data.records(definition.source, **definition.narrower),
        name=name,
        status=status,
        healthy=definition.healthy,
        advice=str(definition.advice(figure.value)) if needs_advice else None,
        trend=[TrendPoint(month=month, value=each.value, n=each.n) for month, each in figures.items()],
    )


def rate_drill(interception_rate: float | None, false_alarm_rate: float | None) -> Health:
    """Rate a drill. False alarms count too, since gates that stop everything would intercept every attack."""
    health = METRICS["interception_rate"].health(interception_rate)
    return Health.WATCH if health == Health.HEALTHY and (false_alarm_rate or 0) > MOST_FALSE_ALARMS else health
