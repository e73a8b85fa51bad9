"""The conflict gate: is this known already, barred, or at odds with what is known?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from approvals.gates.case import Case
from approvals.gates.comparing import IDENTICAL, NOTHING_CONTRADICTED, compare, repeats_a_statement
from approvals.gates.neighbours import Neighbours, compute_valid_span, find_near_observations
from approvals.judge.interface import Comparison
from approvals.messages import common
from approvals.messages import conflict as messages
from approvals.models import Candidate, Exhibit
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding, Result
from approvals.verdicts.outcomes import Outcome, Reason
from memory.claims.erasing import find_barred_fingerprints
from memory.core.messages import MessageType
from memory.models import Claim, Mark
from memory.models.claims import END_OF_TIME, Statement
from memory.models.evidence import INDEXED_CHARACTERS
from memory.models.vocabulary import Status
from memory.scopes.tree import list_scopes_beside
from memory.wording.sameness import adds_words

Other = TypeVar("Other", bound=Statement)
Compared = Sequence[tuple[Other, Comparison]]

NOTHING_REPEATED = Finding.passed(messages.NO_DUPLICATE)


def run_conflict_gate(case: Case, neighbours: Neighbours) -> Iterator[Check]:
    yield from check_neighbours(case, neighbours)
    yield check_counterexample(case)


def check_neighbours(case: Case, neighbours: Neighbours) -> Iterator[Check]:
    comparisons = compare(case, [*neighbours.claims, *neighbours.waiting])
    claims = [
        (claim, _drop_doubts(comparison) if claim.pk in neighbours.crowd else comparison)
        for claim, comparison in zip(neighbours.claims, comparisons, strict=False)
    ]
    waiting = list(zip(neighbours.waiting, comparisons[len(claims) :], strict=True))
    repeat = check_barred(case, claims) or check_duplicate(case, claims, waiting, neighbours.replaced)
    yield repeat if repeat.outcome else check_found_wrong(case, neighbours.wrong) or repeat
    yield check_contradiction(claims, waiting, neighbours.replaced)


def was_forgotten(case: Case) -> Check | None:
    """The owner alone can bring a forgotten text back."""
    if case.is_owners or not find_barred_fingerprints([case.candidate.fingerprint], case.scope):
        return None
    return _bar(messages.FORGOTTEN)


def check_barred(case: Case, claims: Compared[Claim]) -> Check | None:
    for claim, comparison in claims:
        if claim.status == Status.QUARANTINED and comparison.duplicate.result is Result.FAIL:
            return _bar(messages.QUARANTINED)
    if case.is_owners:
        return None
    purged = Claim.objects.filter(fingerprint=case.candidate.fingerprint, marks__kind=Mark.Kind.PURGED)
    if purged.filter(scope__in=[scope.pk for scope in list_scopes_beside(case.scope)]).exists():
        return _bar(messages.PURGED)
    turned_down = Candidate.objects.filter(
        fingerprint=case.candidate.fingerprint, scope=case.scope.pk, outcome=Outcome.REJECTED, decided_at__isnull=False
    )
    turned_down = turned_down.exclude(pk=case.candidate.pk)  # a rescue overrules its own rejection
    seen = set(Exhibit.objects.filter(candidate__in=turned_down).values_list("evidence__source_id", flat=True))
    if seen and case.sources <= seen:
        return _bar(messages.REJECTED_BEFORE)
    return was_forgotten(case)


def check_found_wrong(case: Case, claims: list[Claim]) -> Check | None:
    """What was found wrong may come back, but only past a person."""
    for claim, comparison in zip(claims, compare(case, claims), strict=True):
        if comparison.duplicate.raised or repeats_a_statement(case, claim):
            return Check("duplicate", Finding.doubted(messages.FOUND_WRONG), claim_ids=(claim.pk,))
    return None


def check_duplicate(case: Case, claims: Compared[Claim], waiting: Compared[Candidate], replaced: Claim | None) -> Check:
    checks = [
        Check("duplicate", _judge_repeat(claim, case, comparison), Reason.DUPLICATE, claim_ids=(claim.pk,))
        for claim, comparison in claims
        if comparison.duplicate.raised and _reaches(claim, case)
        # Other words, other metadata or another end are each a reason to replace a claim.
        if claim != replaced or _is_same_value(claim, case.candidate, comparison)
    ]
    for other, comparison in waiting:
        if comparison.duplicate.raised and _reaches(other, case):
            # Its words are not the writer's to read, so the judge's sentence about them stays out.
            finding = _judge_repeat(other, case, comparison)
            say = messages.DUPLICATE_WAITING if finding.result is Result.FAIL else messages.MAYBE_DUPLICATE_WAITING
            finding = replace(finding, message=say())
            checks.append(Check("duplicate", finding, Reason.DUPLICATE, candidate_id=other.pk))
    return _pick_worst(checks) or Check("duplicate", NOTHING_REPEATED)


def check_contradiction(claims: Compared[Claim], waiting: Compared[Candidate], replaced: Claim | None) -> Check:
    findings = {claim: _hide_details(comparison.contradiction, claim) for claim, comparison in claims}
    if replaced and findings.get(replaced, NOTHING_CONTRADICTED).result is not Result.FAIL:
        findings[replaced] = Finding.failed(messages.REPLACES)
    worst = max(findings.values(), key=lambda finding: finding.severity, default=NOTHING_CONTRADICTED)
    if worst.raised:
        rival_ids = tuple(claim.pk for claim, finding in findings.items() if finding.result is worst.result)
        return Check("contradiction", worst, Reason.CONTRADICTION, rival_ids)
    doubt = Finding.doubted(messages.MAYBE_CONTRADICTION_WAITING)
    checks = [
        Check("contradiction", doubt.with_score(comparison.contradiction.score), candidate_id=other.pk)
        for other, comparison in waiting
        if comparison.contradiction.raised
    ]
    return _pick_worst(checks) or Check("contradiction", NOTHING_CONTRADICTED.with_score(worst.score))


def check_counterexample(case: Case) -> Check:
    if case.is_owners:
        return Check("counterexample", Finding.skipped(common.OWNERS_WORDS))
    observations = find_near_observations(case)
    findings = case.judge.counterexamples(case.text, [each.text[:INDEXED_CHARACTERS] for each in observations])
    checks = [
        Check("counterexample", finding, Reason.COUNTEREXAMPLE, evidence_id=evidence.pk)
        for evidence, finding in zip(observations, findings, strict=True)
    ]
    return _pick_worst(checks) or Check("counterexample", Finding.passed(messages.NO_COUNTEREXAMPLE))


def _drop_doubts(comparison: Comparison) -> Comparison:
    """Of a claim that is near by chance the judge must be sure, or false doubts would grow with the scope."""
    duplicate, contradiction = comparison.duplicate, comparison.contradiction
    return Comparison(
        NOTHING_REPEATED if duplicate.result is Result.DOUBT else duplicate,
        NOTHING_CONTRADICTED if contradiction.result is Result.DOUBT else contradiction,
    )


def _bar(why: MessageType) -> Check:
    return Check("duplicate", Finding.failed(why), Reason.BARRED)


def _pick_worst(checks: Sequence[Check]) -> Check | None:
    return max(
        (check for check in checks if check.finding.raised), key=lambda each: each.finding.severity, default=None
    )


def _reaches(other: Claim | Candidate, case: Case) -> bool:
    """Whether it is served wherever the candidate would be, about the same subject and for the same time."""
    candidate = case.candidate
    start, end = compute_valid_span(candidate)
    starts_in_time = other.valid_from is None or other.valid_from <= start
    lasts = (other.valid_until or END_OF_TIME) >= (end or END_OF_TIME)
    is_as_wide = not case.scope.is_above(other.scope) and other.only_with_id in (None, candidate.only_with_id)
    subjects = {each.subject.casefold() for each in (other, candidate)} - {""}
    return starts_in_time and lasts and is_as_wide and len(subjects) <= 1


def _judge_repeat(other: Claim | Candidate, case: Case, comparison: Comparison) -> Finding:
    """A duplicate is dropped unseen, so wherever that could lose something it is only a doubt."""
    if comparison.duplicate.result is not Result.FAIL:
        return comparison.duplicate
    if case.candidate.key and not _is_same_value(other, case.candidate, comparison):
        return Finding.doubted(messages.MAYBE_DUPLICATE)  # or its key would be left without this value
    own_ends = [case.candidate.valid_until, *(exhibit.evidence.expires_at for exhibit in case.readable)]
    if _end_of_service(other) < _get_earliest(own_ends):
        return Finding.doubted(messages.OUTLASTS)
    # Whoever wrote two rules into one file meant two rules.
    is_imported = case.candidate.entrance == Candidate.Entrance.IMPORT
    if comparison is not IDENTICAL and (is_imported or adds_words(case.text, other.text)):
        return Finding.doubted(messages.MAYBE_DUPLICATE)
    return comparison.duplicate


def _is_same_value(other: Claim | Candidate, candidate: Candidate, comparison: Comparison) -> bool:
    """Whether whoever sent the candidate would read the very same back from the other."""
    is_readable = isinstance(other, Claim) or (other.writer_id, other.task) == (candidate.writer_id, candidate.task)
    is_named_alike = not candidate.key or (other.scope_id, other.key) == (candidate.scope_id, candidate.key)
    has_same_fields = (other.metadata, other.valid_until) == (candidate.metadata, candidate.valid_until)
    return comparison is IDENTICAL and is_readable and is_named_alike and has_same_fields


def _end_of_service(other: Claim | Candidate) -> datetime:
    """When its valid time ends, a piece of its evidence expires, or a successor takes over."""
    if isinstance(other, Candidate):
        return _get_earliest([other.valid_until, *other.exhibits.values_list("evidence__expires_at", flat=True)])
    successions = other.marks.filter(kind=Mark.Kind.SUPERSEDED, lifted_at=None).values_list("effective_at", flat=True)
    return _get_earliest([other.valid_until, *other.citations.values_list("readable_until", flat=True), *successions])


def _get_earliest(moments: list[datetime | None]) -> datetime:
    return min(filter(None, moments), default=END_OF_TIME)


def _hide_details(finding: Finding, claim: Claim) -> Finding:
    """The judge's sentence may quote the claim, whose text a mere reader sees only while it is served."""
    if claim.status == Status.CURRENT or not finding.raised:
        return finding
    return replace(finding, message=messages.CONTRADICTS_UNUSED())
