"""The authority gate: may this writer legislate here, and is this the smallest scope that fits?"""

import re
from collections.abc import Iterator

from django.utils.translation import gettext_noop

from approvals.gates.case import Case
from approvals.models import Candidate
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding
from approvals.verdicts.outcomes import Reason
from memory.access import Right
from memory.models import Scope
from memory.models.vocabulary import Authority, ClaimType

ABOUT_ONE_PERSON = re.compile(
    r"""
    ^\W*(?i:(the|this)\ user(?!\ (interface|table|model|guide|service|id|list|input))|my|he|she|his|her)\b
    | ^\W*User\ (?:is|has|likes|prefers|wants)\b
    | (?:^|[\s,])I(?:\ [a-z]|['’](?:m|d|ve|ll)\b)
    | ^\W*(?!(?:The|Our|This|Everyone|Nobody|Team)\b)[A-Z][a-z]+(?:\ [A-Z][a-z]+)?
        \ (?:prefers|likes|dislikes|loves|hates|enjoys|is\ allergic)\b
    | ^\W*[我他她](?![们司方国])
    | ^\W*(?:该|这位|这个)?用户(?:更|很|不|最|比较)?(?:喜欢|偏好|讨厌|习惯|希望|对.{1,12}过敏|住在)
    """,
    re.VERBOSE,
)


def authority(case: Case) -> Iterator[Check]:
    yield may_legislate(case)
    yield Check("scope", smallest_scope(case))


def may_legislate(case: Case) -> Check:
    return Check("authority", _standing(case), Reason.NO_AUTHORITY)


def _standing(case: Case) -> Finding:
    candidate, scope = case.candidate, case.scope
    if candidate.entrance == Candidate.Entrance.PUBLICATION:
        return Finding.passed(gettext_noop("Whoever is responsible for a claim may ask to publish it."))
    if candidate.authority == Authority.USER and case.access.owns(scope):
        return Finding.passed(gettext_noop("The owner decides what is remembered here."))
    if candidate.authority == Authority.DESIGNER and case.access.may(Right.PRESET, scope):
        if scope.is_personal or (candidate.type == ClaimType.PREFERENCE and _is_about_one_person(case)):
            return Finding.failed(gettext_noop("A designer presets shared knowledge, never a person's own memory."))
        return Finding.passed(gettext_noop("A designer may preset shared knowledge."))
    if scope.kind == Scope.Kind.GLOBAL:
        return Finding.failed(gettext_noop("Only a designer may propose to global."))
    if case.access.may(Right.PROPOSE, scope) or (case.access.may(Right.PRESET, scope) and not scope.is_personal):
        return Finding.passed(gettext_noop("The writer may propose here."))
    return Finding.failed(gettext_noop("It belongs in a scope where the writer may not propose."))


def smallest_scope(case: Case) -> Finding:
    """Intake has made any move already, so that the text never lay in the wrong scope."""
    requested, scope = case.candidate.requested_scope, case.scope
    if scope.key != requested.key:
        why = gettext_noop("It was moved from %(requested)s to %(scope)s, the smallest scope that fits.")
        return Finding.passed(why, requested=requested.key, scope=scope.key)
    if not scope.is_personal and not case.candidate.subject and _is_about_one_person(case):
        return Finding.doubted(gettext_noop("It seems to be about one person, but everyone here would be served it."))
    return Finding.passed(gettext_noop("No smaller scope fits."))


def _is_about_one_person(case: Case) -> bool:
    return bool(ABOUT_ONE_PERSON.search(case.text))
