"""A reviewer's changes to a candidate: other words, a narrower scope, less confidence."""

from copy import copy
from dataclasses import replace

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from approvals.gates.authority import may_legislate
from approvals.gates.case import Case
from approvals.gates.conflict import was_forgotten
from approvals.gates.nearness import SAME_TOPIC
from approvals.gates.screen import screen
from approvals.gates.truth import check_citation
from approvals.judging.admission import compute_confidence
from approvals.models import Action, Exhibit
from approvals.review.inputs import Ruling
from approvals.verdicts.outcomes import WAITING, Outcome
from memory.access import Access, Right
from memory.core.digests import fingerprint
from memory.core.errors import InvalidError, StaleError
from memory.models import Claim, Evidence, Scope
from memory.models.claims import Statement
from memory.models.vocabulary import Authority, Status
from memory.scopes.tree import ensure_saved, get_scope
from memory.search import index
from memory.wording.secrets import find_secrets

ABOUT_EVIDENCE = ("evidence", "origin")


def apply_edits(case: Case, ruling: Ruling, access: Access) -> Case:
    """The case as the ruling would have it, on a copy of the candidate. It may run a model, and saves nothing."""
    _check_fields(case, ruling)
    proposed = case
    case = replace(case, candidate=copy(case.candidate), exhibits=[copy(exhibit) for exhibit in case.exhibits])
    is_reworded = ruling.action != Action.REJECT and ruling.text not in (None, case.text)
    if is_reworded and ruling.text:
        change_text(case, ruling.text)
    if ruling.action == Action.NARROW and ruling.scope:
        case = _move_to(case, ruling.scope, access)
    if ruling.action != Action.REJECT and not case.readable:
        raise StaleError(_("The candidate's evidence was erased or has expired, so it can only be rejected."))
    if ruling.action != Action.REJECT and case.candidate.outcome not in (*WAITING, Outcome.WRITTEN):
        _check_what_no_rescue_overrules(case)
    case.vector = index.embed_text(case.text) if is_reworded else proposed.vector
    if case.candidate.publishes_id and case.vector @ proposed.vector < SAME_TOPIC:
        raise InvalidError("text", _("A publication takes the place of its original, so an edit must keep its topic."))
    return case


def save_edits(case: Case) -> None:
    """Under the scope's lock. A narrowed candidate gives up its sources and keeps its quotes."""
    if Evidence.objects.filter(pk__in=[each.evidence_id for each in case.readable], erased_at__isnull=False).exists():
        raise StaleError(_("The candidate's evidence was erased just now."))
    if excerpts := [exhibit for exhibit in case.exhibits if exhibit.evidence._state.adding]:
        Evidence.objects.bulk_create(exhibit.evidence for exhibit in excerpts)
        Exhibit.objects.bulk_update(excerpts, ["evidence", "start", "end"])


def change_text(case: Case, text: str) -> None:
    """Puts a person's words in the candidate's place, unless the screen would reject them from an agent."""
    candidate = case.candidate
    before, after = candidate.text.casefold(), text.casefold()
    candidate.entities = [
        name for name in candidate.entities if name.casefold() in after or name.casefold() not in before
    ]
    candidate.text, candidate.fingerprint = text, fingerprint(text)
    if find_secrets(text):
        raise InvalidError("text", _("The text contains a secret. Say where the secret is kept instead."))
    if barred := was_forgotten(case):
        raise InvalidError("text", str(barred.finding.message))
    for check in screen(replace(case, exhibits=[])):
        if check.outcome and check.name not in ABOUT_EVIDENCE:
            raise InvalidError("text", str(check.finding.message))


def _check_fields(case: Case, ruling: Ruling) -> None:
    if ruling.action in (Action.REJECT, Action.RESCUE) and not (ruling.reason or "").strip():
        raise InvalidError("reason", _("Give a reason."))
    if (ruling.scope is None) == (ruling.action == Action.NARROW):
        raise InvalidError("scope", _("The action narrow needs a scope, and no other action takes one."))
    if (ruling.confidence is None) == (ruling.action == Action.LOWER_CONFIDENCE):
        raise InvalidError("confidence", _("The action lower_confidence needs a confidence, and no other takes one."))
    if ruling.text not in (None, case.text) and case.candidate.outcome == Outcome.WRITTEN:
        raise InvalidError("text", _("Settle the conflict first. The memory can be reworded afterwards."))
    if ruling.confidence is not None and ruling.confidence >= (usual := compute_confidence(case)):
        raise InvalidError("confidence", _("Choose a confidence below %(usual)s.") % {"usual": f"{usual:.0%}"})


def get_narrower_scope(statement: Statement, key: str, access: Access) -> Scope:
    wide, scope = statement.scope, get_scope(access, key, Right.DECIDE)
    if scope == wide or not wide.contains(scope) or scope.kind == Scope.Kind.USERS:
        raise InvalidError("scope", _("Choose a scope inside %(scope)s.") % {"scope": wide.key})
    if scope.is_personal and statement.authority == Authority.DESIGNER:
        raise InvalidError("scope", _("A designer presets shared knowledge, never a person's own memory."))
    with transaction.atomic():
        return ensure_saved(scope, actor=access.account)


def _move_to(case: Case, key: str, access: Access) -> Case:
    scope = get_narrower_scope(case.candidate, key, access)
    case.candidate.scope, case.candidate.scope_epoch = scope, scope.epoch
    excerpts = [exhibit.quoted_into(scope.pk) for exhibit in case.exhibits]
    for excerpt, exhibit in zip(excerpts, case.exhibits, strict=True):
        excerpt.pk = exhibit.pk
    return replace(case, exhibits=excerpts)


def _check_what_no_rescue_overrules(case: Case) -> None:
    """A rejection ends the run, so these may never have been asked."""
    if Claim.objects.in_status(Status.QUARANTINED).filter(Q(pk=case.candidate.claim_id)).exists():
        raise StaleError(_("The candidate cannot be rescued while its memory is in quarantine."))
    for check in (check_citation(case), may_legislate(case)):
        if check.outcome:
            raise StaleError(_("The candidate cannot be rescued. %(why)s") % {"why": check.finding.message})
