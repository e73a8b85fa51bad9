"""The truth gate: does the evidence say this, and say this much?"""

from collections.abc import Iterator

from approvals.gates.case import Case, build_passages
from approvals.messages import common
from approvals.messages import truth as messages
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding, Result
from approvals.verdicts.outcomes import Reason
from memory.models import Evidence, Scope
from memory.models.vocabulary import ClaimType, Grade


def run_truth_gate(case: Case) -> Iterator[Check]:
    yield check_citation(case)
    yield Check("support", check_support(case), Reason.UNSUPPORTED)
    yield grade(case)
    yield check_generalization(case)


def check_citation(case: Case) -> Check:
    missing = next((exhibit for exhibit in case.readable if not exhibit.is_found), None)
    if missing:
        return Check(
            "citation", Finding.failed(messages.QUOTE_MISSING, source=missing.evidence.source_id), Reason.FALSE_CITATION
        )
    if not case.readable:
        return Check("citation", Finding.skipped(common.NO_EVIDENCE))
    return Check("citation", Finding.passed(messages.QUOTES_FOUND))


def check_support(case: Case) -> Finding:
    grounds = [exhibit for exhibit in case.grounds if exhibit.is_found]
    if not grounds:
        return Finding.skipped(messages.NO_GROUND)
    return case.judge.support(case.text, build_passages(grounds))


def grade(case: Case) -> Check:
    """The declared grade is a ceiling: a hedged text is an inference, whatever its writer calls it."""
    candidate, seen, needed = case.candidate, len(case.sources), case.policy.min_observations
    if candidate.grade == Grade.BEHAVIORAL and seen < needed:
        return Check(
            "grade",
            Finding.failed(messages.TOO_FEW_SOURCES, seen=str(seen), needed=str(needed)),
            Reason.SINGLE_OBSERVATION,
        )
    if candidate.grade == Grade.INFERENTIAL:
        return Check("grade", Finding.failed(messages.INFERRED), Reason.INFERRED)
    if case.generality.hedged.raised:
        return Check("grade", case.generality.hedged, Reason.INFERRED)
    kinds = {exhibit.evidence.kind for exhibit in case.grounds}
    if candidate.type == ClaimType.PREFERENCE and kinds == {Evidence.Kind.APPLICATION}:
        return Check("grade", Finding.doubted(messages.ONLY_ACTIVITY))
    if candidate.grade == Grade.BEHAVIORAL:
        return Check("grade", Finding.passed(messages.ENOUGH_SOURCES, seen=str(seen)))
    return Check("grade", Finding.passed(messages.STATED))


def check_generalization(case: Case) -> Check:
    checks = [Check("generalization", check_reach(case), Reason.OVERGENERALIZED)]
    if not case.candidate.mechanism.strip():
        checks.append(Check("generalization", case.generality.lacks_mechanism, Reason.NO_MECHANISM))
    failed = [check for check in checks if check.finding.result is Result.FAIL]
    return next(iter(failed or [check for check in checks if check.finding.raised] or checks))


def check_reach(case: Case) -> Finding:
    claimed = case.generality.reaches_everywhere
    domains = {exhibit.evidence.domain or case.candidate.requested_scope.key for exhibit in case.grounds}
    if not claimed.raised or not domains or _cover_everything(domains, case.scope):
        return Finding.passed(messages.WITHIN_EVIDENCE)
    covered = ", ".join(sorted(domains))
    if claimed.result is Result.FAIL and len(domains) == 1:
        return Finding.failed(messages.OVERGENERALIZED, covered=covered)
    return Finding.doubted(messages.MAYBE_OVERGENERALIZED, covered=covered)


def _cover_everything(domains: set[str], scope: Scope) -> bool:
    if scope.is_personal:
        return scope.key in domains  # people may speak for all of their own work
    if scope.kind == Scope.Kind.GLOBAL:
        return scope.key in domains
    others = Scope.objects.filter(org=scope.org_id)
    if others.filter(kind=Scope.Kind.ORG, key__in=domains).exists():
        return True
    projects = set(others.filter(kind=Scope.Kind.PROJECT).values_list("key", flat=True))
    return len(projects) > 1 and projects <= domains
