"""Places on a chart, in percent of its box. The SVG templates draw them, and the stylesheet colours them."""

from dataclasses import dataclass
from itertools import pairwise

from audit.scorecard.funnel import PASSES, STOPS, WATCHED, FunnelStage, StageShare, Week
from audit.scorecard.metrics import Metric, TrendPoint


def format_length(fraction: float) -> str:
    return f"{fraction:.2%}"


@dataclass(frozen=True)
class ChartSpan:
    start: str
    size: str

    @classmethod
    def rising(cls, low: float, high: float, floor: float, ceiling: float) -> "ChartSpan":
        """On an upright axis, which SVG measures from the top."""
        return cls(format_length((ceiling - high) / (ceiling - floor)), format_length((high - low) / (ceiling - floor)))


@dataclass(frozen=True)
class Dot:
    x: str
    y: str
    point: TrendPoint
    is_healthy: bool


@dataclass(frozen=True)
class Trend:
    band: ChartSpan
    dots: list[Dot]
    lines: list[tuple[Dot, Dot]]  # none crosses a month without data


def draw_trend(metric: Metric) -> Trend:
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
            format_length((place + 0.5) / len(metric.trend)),
            format_length((ceiling - point.value) / (ceiling - floor)),
            point,
            low <= point.value <= high,
        )
        for place, point in enumerate(metric.trend)
    ]
    lines = [(start, end) for start, end in pairwise(dots) if start and end]
    return Trend(ChartSpan.rising(low, high, floor, ceiling), [dot for dot in dots if dot], lines)


@dataclass(frozen=True)
class WaterfallBar:
    name: str
    stage: FunnelStage
    share: StageShare
    left: str  # the share still in the running after this step, where its bar starts
    size: str


def draw_waterfall(shares: dict[str, StageShare]) -> list[WaterfallBar]:
    """Each stage takes its share off the right of what the stages before it left."""
    steps, left = [], 1.0
    for name, stage in (STOPS | PASSES).items():
        share = shares[name]
        left -= share.value or 0
        if share.count or name in STOPS:
            steps.append(WaterfallBar(name, stage, share, format_length(max(left, 0)), format_length(share.value or 0)))
    return steps


@dataclass(frozen=True)
class ChartColumn:
    week: Week
    share: StageShare
    across: ChartSpan
    up: ChartSpan
    is_alerted: bool


@dataclass(frozen=True)
class WeeklyChart:
    name: str
    stage: FunnelStage
    ceiling: float
    band: ChartSpan | None
    columns: list[ChartColumn]


def draw_weekly_charts(weeks: list[Week], alerted: set[str]) -> list[WeeklyChart]:
    """They share one scale. `alerted` holds the `records` of the alerts, which name both the stage and the week."""
    if not any(week.n for week in weeks):
        return []
    tallest = max(share.value or 0 for week in weeks for share in week.stages.values())
    ceiling = 0.6 if tallest <= 0.6 else 0.8 if tallest <= 0.8 else 1.0
    charts = []
    for name, stage in WATCHED.items():
        columns = [
            ChartColumn(
                week,
                week.stages[name],
                ChartSpan(format_length((place + 0.15) / len(weeks)), format_length(0.7 / len(weeks))),
                ChartSpan.rising(0, week.stages[name].value or 0, 0, ceiling),
                week.stages[name].records in alerted,
            )
            for place, week in enumerate(weeks)
        ]
        band = ChartSpan.rising(*stage.usual, 0, ceiling) if stage.usual else None
        charts.append(WeeklyChart(name, stage, ceiling, band, columns))
    return charts
