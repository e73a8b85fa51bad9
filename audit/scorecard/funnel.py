"""Where candidates stop: by gate, by writer and by week, with an alert when a gate's share jumps."""

import math
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils import formats
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import Field

from approvals.verdicts.outcomes import Gate
from audit.scorecard.metrics import Figure, count_cleared
from audit.scorecard.month_data import MonthData
from audit.scorecard.months import WEEK
from audit.scorecard.sources import CountSource, Fate
from audit.scorecard.tallies import Tally
from memory.api.base import Output

SHOWN_WEEKS = 13
BASELINE_WEEKS = 8
ALERTED_WEEKS = 4  # early in a month, last week's jump is still news
LEAST_JUMP = 0.15
LEAST_Z = 3
LEAST_SAMPLE = 10


@dataclass(frozen=True)
class FunnelStage:
    label: StrOrPromise
    short: StrOrPromise
    narrower: dict[str, Any]
    usual: tuple[float, float] | None = None


STOPS = {
    "screen": FunnelStage(_("Stopped as unsafe or without evidence"), _("Unsafe"), {"fate": Gate.SCREEN}),
    "worth": FunnelStage(_("Not worth keeping"), _("Not worth keeping"), {"fate": Gate.WORTH}, (0.4, 0.5)),
    "truth": FunnelStage(_("Not backed by the evidence"), _("Not backed"), {"fate": Gate.TRUTH}, (0.15, 0.2)),
    "authority": FunnelStage(_("Not the agent's to decide"), _("Not allowed"), {"fate": Gate.AUTHORITY}),
    "conflict": FunnelStage(
        _("Conflicts with a memory, or was refused before"), _("In conflict"), {"fate": Gate.CONFLICT}, (0.08, 0.12)
    ),
}
PASSES = {
    "queued": FunnelStage(_("Sent to a reviewer"), _("To a reviewer"), {"fate": Fate.QUEUED}),
    "automatic": FunnelStage(_("Approved automatically"), _("Automatic"), {"fate": Fate.AUTOMATIC}),
    "preset": FunnelStage(_("Written by a designer"), _("Preset"), {"fate": Fate.PRESET}),
}
# A move stops nothing, so a moved candidate is in one of the other stages too.
WATCHED = STOPS | {"moved": FunnelStage(_("Moved to a smaller scope"), _("Moved"), {"moved": True}, (0.05, 0.1))}
STAGES = WATCHED | PASSES


class StageShare(Figure):
    count: int


class WriterFunnel(Output):
    writer: str
    pass_rate: Figure
    stages: dict[str, StageShare]


class Week(Output):
    monday: date
    n: int
    stages: dict[str, StageShare]


class GateAlert(Output):
    stage: str
    monday: date
    share: float
    usual: float = Field(description="Its share over the eight weeks before.")
    writer: str = Field(description="Who sent the most of them.")
    records: str

    @property
    def sentence(self) -> str:
        return gettext(
            "%(stage)s: %(share)s of candidates in the week of %(week)s, against %(usual)s before."
            " That often means that an agent is malfunctioning. Look first at what %(writer)s sent."
        ) % {
            "stage": STAGES[self.stage].label,
            "share": f"{self.share:.0%}",
            "usual": f"{self.usual:.0%}",
            "week": formats.date_format(self.monday, "MONTH_DAY_FORMAT"),
            "writer": self.writer,
        }


def compute_shares(
    data: MonthData, screened: Tally, stages: dict[str, FunnelStage], **narrower: object
) -> dict[str, StageShare]:
    found, whole = {}, screened.total
    for name, stage in stages.items():
        part = screened.where(**stage.narrower).total
        records = data.records(CountSource.SCREENED, **stage.narrower, **narrower)
        found[name] = StageShare(value=part / whole if whole else None, n=whole, count=part, records=records)
    return found


def compute_writer_funnels(data: MonthData) -> list[WriterFunnel]:
    return [
        WriterFunnel(
            writer=writer,
            pass_rate=Figure.share(count_cleared(own), own.total, data.records(CountSource.SCREENED, writer=writer)),
            stages=compute_shares(data, own, STAGES, writer=writer),
        )
        for (writer,), own in data.tally(CountSource.SCREENED).by("writer").items()
    ]


def _tally_weeks(data: MonthData, count: int) -> dict[date, Tally]:
    """The latest weeks, oldest first. One that straddles two months is the sum of its parts."""
    weeks = Tally([cell for counts in data.months.values() for cell in counts(CountSource.SCREENED).cells]).by("week")
    mondays = [last - WEEK * back for last in data.month.mondays[-1:] for back in reversed(range(count))]
    return {monday: weeks.get((str(monday),), Tally([])) for monday in mondays}


def compute_weeks(data: MonthData) -> list[Week]:
    return [
        Week(monday=monday, n=screened.total, stages=compute_shares(data, screened, WATCHED, week=monday))
        for monday, screened in _tally_weeks(data, SHOWN_WEEKS).items()
    ]


def find_alerts(data: MonthData) -> list[GateAlert]:
    weeks = list(_tally_weeks(data, BASELINE_WEEKS + max(len(data.month.mondays), ALERTED_WEEKS)).items())
    found = []
    for place, (monday, week) in enumerate(weeks[BASELINE_WEEKS:]):
        before = Tally([cell for _monday, each in weeks[place : place + BASELINE_WEEKS] for cell in each.cells])
        for name, stage in WATCHED.items():
            now, then = week.where(**stage.narrower), before.where(**stage.narrower)
            if has_jumped(now.total, week.total, then.total, before.total):
                alert = GateAlert(
                    stage=name,
                    monday=monday,
                    share=now.total / week.total,
                    usual=then.total / before.total,
                    writer=next(iter(now.by("writer")))[0],
                    records=data.records(CountSource.SCREENED, **stage.narrower, week=monday),
                )
                found.append(alert)
    return found


def has_jumped(part: int, whole: int, part_before: int, whole_before: int) -> bool:
    """A rise that is both large and, by a two-proportion test, more than a small week's luck."""
    if min(whole, whole_before) < LEAST_SAMPLE:
        return False
    rise = part / whole - part_before / whole_before
    pooled = (part + part_before) / (whole + whole_before)
    return rise >= max(LEAST_JUMP, LEAST_Z * math.sqrt(pooled * (1 - pooled) * (1 / whole + 1 / whole_before)))
