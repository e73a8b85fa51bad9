"""The authority gate: may this writer legislate here, and is this the smallest scope that fits?"""

from collections.abc import Iterator

from approvals.gates.case import Case
from approvals.messages import authority as messages
from approvals.models import Candidate
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding
from approvals.verdicts.outcomes import Reason
from memory.access import Right
from memory.models import Scope
from memory.models.vocabulary import Authority, ClaimType
from memory.wording.personal import is_about_one_person, looks_like_a_name


def run_authority_gate(case: Case) -> Iterator[Check]:
    yield may_legislate(case)
    yield Check("scope", check_scope(case))


def may_legislate(case: Case) -> Check:
    return Check("authority", _check_authority(case), Reason.NO_AUTHORITY)


def _check_authority(case: Case) -> Finding:
    candidate, scope = case.candidate, case.scope
    if candidate.entrance == Candidate.Entrance.PUBLICATION:
        return Finding.passed(messages.MAY_PUBLISH)
    if candidate.authority == Authority.USER and case.access.owns(scope):
        return Finding.passed(messages.OWNER)
    if candidate.authority == Authority.DESIGNER and case.access.may(Right.PRESET, scope):
        if scope.is_personal or (candidate.type == ClaimType.PREFERENCE and is_about_one_person(case.text)):
            return Finding.failed(messages.DESIGNER_NOT_PERSONAL)
        return Finding.passed(messages.DESIGNER)
    if scope.kind == Scope.Kind.GLOBAL:
        return Finding.failed(messages.GLOBAL_NEEDS_DESIGNER)
    if case.access.may(Right.PROPOSE, scope) or (case.access.may(Right.PRESET, scope) and not scope.is_personal):
        return Finding.passed(messages.MAY_PROPOSE)
    return Finding.failed(messages.MAY_NOT_PROPOSE)


def check_scope(case: Case) -> Finding:
    """Intake has made any move already, so that the text never lay in the wrong scope."""
    requested, scope = case.candidate.requested_scope, case.scope
    if not scope.is_personal and (looks_like_a_name(case.candidate.subject) or is_about_one_person(case.text)):
        return Finding.doubted(messages.ABOUT_ONE_PERSON)
    if scope.key != requested.key:
        return Finding.passed(messages.MOVED, requested=requested.key, scope=scope.key)
    return Finding.passed(messages.SMALLEST_SCOPE)
