"""A reviewer's changes to a candidate: other words, a narrower scope, less confidence."""

from copy import copy
from dataclasses import replace

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from approvals.gates.authority import may_legislate
from approvals.gates.case import Case
from approvals.gates.conflict import was_forgotten
from approvals.gates.truth import citation
from approvals.judging.admission import confidence_of
from approvals.models import Action, Exhibit
from approvals.review.inputs import Ruling
from approvals.verdicts.findings import Result
from memory.access import Access, Right
from memory.core.digests import fingerprint
from memory.core.errors import InvalidError, StaleError
from memory.models import Claim, Evidence, Scope
from memory.models.claims import Statement
from memory.models.vocabulary import Authority, Status
from memory.scopes.tree import get_scope, made
from memory.search import index
from memory.wording.secrets import find_secrets


def amended(case: Case, ruling: Ruling, access: Access) -> Case:
    """The case as the ruling would have it, on a copy of the candidate. It may run a model, and saves nothing."""
    _check_fields(case, ruling)
    proposed = case
    case = replace(case, candidate=copy(case.candidate), exhibits=[copy(exhibit) for exhibit in case.exhibits])
    reworded = ruling.action != Action.REJECT and ruling.text not in (None, case.text)
    if reworded and ruling.text:
        reword(case, ruling.text)
    if ruling.action == Action.NARROW and ruling.scope:
        case = _narrowed(case, ruling.scope, access)
    if ruling.action != Action.REJECT and not case.readable:
        raise StaleError(_("Its evidence can no longer be read, so it can only be rejected."))
    if ruling.action == Action.RESCUE:
        _check_what_no_rescue_overrules(case)
    case.vector = index.vector_of(case.text) if reworded else proposed.vector
    return case


def save_amendments(case: Case) -> None:
    """Under the scope's lock. A narrowed candidate gives up its sources and keeps its quotes."""
    if Evidence.objects.filter(pk__in=[each.evidence_id for each in case.readable], erased_at__isnull=False).exists():
        raise StaleError(_("Its evidence was erased just now."))
    if excerpts := [exhibit for exhibit in case.exhibits if exhibit.pk is None]:
        case.candidate.exhibits.all().delete()
        Evidence.objects.bulk_create(exhibit.evidence for exhibit in excerpts)
        Exhibit.objects.bulk_create(excerpts)


def _check_fields(case: Case, ruling: Ruling) -> None:
    if ruling.action in (Action.REJECT, Action.RESCUE) and not (ruling.reason or "").strip():
        raise InvalidError("reason", _("Give a reason."))
    if (ruling.scope is None) == (ruling.action == Action.NARROW):
        raise InvalidError("scope", _("It is needed to narrow, and means nothing with any other action."))
    if (ruling.confidence is None) == (ruling.action == Action.LOWER_CONFIDENCE):
        raise InvalidError(
            "confidence", _("It is needed to lower confidence, and means nothing with any other action.")
        )
    if ruling.confidence is not None and ruling.confidence >= (usual := confidence_of(case)):
        raise InvalidError("confidence", _("It must be lower than %(usual)s.") % {"usual": usual})


def reword(case: Case, text: str) -> None:
    case.candidate.text, case.candidate.fingerprint = text, fingerprint(text)
    if find_secrets(text):
        raise InvalidError("text", _("It holds a credential."))
    if barred := was_forgotten(case):
        raise InvalidError("text", str(barred.finding.message))
    if not case.is_owners and (finding := case.judge.injection(text, [])).result is Result.FAIL:
        raise InvalidError("text", str(finding.message))


def narrower_scope(statement: Statement, key: str, access: Access) -> Scope:
    wide, scope = statement.scope, get_scope(access, key, Right.DECIDE)
    if scope == wide or not wide.contains(scope) or scope.kind == Scope.Kind.USERS:
        raise InvalidError("scope", _("It must lie below %(scope)s.") % {"scope": wide.key})
    if scope.is_personal and statement.authority == Authority.DESIGNER:
        raise InvalidError("scope", _("A designer presets shared knowledge, never a person's own memory."))
    with transaction.atomic():
        return made(scope, actor=access.account)


def _narrowed(case: Case, key: str, access: Access) -> Case:
    scope = narrower_scope(case.candidate, key, access)
    case.candidate.scope, case.candidate.scope_epoch = scope, scope.epoch
    return replace(case, exhibits=[exhibit.quoted_into(scope.pk) for exhibit in case.exhibits])


def _check_what_no_rescue_overrules(case: Case) -> None:
    """A rejection ends the run, so these may never have been asked."""
    if Claim.objects.in_status(Status.QUARANTINED).filter(Q(pk=case.candidate.claim_id)).exists():
        raise StaleError(_("It cannot be rescued while its hypothesis is in quarantine."))
    for check in (citation(case), may_legislate(case)):
        if check.outcome:
            raise StaleError(_("It cannot be rescued. %(why)s") % {"why": check.finding.message})
