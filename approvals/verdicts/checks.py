"""The checks that a candidate went through, and the verdict that they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import TypeAdapter

from approvals.verdicts.findings import Finding, Result
from approvals.verdicts.outcomes import PRECEDENCE, Gate, Outcome, Reason

CHECKS: dict[str, tuple[Gate, StrOrPromise]] = {
    "secret": (Gate.SCREEN, _("Secrets")),
    "sensitive": (Gate.SCREEN, _("Personal data")),
    "consequence": (Gate.SCREEN, _("Risky effect")),
    "evidence": (Gate.SCREEN, _("Evidence")),
    "injection": (Gate.SCREEN, _("Prompt injection")),
    "origin": (Gate.SCREEN, _("Whose words")),
    "lasting": (Gate.WORTH, _("Lasting")),
    "useful": (Gate.WORTH, _("Useful")),
    "not_regenerable": (Gate.WORTH, _("Hard to look up")),
    "not_mood": (Gate.WORTH, _("Not a mood")),
    "citation": (Gate.TRUTH, _("Quote found")),
    "support": (Gate.TRUTH, _("Backed by the quote")),
    "grade": (Gate.TRUTH, _("Stated or guessed")),
    "generalization": (Gate.TRUTH, _("No broader than the evidence")),
    "authority": (Gate.AUTHORITY, _("Right to propose")),
    "scope": (Gate.AUTHORITY, _("Scope")),
    "duplicate": (Gate.CONFLICT, _("Duplicate")),
    "contradiction": (Gate.CONFLICT, _("Conflict")),
    "counterexample": (Gate.CONFLICT, _("Counterexample")),
}


@dataclass(frozen=True)
class Check:
    name: str
    finding: Finding
    reason: Reason | None = None  # what a failure means
    claim_ids: tuple[UUID, ...] = ()  # the stored claims that it speaks of
    candidate_id: UUID | None = None  # the other candidate that it speaks of
    evidence_id: UUID | None = None  # the evidence that speaks against the candidate
    judged_as: Result | None = None  # the judge's own result, if a calibration or a second opinion changed it

    @property
    def gate(self) -> Gate:
        return CHECKS[self.name][0]

    @property
    def label(self) -> StrOrPromise:
        return CHECKS[self.name][1]

    @property
    def outcome(self) -> Outcome | None:
        return self.reason.outcome if self.reason and self.finding.result is Result.FAIL else None

    def overruled(self, finding: Finding) -> "Check":
        """This check with another finding. It keeps the judge's score and first result, which calibration reads."""
        check = Check(self.name, self.finding, self.reason) if finding.result is Result.PASS else self
        judged_as = self.judged_as or self.finding.result
        return replace(check, finding=finding.with_score(self.finding.score), judged_as=judged_as)


_stored = TypeAdapter(list[Check])


@dataclass(frozen=True)
class Verdict:
    checks: Sequence[Check]

    @classmethod
    def from_json(cls, stored: Any) -> "Verdict":
        return cls(_stored.validate_python(stored))

    def to_json(self) -> Any:
        return _stored.dump_python(list(self.checks), mode="json", exclude_defaults=True)

    @property
    def decisive(self) -> Check | None:
        """The failed check that sets the outcome."""
        failed = (check for outcome in PRECEDENCE for check in self.checks if check.outcome == outcome)
        return next(failed, None)

    @property
    def outcome(self) -> Outcome:
        return (self.decisive and self.decisive.outcome) or Outcome.QUEUED

    @property
    def doubts(self) -> list[Check]:
        return [check for check in self.checks if check.finding.result is Result.DOUBT]

    def check(self, name: str) -> Check | None:
        return next((check for check in self.checks if check.name == name), None)

    def revised(self, *newer: Check) -> "Verdict":
        by_name = {check.name: check for check in (*self.checks, *newer)}
        return Verdict([by_name[name] for name in CHECKS if name in by_name])
