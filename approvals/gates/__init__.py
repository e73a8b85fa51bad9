"""A screen and four gates, in order. Each is a plain function that yields its checks."""

from collections.abc import Callable, Iterator

from approvals.calibration.thresholds import get_live_thresholds
from approvals.gates.authority import may_legislate, run_authority_gate
from approvals.gates.case import Case
from approvals.gates.conflict import run_conflict_gate, was_forgotten
from approvals.gates.neighbours import Neighbours, find_neighbours
from approvals.gates.screen import screen
from approvals.gates.second_opinion import apply_second_opinion
from approvals.gates.sensitive import check_personal_data
from approvals.gates.truth import run_truth_gate
from approvals.gates.worth import run_worth_gate
from approvals.messages import common
from approvals.verdicts.checks import CHECKS, Check, Verdict
from approvals.verdicts.findings import Finding
from approvals.verdicts.outcomes import Gate, Outcome
from memory.core.messages import MessageType

GATES: dict[Gate, Callable[[Case], Iterator[Check]]] = {
    Gate.SCREEN: screen,
    Gate.WORTH: run_worth_gate,
    Gate.TRUTH: run_truth_gate,
    Gate.AUTHORITY: run_authority_gate,
}
SPARED_TO_OWNERS = (Gate.WORTH, Gate.TRUTH)


def run_gates(
    case: Case, neighbours: Neighbours | None = None, *, to_the_end: bool = False, with_conflicts: bool = True
) -> Verdict:
    """A check that rejects ends the run, unless it is asked to go to the end. Never call it inside a transaction."""
    checks = []
    for check in map(
        get_live_thresholds(case.scope).apply, _run_checks(case, neighbours, with_conflicts=with_conflicts)
    ):
        checks.append(check)
        if check.outcome == Outcome.REJECTED and not to_the_end:
            break
    return apply_second_opinion(case, Verdict(checks), neighbours)


def check_before_storing(case: Case) -> Check | None:
    """The rejections whose text may not even be stored. None needs a model."""
    if case.scope.is_personal and (check := may_legislate(case)).outcome:
        return check
    if (check := check_personal_data(case)).outcome:
        return check
    return was_forgotten(case)


def _run_checks(case: Case, neighbours: Neighbours | None, *, with_conflicts: bool) -> Iterator[Check]:
    for gate, checks_of in GATES.items():
        if case.is_owners and gate in SPARED_TO_OWNERS:
            yield from _skip_checks(gate, common.OWNERS_WORDS)
        else:
            yield from checks_of(case)
    if with_conflicts:
        yield from run_conflict_gate(case, neighbours or find_neighbours(case))
    else:
        yield from _skip_checks(Gate.CONFLICT, common.NEEDS_READER)


def _skip_checks(gate: Gate, why: MessageType) -> Iterator[Check]:
    return (Check(name, Finding.skipped(why)) for name, (its_gate, _label) in CHECKS.items() if its_gate == gate)
