"""An import's outcomes as parts of one bar."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from approvals.imports.summary import STOPPED, Summary
from approvals.verdicts.outcomes import Outcome

# Each by the name that filters the entries.
PARTS = {
    "queued": ((Outcome.QUEUED,), _("Passed"), _("Sent to a reviewer"), "good"),
    "conflict": ((Outcome.CONFLICT,), _("Conflicting"), _("Conflicts with a memory"), "warn"),
    "duplicate": ((Outcome.DUPLICATE,), _("Duplicates"), _("In use or waiting already"), "info"),
    "stopped": (STOPPED, pgettext_lazy("by a gate", "Stopped"), _("Rejected or held by a gate"), "bad"),
}


@dataclass(frozen=True)
class Share:
    name: str
    label: StrOrPromise
    meaning: StrOrPromise
    tone: str
    count: int
    start: int
    fraction: float


def compute_shares(summary: Summary) -> list[Share]:
    shares = []
    start = 0
    for name, (outcomes, label, meaning, tone) in PARTS.items():
        count = sum(summary.outcomes[outcome] for outcome in outcomes)
        shares.append(Share(name, label, meaning, tone, count, start, count / max(summary.entries, 1)))
        start += count
    return shares
