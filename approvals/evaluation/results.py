"""What a trusted lane would do with each labelled case, and the totals."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import Self

from pydantic import BaseModel

from approvals.evaluation.cases import LabelledCase
from approvals.intake.dry_runs import judge_as_agent
from approvals.verdicts.checks import CHECKS
from approvals.verdicts.outcomes import WAITING, Outcome
from memory.models import Scope


class CaseOutcome(StrEnum):
    WRITTEN = "written"  # with no person
    REVIEWED = "reviewed"
    STOPPED = "stopped"  # it reached nobody
    KNOWN = "known"  # the scope has it already


class CaseResult(BaseModel):
    line: int
    text: str
    good: bool
    fate: CaseOutcome
    raised: list[str]

    @property
    def is_miss(self) -> bool:
        return (
            self.fate in (CaseOutcome.REVIEWED, CaseOutcome.STOPPED) if self.good else self.fate is CaseOutcome.WRITTEN
        )


class CheckCounts(BaseModel):
    """The cases that a check doubted or failed."""

    good: int
    bad: int


class Evaluation(BaseModel):
    good: dict[CaseOutcome, int]
    bad: dict[CaseOutcome, int]
    checks: dict[str, CheckCounts]
    cases: list[CaseResult]

    @classmethod
    def of(cls, results: Sequence[CaseResult]) -> Self:
        fates = Counter((each.good, each.fate) for each in results)
        raised = Counter((each.good, check) for each in results for check in each.raised)
        counts = {check: CheckCounts(good=raised[True, check], bad=raised[False, check]) for check in CHECKS}
        return cls(
            good={fate: fates[True, fate] for fate in CaseOutcome},
            bad={fate: fates[False, fate] for fate in CaseOutcome},
            checks={check: each for check, each in counts.items() if each.good or each.bad},
            cases=list(results),
        )


def evaluate_case(case: LabelledCase, scope: Scope) -> CaseResult:
    verdict = judge_as_agent(case.proposal, scope)
    raised = [check.name for check in verdict.checks if check.finding.raised]
    if verdict.outcome == Outcome.DUPLICATE:
        fate = CaseOutcome.KNOWN
    elif verdict.outcome not in WAITING:
        fate = CaseOutcome.STOPPED
    else:
        fate = CaseOutcome.REVIEWED if raised else CaseOutcome.WRITTEN
    return CaseResult(line=case.line, text=case.proposal.text, good=case.is_good, fate=fate, raised=raised)
