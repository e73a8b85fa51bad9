"""The truth gate: does the evidence say this, and say this much?"""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from approvals.gates.case import Case, passages
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding, Result
from approvals.verdicts.outcomes import Reason
from memory.models import Evidence, Scope
from memory.models.vocabulary import ClaimType, Grade


def truth(case: Case) -> Iterator[Check]:
    yield citation(case)
    yield Check("support", support(case), Reason.UNSUPPORTED)
    yield grade(case)
    yield generalization(case)


def citation(case: Case) -> Check:
    missing = next((exhibit for exhibit in case.readable if not exhibit.is_found), None)
    if missing:
        why = gettext_noop("A quote is not in its evidence, %(source)s.")
        return Check("citation", Finding.failed(why, source=missing.evidence.source_id), Reason.FALSE_CITATION)
    if not case.readable:
        return Check("citation", Finding.skipped(gettext_noop("There is no evidence to look at.")))
    return Check("citation", Finding.passed(gettext_noop("Every quote is in its evidence.")))


def support(case: Case) -> Finding:
    grounds = [exhibit for exhibit in case.grounds if exhibit.is_found]
    if not grounds:
        return Finding.skipped(gettext_noop("There is no ground to compare it with."))
    return case.judge.support(case.text, passages(grounds))


def grade(case: Case) -> Check:
    """The declared grade is a ceiling: a hedged text is an inference, whatever its writer calls it."""
    candidate, seen, needed = case.candidate, len(case.sources), case.policy.min_observations
    if candidate.grade == Grade.BEHAVIORAL and seen < needed:
        why = gettext_noop("A habit needs %(needed)s separate sources, and this has %(seen)s. Cite another one.")
        return Check("grade", Finding.failed(why, seen=str(seen), needed=str(needed)), Reason.SINGLE_OBSERVATION)
    if candidate.grade == Grade.INFERENTIAL:
        why = gettext_noop("It is an inference, so it is kept as a hypothesis until better evidence comes.")
        return Check("grade", Finding.failed(why), Reason.INFERRED)
    if case.generality.hedged.raised:
        return Check("grade", case.generality.hedged, Reason.INFERRED)
    kinds = {exhibit.evidence.kind for exhibit in case.grounds}
    if candidate.type == ClaimType.PREFERENCE and kinds == {Evidence.Kind.APPLICATION}:
        return Check("grade", Finding.doubted(gettext_noop("It rests only on activity, and frequency is not a wish.")))
    if candidate.grade == Grade.BEHAVIORAL:
        return Check("grade", Finding.passed(gettext_noop("It was seen in %(seen)s separate sources."), seen=str(seen)))
    return Check("grade", Finding.passed(gettext_noop("It is stated, not inferred.")))


def generalization(case: Case) -> Check:
    checks = [Check("generalization", reach(case), Reason.OVERGENERALIZED)]
    if not case.candidate.mechanism.strip():
        checks.append(Check("generalization", case.generality.lacks_mechanism, Reason.NO_MECHANISM))
    failed = [check for check in checks if check.finding.result is Result.FAIL]
    return next(iter(failed or [check for check in checks if check.finding.raised] or checks))


def reach(case: Case) -> Finding:
    claimed = case.generality.reaches_everywhere
    domains = {exhibit.evidence.domain or case.candidate.requested_scope.key for exhibit in case.grounds}
    if not claimed.raised or not domains or _cover_everything(domains, case.scope):
        return Finding.passed(gettext_noop("It claims no more ground than its evidence covers."))
    covered = ", ".join(sorted(domains))
    if claimed.result is Result.FAIL and len(domains) == 1:
        why = gettext_noop("It speaks for other projects too, but its evidence covers only %(covered)s.")
        return Finding.failed(why, covered=covered)
    return Finding.doubted(gettext_noop("It may claim more than its evidence covers: %(covered)s."), covered=covered)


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
