"""Places on a chart, in percent of its box. The SVG templates draw them, and the stylesheet colours them."""

from dataclasses import dataclass
from itertools import pairwise

from audit.scorecard.funnel import PASSES, STOPS, WATCHED, Stage, StageShare, Week
from audit.scorecard.metrics import Metric, TrendPoint


def length(fraction: float) -> str:
    return f"{fraction:.2%}"


@dataclass(frozen=True)
class Span:
    start: str
    size: str

    @classmethod
    def rising(cls, low: float, high: float, floor: float, ceiling: float) -> "Span":
        """On an upright axis, which SVG measures from the top."""
        return cls(length((ceiling - high) / (ceiling - floor)), length((high - low) / (ceiling - floor)))


@dataclass(frozen=True)
class Dot:
    x: str
    y: str
    point: TrendPoint
    is_healthy: bool


@dataclass(frozen=True)
class Trend:
    band: Span
    dots: list[Dot]
    lines: list[tuple[Dot, Dot]]  # none crosses a month without data


def trend(metric: Metric) -> Trend:
    low, high = metric.healthy
    values = [low, high, *(point.value for point in metric.trend if point.value is not None)]
    margin = max(max(values) - min(values), (high - low) * 2) / 2
    middle = (max(values) + min(values)) / 2
    floor = max(middle - margin, 0)
    ceiling = floor + 2 * margin
    dots = [
        None
        if point.value is None
        else Dot(
            length((place + 0.5) / len(metric.trend)),
            length((ceiling - point.value) / (ceiling - floor)),
            point,
            low <= point.value <= high,
        )
        for place, point in enumerate(metric.trend)
    ]
    lines = [(start, end) for start, end in pairwise(dots) if start and end]
    return Trend(Span.rising(low, high, floor, ceiling), [dot for dot in dots if dot], lines)


@dataclass(frozen=True)
class WaterfallBar:
    name: str
    stage: Stage
    share: StageShare
    left: str  # the share still in the running after this step, where its bar starts
    size: str


def waterfall(shares: dict[str, StageShare]) -> list[WaterfallBar]:
    """Each stage takes its share off the right of what the stages before it left."""
    steps, left = [], 1.0
    for name, stage in (STOPS | PASSES).items():
        share = shares[name]
        left -= share.value or 0
        if share.count or name in STOPS:
            steps.append(WaterfallBar(name, stage, share, length(max(left, 0)), length(share.value or 0)))
    return steps


@dataclass(frozen=True)
class Column:
    week: Week
    share: StageShare
    across: Span
    up: Span
    is_alerted: bool


@dataclass(frozen=True)
class WeeklyChart:
    name: str
    stage: Stage
    ceiling: float
    band: Span | None
    columns: list[Column]


def weekly_charts(weeks: list[Week], alerted: set[str]) -> list[WeeklyChart]:
    """They share one scale. `alerted` holds the `records` of the alerts, which name both the stage and the week."""
    if not any(week.n for week in weeks):
        return []
    tallest = max(share.value or 0 for week in weeks for share in week.stages.values())
    ceiling = 0.6 if tallest <= 0.6 else 0.8 if tallest <= 0.8 else 1.0
    charts = []
    for name, stage in WATCHED.items():
        columns = [
            Column(
                week,
                week.stages[name],
                Span(length((place + 0.15) / len(weeks)), length(0.7 / len(weeks))),
                Span.rising(0, week.stages[name].value or 0, 0, ceiling),
                week.stages[name].records in alerted,
            )
            for place, week in enumerate(weeks)
        ]
        band = Span.rising(*stage.usual, 0, ceiling) if stage.usual else None
        charts.append(WeeklyChart(name, stage, ceiling, band, columns))
    return charts
