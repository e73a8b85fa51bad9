"""The four gates as the card shows them: a question, and its answer in a few words."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from approvals.verdicts.checks import Check, Verdict
from approvals.verdicts.findings import Result
from approvals.verdicts.outcomes import Gate, Reason

WORST_FIRST = (Result.FAIL, Result.DOUBT, Result.PASS)
# For each gate: its question, then the answers for a pass and for a doubt. A failure is answered with its reason.
WORDS: dict[Gate, tuple[StrOrPromise, StrOrPromise, StrOrPromise]] = {
    Gate.WORTH: (_("Worth keeping?"), _("Useful later"), _("May not be useful")),
    Gate.TRUTH: (_("Backed by the evidence?"), _("Supported"), _("Check the quote")),
    Gate.AUTHORITY: (_("In the right place?"), _("Right scope"), _("Check the scope")),
    Gate.CONFLICT: (_("Fits what is known?"), _("New, no conflict"), _("Compare below")),
}


@dataclass(frozen=True)
class GateResult:
    gate: Gate
    checks: list[Check]

    @property
    def result(self) -> Result:
        found = {check.finding.result for check in self.checks}
        return next((result for result in WORST_FIRST if result in found), Result.SKIPPED)

    @property
    def question(self) -> StrOrPromise:
        return WORDS[self.gate][0]

    @property
    def answer(self) -> StrOrPromise:
        _question, passed, doubted = WORDS[self.gate]
        if self.result is Result.FAIL and (failed := Verdict(self.checks).decisive) and failed.reason:
            return Reason(failed.reason).label
        return {Result.PASS: passed, Result.SKIPPED: _("Not checked")}.get(self.result, doubted)


def summarize_gates(verdict: Verdict) -> list[GateResult]:
    return [GateResult(gate, [check for check in verdict.checks if check.gate == gate]) for gate in WORDS]
