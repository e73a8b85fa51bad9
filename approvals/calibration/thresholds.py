"""An org's thresholds, and what they do to a check."""

from pydantic import BaseModel, Field

from approvals.messages import common
from approvals.models import Calibration
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding, Result
from memory.models import Scope

SHIPPED_THRESHOLD = 0.5

# Only these checks may be relaxed. Any other, and so every safety check, can only get stricter.
WORTH_CHECKS = ("lasting", "useful", "not_regenerable", "not_mood")
RELAXABLE_CHECKS = (*WORTH_CHECKS, "support", "duplicate", "contradiction", "counterexample")
# A reviewer can rescue what these checks stop, and so show that they stop too much.
RESCUABLE_CHECKS = (*WORTH_CHECKS, "support")


class Thresholds(BaseModel):
    """By check. A check that is not listed is as shipped."""

    doubt_from: dict[str, float] = Field(default={}, description="The score from which a check doubts.")
    fail_from: dict[str, float] = Field(default={}, description="Below this score, a check doubts rather than fails.")

    @property
    def is_empty(self) -> bool:
        return not (self.doubt_from or self.fail_from)

    def result_for(self, check: str, judged: Result, score: float | None) -> Result:
        """What becomes of the judge's result. A finding with no score is an exact rule's, and stays."""
        if score is None:
            return judged
        doubt_from = self.doubt_from.get(check, SHIPPED_THRESHOLD)
        if judged is Result.PASS and doubt_from <= score < SHIPPED_THRESHOLD:
            return Result.DOUBT
        if judged is Result.DOUBT and check in RELAXABLE_CHECKS and SHIPPED_THRESHOLD <= score < doubt_from:
            return Result.PASS
        if judged is Result.FAIL and check in RESCUABLE_CHECKS and score < self.fail_from.get(check, 0):
            return Result.DOUBT
        return judged

    def apply(self, check: Check) -> Check:
        judged = check.finding.result
        result = self.result_for(check.name, judged, check.finding.score)
        if result is judged:
            return check
        if result is Result.PASS:
            return check.overruled(Finding.passed(common.CALIBRATION_CLEARED))
        why = common.CALIBRATION_SPARED if judged is Result.FAIL else common.CALIBRATION_DOUBTED
        return check.overruled(Finding.doubted(why))


def read_thresholds(calibration: Calibration | None) -> Thresholds:
    return Thresholds.model_validate(calibration.thresholds) if calibration else Thresholds()


def get_live_thresholds(scope: Scope) -> Thresholds:
    """Those that are live in the scope's org. `global` has no org, and keeps the shipped ones."""
    return read_thresholds(Calibration.objects.standing_in(scope.org_id).first() if scope.org_id else None)
