"""From a score to a finding."""

from dataclasses import dataclass

from approvals.judge.scores import Score
from approvals.messages import common
from approvals.verdicts.findings import Finding, Result
from memory.core.messages import MessageType
from memory.wording.languages import is_measured

UNMEASURED = Finding.doubted(common.UNMEASURED_LANGUAGE)


@dataclass(frozen=True)
class Answers:
    """What one question's three bands say."""

    passed: MessageType
    doubted: MessageType
    failed: MessageType

    def at(self, score: Score, *, may_fail: bool = True) -> Finding:
        band = Result.DOUBT if score.band is Result.FAIL and not may_fail else score.band
        message = {Result.PASS: self.passed, Result.DOUBT: self.doubted, Result.FAIL: self.failed}[band]
        return Finding(band, message()).with_score(score.scaled)


def soften_unmeasured_language(finding: Finding, *texts: str) -> Finding:
    """A language that the judge was not measured on earns a doubt at worst."""
    if finding.result is Result.FAIL and not all(map(is_measured, texts)):
        return UNMEASURED
    return finding
