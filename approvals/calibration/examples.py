"""Past candidates as examples: what each check scored, and what a person then made of it. No text is read."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from uuid import UUID

from django.db.models import F, Q, QuerySet

from approvals.calibration.thresholds import Thresholds
from approvals.models import Action, Candidate, Decision, Overturn, SpotCheck
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Result
from approvals.verdicts.outcomes import Outcome
from memory.models.vocabulary import Authority

MOST_EXAMPLES = 2_000  # of those that a person saw, and as many again of those that a check stopped

STOPPED = (Outcome.REJECTED, Outcome.PARKED, Outcome.HYPOTHESIS)
TAKEN_AS_PROPOSED = (Action.APPROVE, Action.RESCUE, Action.COEXIST)


class Label(Enum):
    GOOD = auto()  # a person took it as it was, or a spot check found it right
    BAD = auto()  # a person rejected or changed it, or it was found wrong later
    UNSEEN = auto()  # a check stopped it, and nobody rescued it


@dataclass(frozen=True)
class CheckScore:
    """What the judge alone gave for one check."""

    result: Result
    value: float | None


@dataclass(frozen=True)
class DecidedCase:
    candidate_id: UUID
    label: Label
    scores: dict[str, CheckScore]
    blamed: str | None = None  # the check whose fault the reviewer gave as their reason
    was_stopped: bool = False  # the gates kept it from the queue
    held_by: frozenset[str] = frozenset()  # the checks whose doubt or conflict was on its card

    def results(self, thresholds: Thresholds) -> dict[str, Result]:
        """The checks that would doubt or fail it under these thresholds."""
        results = {name: thresholds.result_for(name, each.result, each.value) for name, each in self.scores.items()}
        return {name: result for name, result in results.items() if result in (Result.DOUBT, Result.FAIL)}


def collect_examples(candidates: QuerySet[Candidate]) -> list[DecidedCase]:
    """The latest examples among these candidates, oldest first."""
    judged = candidates.filter(forgotten_at=None, judged_at__isnull=False).exclude(authority=Authority.USER)
    latest = judged.only("checks", "claim", "judged_at", "judged_outcome", "judged_reason").order_by("-judged_at", "pk")
    is_checked = Q(claim__in=_find_answered_spot_checks().values("claim")) | Q(
        claim__in=Overturn.objects.values("claim")
    )
    is_seen = Q(pk__in=_find_decisions().values("candidate")) | (Q(judged_outcome=Outcome.WRITTEN) & is_checked)
    seen = list(latest.filter(is_seen)[:MOST_EXAMPLES])
    unseen = latest.filter(outcome__in=STOPPED, decided_at=None)[:MOST_EXAMPLES]

    decisions = {
        each.candidate_id: each for each in _find_decisions().filter(candidate__in=seen).order_by("created_at")
    }
    faulty = _find_faulty_ids({candidate.claim_id for candidate in seen if candidate.claim_id})
    labels: defaultdict[UUID, Label] = defaultdict(lambda: Label.UNSEEN)
    for candidate in seen:
        decision = decisions.get(candidate.pk)
        is_changed = decision is not None and (decision.edited or decision.action not in TAKEN_AS_PROPOSED)
        labels[candidate.pk] = Label.BAD if is_changed or candidate.claim_id in faulty else Label.GOOD
    in_order = sorted([*seen, *unseen], key=lambda candidate: (candidate.judged_at, candidate.pk))
    return [_build_example(candidate, labels[candidate.pk], decisions.get(candidate.pk)) for candidate in in_order]


def _find_decisions() -> QuerySet[Decision]:
    """Those of a second person who read the card. An owner speaks for their own memory only, and teaches nothing."""
    read_singly = Decision.objects.filter(undone_at=None, in_bulk=False)
    return read_singly.exclude(reviewer=F("candidate__writer")).exclude(reviewer=F("candidate__scope__owner"))


def _find_answered_spot_checks() -> QuerySet[SpotCheck]:
    return SpotCheck.objects.exclude(verdict="")


def _find_faulty_ids(claim_ids: set[UUID]) -> set[UUID]:
    faulted = _find_answered_spot_checks().exclude(verdict=SpotCheck.Verdict.RIGHT).filter(claim__in=claim_ids)
    overturned = Overturn.objects.filter(claim__in=claim_ids)
    return {*faulted.values_list("claim", flat=True), *overturned.values_list("claim", flat=True)}


def _build_example(candidate: Candidate, label: Label, decision: Decision | None) -> DecidedCase:
    checks = candidate.verdict.checks
    scores = {check.name: CheckScore(_get_judged_result(check, candidate), check.finding.score) for check in checks}
    blamed = next((check.name for check in checks if decision and decision.reason in (check.reason, check.name)), None)
    was_stopped = candidate.judged_outcome in STOPPED
    held_by = frozenset(check.name for check in checks if check.finding.raised and not was_stopped)
    return DecidedCase(candidate.pk, label, scores, blamed, was_stopped, held_by)


def _get_judged_result(check: Check, candidate: Candidate) -> Result:
    """A rescue turns the stored failure into a doubt, so that is read from the reason that the gates gave."""
    if check.finding.raised and check.reason == candidate.judged_reason:
        return Result.FAIL
    return check.judged_as or check.finding.result
