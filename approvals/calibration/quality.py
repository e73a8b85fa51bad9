"""For each check: how often people agreed with it, and how many reviews it cost."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django_stubs_ext import StrOrPromise

from approvals.calibration.examples import DecidedCase, Label, collect_examples
from approvals.calibration.thresholds import Thresholds
from approvals.models import Candidate
from approvals.verdicts.checks import CHECKS
from approvals.verdicts.findings import Result
from approvals.verdicts.outcomes import Gate
from memory.access import Access, Right
from memory.scopes.tree import filter_within

PERIOD = timedelta(days=90)
FEWEST_TO_TELL = 10


@dataclass
class CheckQuality:
    check: str
    raised: int = 0  # doubts and failures that a person then looked at
    agreed: int = 0  # of those, the person rejected or changed the candidate
    reviews: int = 0  # candidates that needed a person for this check alone
    needless_reviews: int = 0  # of those, the person took the candidate as it was
    stopped: int = 0  # candidates that it kept from the queue
    rescued: int = 0  # of those, a person brought the candidate back
    missed: int = 0  # it passed, and a person rejected the candidate for this check's reason

    @property
    def gate(self) -> Gate:
        return CHECKS[self.check][0]

    @property
    def label(self) -> StrOrPromise:
        return CHECKS[self.check][1]

    @property
    def agreement(self) -> float | None:
        """None while there are too few to tell."""
        return self.agreed / self.raised if self.raised >= FEWEST_TO_TELL else None

    @property
    def has_figures(self) -> bool:
        return bool(self.raised or self.stopped or self.missed)


@dataclass(frozen=True)
class GateQuality:
    decided: int
    checks: list[CheckQuality]


def measure_gate_quality(access: Access, scope: str | None) -> GateQuality:
    """Over the last 90 days, in the scopes whose figures the account may see."""
    visible = filter_within(access.restrict(Candidate.objects.all(), Right.OVERSEE), access, scope)
    examples = collect_examples(visible.filter(judged_at__gte=timezone.now() - PERIOD))
    checks = {name: CheckQuality(name) for name in CHECKS}
    for example in examples:
        _count(example, checks)
    return GateQuality(sum(each.label is not Label.UNSEEN for each in examples), list(checks.values()))


def _count(example: DecidedCase, checks: dict[str, CheckQuality]) -> None:
    results = example.results(Thresholds())
    is_good = example.label is Label.GOOD
    if example.blamed and example.blamed not in results:
        checks[example.blamed].missed += 1
    for name, result in results.items():
        quality = checks[name]
        is_stop = result is Result.FAIL and example.was_stopped
        quality.stopped += is_stop
        quality.rescued += is_stop and example.label is not Label.UNSEEN
        if example.label is not Label.UNSEEN:
            quality.raised += 1
            quality.agreed += not is_good
        if example.held_by == {name}:
            quality.reviews += 1
            quality.needless_reviews += is_good
