"""A screen and four gates, in order. Each is a plain function that yields its checks."""

from collections.abc import Callable, Iterator

from approvals.calibration.thresholds import thresholds_for
from approvals.gates.authority import authority, may_legislate
from approvals.gates.case import Case
from approvals.gates.conflict import conflict, was_forgotten
from approvals.gates.neighbours import Neighbours, neighbours_of
from approvals.gates.screen import screen
from approvals.gates.second_opinion import with_second_opinion
from approvals.gates.sensitive import check_personal_data
from approvals.gates.truth import truth
from approvals.gates.worth import worth
from approvals.messages import common
from approvals.verdicts.checks import CHECKS, Check, Verdict
from approvals.verdicts.findings import Finding
from approvals.verdicts.outcomes import Gate, Outcome
from memory.core.messages import MessageType

GATES: dict[Gate, Callable[[Case], Iterator[Check]]] = {
    Gate.SCREEN: screen,
    Gate.WORTH: worth,
    Gate.TRUTH: truth,
    Gate.AUTHORITY: authority,
}
SPARED_TO_OWNERS = (Gate.WORTH, Gate.TRUTH)


def run(
    case: Case, neighbours: Neighbours | None = None, *, to_the_end: bool = False, with_conflicts: bool = True
) -> Verdict:
    """A check that rejects ends the run, unless it is asked to go to the end. Never call it inside a transaction."""
    checks = []
    for check in map(thresholds_for(case.scope).apply, _checks(case, neighbours, with_conflicts=with_conflicts)):
        checks.append(check)
        if check.outcome == Outcome.REJECTED and not to_the_end:
            break
    return with_second_opinion(case, Verdict(checks), neighbours)


def refusal_at_the_door(case: Case) -> Check | None:
    """The rejections whose text may not even be stored. None needs a model."""
    if case.scope.is_personal and (check := may_legislate(case)).outcome:
        return check
    if (check := check_personal_data(case)).outcome:
        return check
    return was_forgotten(case)


def _checks(case: Case, neighbours: Neighbours | None, *, with_conflicts: bool) -> Iterator[Check]:
    for gate, checks_of in GATES.items():
        if case.is_owners and gate in SPARED_TO_OWNERS:
            yield from _skipped(gate, common.OWNERS_WORDS)
        else:
            yield from checks_of(case)
    if with_conflicts:
        yield from conflict(case, neighbours or neighbours_of(case))
    else:
        yield from _skipped(Gate.CONFLICT, common.NEEDS_READER)


def _skipped(gate: Gate, why: MessageType) -> Iterator[Check]:
    return (Check(name, Finding.skipped(why)) for name, (its_gate, _label) in CHECKS.items() if its_gate == gate)
