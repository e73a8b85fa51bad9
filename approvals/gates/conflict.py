"""The conflict gate: is this known already, barred, or at odds with what is known?"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from approvals.gates.case import Case
from approvals.gates.neighbours import Neighbours, observations_near, valid_span
from approvals.judge.interface import Comparison
from approvals.messages import common
from approvals.messages import conflict as messages
from approvals.models import Candidate, Exhibit
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding, Result
from approvals.verdicts.outcomes import Outcome, Reason
from memory.claims.erasing import barred_among
from memory.core.messages import MessageType
from memory.models import Claim, Mark
from memory.models.claims import Statement
from memory.models.evidence import INDEXED_CHARACTERS
from memory.models.vocabulary import Status
from memory.scopes.tree import served_to

Other = TypeVar("Other", bound=Statement)
Compared = Sequence[tuple[Other, Comparison]]

NOTHING_REPEATED = Finding.passed(messages.NO_DUPLICATE)
NOTHING_CONTRADICTED = Finding.passed(messages.NO_CONTRADICTION)
IDENTICAL = Comparison(Finding.failed(messages.IDENTICAL), NOTHING_CONTRADICTED)


def conflict(case: Case, neighbours: Neighbours) -> Iterator[Check]:
    yield from against_neighbours(case, neighbours)
    yield counterexample(case)


def against_neighbours(case: Case, neighbours: Neighbours) -> Iterator[Check]:
    comparisons = compare(case, [*neighbours.claims, *neighbours.waiting])
    claims = list(zip(neighbours.claims, comparisons, strict=False))
    waiting = list(zip(neighbours.waiting, comparisons[len(claims) :], strict=True))
    yield barred(case, claims) or duplicate(case, claims, waiting, neighbours.replaced)
    yield contradiction(claims, waiting, neighbours.replaced)


def compare(case: Case, others: Sequence[Statement]) -> list[Comparison]:
    different = [other for other in others if other.fingerprint != case.candidate.fingerprint]
    judged = dict(zip(different, case.judge.compare(case.text, [each.text for each in different]), strict=True))
    return [judged.get(other, IDENTICAL) for other in others]


def was_forgotten(case: Case) -> Check | None:
    """The owner alone can bring a forgotten text back."""
    if case.is_owners or not barred_among([case.candidate.fingerprint], case.scope):
        return None
    return _bar(messages.FORGOTTEN)


def barred(case: Case, claims: Compared[Claim]) -> Check | None:
    for claim, comparison in claims:
        if claim.status == Status.QUARANTINED and comparison.duplicate.result is Result.FAIL:
            return _bar(messages.QUARANTINED)
    if case.is_owners:
        return None
    same_text = {"fingerprint": case.candidate.fingerprint, "scope__in": [each.pk for each in served_to(case.scope)]}
    if Claim.objects.filter(**same_text, marks__kind=Mark.Kind.PURGED).exists():
        return _bar(messages.PURGED)
    turned_down = Candidate.objects.filter(
        fingerprint=case.candidate.fingerprint, scope=case.scope.pk, outcome=Outcome.REJECTED, decided_at__isnull=False
    )
    seen = set(Exhibit.objects.filter(candidate__in=turned_down).values_list("evidence__source_id", flat=True))
    if seen and case.sources <= seen:
        return _bar(messages.REJECTED_BEFORE)
    return was_forgotten(case)


def duplicate(case: Case, claims: Compared[Claim], waiting: Compared[Candidate], replaced: Claim | None) -> Check:
    checks = [
        Check("duplicate", comparison.duplicate, Reason.DUPLICATE, claim_ids=(claim.pk,))
        for claim, comparison in claims
        # Rewording a claim is a reason to replace it.
        if _covers(claim, case.candidate) and (claim != replaced or comparison is IDENTICAL)
    ]
    for other, comparison in waiting:
        if _covers(other, case.candidate) and comparison.duplicate.raised:
            # Its words are not the writer's to read, so the judge's sentence about them stays out.
            if comparison.duplicate.result is Result.FAIL:
                finding = Finding.failed(messages.DUPLICATE_WAITING)
            else:
                finding = Finding.doubted(messages.MAYBE_DUPLICATE_WAITING)
            checks.append(Check("duplicate", finding, Reason.DUPLICATE, candidate_id=other.pk))
    return _worst(checks) or Check("duplicate", NOTHING_REPEATED)


def contradiction(claims: Compared[Claim], waiting: Compared[Candidate], replaced: Claim | None) -> Check:
    findings = {claim: _discreet(comparison.contradiction, claim) for claim, comparison in claims}
    if replaced and findings.get(replaced, NOTHING_CONTRADICTED).result is not Result.FAIL:
        findings[replaced] = Finding.failed(messages.REPLACES)
    for result in (Result.FAIL, Result.DOUBT):
        if rivals := [claim for claim, finding in findings.items() if finding.result is result]:
            return Check("contradiction", findings[rivals[0]], Reason.CONTRADICTION, tuple(each.pk for each in rivals))
    for other, comparison in waiting:
        if comparison.contradiction.raised:
            finding = Finding.doubted(messages.MAYBE_CONTRADICTION_WAITING)
            return Check("contradiction", finding, candidate_id=other.pk)
    return Check("contradiction", NOTHING_CONTRADICTED)


def counterexample(case: Case) -> Check:
    if case.is_owners:
        return Check("counterexample", Finding.skipped(common.OWNERS_WORDS))
    observations = observations_near(case)
    findings = case.judge.counterexamples(case.text, [each.text[:INDEXED_CHARACTERS] for each in observations])
    checks = [
        Check("counterexample", finding, Reason.COUNTEREXAMPLE, evidence_id=evidence.pk)
        for evidence, finding in zip(observations, findings, strict=True)
    ]
    return _worst(checks) or Check("counterexample", Finding.passed(messages.NO_COUNTEREXAMPLE))


def _bar(why: MessageType) -> Check:
    return Check("duplicate", Finding.failed(why), Reason.BARRED)


def _worst(checks: Sequence[Check]) -> Check | None:
    return next(
        (check for result in (Result.FAIL, Result.DOUBT) for check in checks if check.finding.result is result), None
    )


def _covers(other: Claim | Candidate, candidate: Candidate) -> bool:
    """Whether it would be served wherever and whenever the candidate would."""
    start, end = valid_span(candidate)
    starts_in_time = other.valid_from is None or other.valid_from <= start
    lasts = other.valid_until is None or (end is not None and end <= other.valid_until)
    return starts_in_time and lasts and other.only_with_id in (None, candidate.only_with_id)


def _discreet(finding: Finding, claim: Claim) -> Finding:
    """The judge's sentence may quote the claim, whose text a mere reader sees only while it is served."""
    if claim.status == Status.CURRENT or not finding.raised:
        return finding
    return Finding(finding.result, messages.CONTRADICTS_UNUSED())
