"""Asking the judge how a candidate stands to stored texts: as a whole, and statement against statement."""

from collections.abc import Sequence
from dataclasses import replace

from approvals.gates.case import Case
from approvals.gates.nearness import SAME_TOPIC
from approvals.gates.neighbours import MOST
from approvals.judge.interface import Comparison
from approvals.messages import conflict as messages
from approvals.verdicts.findings import Finding, Result
from memory.models.claims import Statement
from memory.search import index
from memory.wording.sameness import differ_in_a_literal, is_same_wording
from memory.wording.statements import split_statements

MOST_PAIRS = 3

NOTHING_CONTRADICTED = Finding.passed(messages.NO_CONTRADICTION)
IDENTICAL = Comparison(Finding.failed(messages.IDENTICAL), NOTHING_CONTRADICTED)


def compare(case: Case, others: Sequence[Statement]) -> list[Comparison]:
    """One comparison for each of the others, in order."""
    different = [other for other in others if not is_same_wording(case.text, other.text)]
    judged: list[Comparison] = []
    for start in range(0, len(different), MOST):
        judged += case.judge.compare(case.text, [each.text for each in different[start : start + MOST]])
    comparisons = {
        other: _compare_statements(case, other, _compare_literals(case, other, whole))
        for other, whole in zip(different, judged, strict=True)
    }
    return [comparisons.get(other, IDENTICAL) for other in others]


def repeats_a_statement(case: Case, other: Statement) -> bool:
    """Whether one of the things that the candidate says is the other's text, or a part of it."""
    return any(
        is_same_wording(ours, theirs) or case.judge.compare(ours, [theirs])[0].duplicate.raised
        for ours, theirs in _pair_closest_statements(case, other)
    )


def _compare_literals(case: Case, other: Statement, comparison: Comparison) -> Comparison:
    """A model reads `-d` as `-D`, and `/tmp` as `/ tmp`. Such a pair is for a person to tell apart."""
    is_respelt = other.fingerprint == case.candidate.fingerprint
    if is_respelt or (comparison.duplicate.result is Result.FAIL and differ_in_a_literal(case.text, other.text)):
        return replace(comparison, duplicate=Finding.doubted(messages.NEARLY_IDENTICAL))
    return comparison


def _compare_statements(case: Case, other: Statement, comparison: Comparison) -> Comparison:
    """The worst contradiction counts, be it between the whole texts or between two of their statements."""
    if comparison.contradiction.result is Result.FAIL:
        return comparison
    pairs = _pair_closest_statements(case, other)
    # What both texts say cannot be what they disagree on.
    shared = {part for pair in pairs if is_same_wording(*pair) for part in pair}
    pairs = [pair for pair in pairs if shared.isdisjoint(pair)][:MOST_PAIRS]
    findings = [case.judge.compare(ours, [theirs])[0].contradiction for ours, theirs in pairs]
    worst = max([comparison.contradiction, *findings], key=lambda finding: finding.severity)
    return replace(comparison, contradiction=worst)


def _pair_closest_statements(case: Case, other: Statement) -> list[tuple[str, str]]:
    """Each of the candidate's statements with the other's two closest on its topic, closest pairs first."""
    theirs = split_statements(other.text)
    if len(theirs) == len(case.statements) == 1:
        return []
    vectors = index.embed_texts(theirs)
    scored = []
    for ours, vector in case.statements.items():
        cosines = (vectors * vector).sum(axis=1)
        scored += [(float(cosines[row]), ours, theirs[row]) for row in cosines.argsort()[-2:]]
    return [(ours, part) for cosine, ours, part in sorted(scored, reverse=True) if cosine >= SAME_TOPIC]
