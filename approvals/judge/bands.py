"""From a band to a finding."""

from dataclasses import dataclass

from django.utils.translation import gettext_noop

from approvals.verdicts.findings import Finding, Result
from memory.core.messages import Sentence
from memory.wording.languages import is_measured

UNMEASURED = Finding.doubted(
    gettext_noop("The judge was measured on English and Chinese only, and is unsure of this. Read it yourself.")
)


@dataclass(frozen=True)
class Answers:
    """What one question's three bands say."""

    passed: str
    doubted: str
    failed: str

    def at(self, band: Result) -> Finding:
        template = {Result.PASS: self.passed, Result.DOUBT: self.doubted, Result.FAIL: self.failed}[band]
        return Finding(band, Sentence(template))


def within_languages(finding: Finding, *texts: str) -> Finding:
    """A language that the judge was not measured on earns a doubt at worst."""
    if finding.result is Result.FAIL and not all(map(is_measured, texts)):
        return UNMEASURED
    return finding
