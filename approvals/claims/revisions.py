"""New versions of a stored claim, by its owner or a reviewer. The old version stays in the claim's history."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.claims.allowed import ClaimAction, get_claim_for
from approvals.claims.versions import draft_from_claim
from approvals.gates.case import Case
from approvals.gates.conflict import check_neighbours, was_forgotten
from approvals.gates.neighbours import Neighbours, find_neighbours
from approvals.gates.screen import screen
from approvals.gates.truth import check_support
from approvals.intake import submission
from approvals.intake.drafting import cite_own_words
from approvals.judging.admission import admit
from approvals.judging.observations import absorb_candidate
from approvals.ladder import levels
from approvals.ladder.copies import find_scopes_with_copies
from approvals.ladder.overturns import overturn
from approvals.models import Candidate, Exhibit, Overturn
from approvals.review.edits import change_text, get_narrower_scope
from approvals.review.recheck import as_doubt, needs_showing
from approvals.verdicts.checks import Check, Verdict
from approvals.verdicts.outcomes import Outcome, Reason
from memory.access import Access
from memory.claims import changes
from memory.core.errors import InvalidError, StaleError
from memory.events import EventType
from memory.models import Account, Claim, Evidence, Mark, Relation, Scope
from memory.models.claims import find_exceptions
from memory.models.vocabulary import Authority, Grade, Status
from memory.scopes.tree import lock_scopes
from memory.search import index

CLAIM_REVISED = EventType("claim.revised", gettext_lazy("New version of a memory"))

REVISION = Candidate.Entrance.REVISION


def confirm_claim(claim_id: UUID, *, actor: Account) -> Candidate:
    """The owner vouches for it. It keeps the quotes that will last, or else rests on their word."""
    old = get_claim_for(Access(actor), claim_id, ClaimAction.CONFIRM)
    case = draft_from_claim(old, old.scope, REVISION, old.writer)
    case.candidate.authority = Authority.USER
    lasting = [exhibit for exhibit in case.exhibits if exhibit.evidence.expires_at is None]
    case = replace(case, exhibits=lasting or [cite_own_words(case.candidate, actor)])
    return _revise(old, case, ClaimAction.CONFIRM, actor=actor)


def correct_claim(claim_id: UUID, text: str, *, wrong: bool, actor: Account, **fields: Any) -> Candidate:
    """The owner's own words take its place: from the start if it was wrong, and from now if things changed.

    `fields` may give it other `metadata`, with its secrets masked, or another `valid_until`.
    """
    old = get_claim_for(Access(actor), claim_id, ClaimAction.CORRECT)
    case = draft_from_claim(old, old.scope, REVISION, actor)
    candidate = case.candidate
    candidate.authority, candidate.grade = Authority.USER, Grade.DETERMINISTIC
    candidate.pipeline = candidate.task = candidate.mechanism = ""
    if wrong:
        candidate.valid_from = old.valid_from
    if old.valid_until and old.valid_until <= timezone.now():
        candidate.valid_until = None
    for name, value in fields.items():
        setattr(candidate, name, value)
    (change_text if fields else _change_wording)(case, text)
    case = replace(case, exhibits=[cite_own_words(candidate, actor)])
    return _revise(old, case, ClaimAction.CORRECT, actor=actor, wrong=wrong)


def reword_claim(claim_id: UUID, text: str, *, actor: Account, despite_doubts: bool = False) -> Candidate:
    """The new version is the reviewer's own writing. In an org or `global` it waits for a second person."""
    access = Access(actor)
    old = get_claim_for(access, claim_id, ClaimAction.REWORD)
    case = draft_from_claim(old, old.scope, Candidate.Entrance.PUBLICATION if old.scope.is_wide else REVISION, actor)
    _change_wording(case, text)
    if not old.scope.is_wide:
        _check_against_evidence(case)
        return _revise(old, case, ClaimAction.REWORD, actor=actor, despite_doubts=despite_doubts)
    case.candidate.replaces = old
    with transaction.atomic():
        lock_scopes(old.scope_id)
        get_claim_for(access, claim_id, ClaimAction.REWORD)
        return submission.store(case)


def lower_claim(claim_id: UUID, confidence: float, *, actor: Account) -> Candidate:
    old = get_claim_for(Access(actor), claim_id, ClaimAction.LOWER)
    if confidence >= old.confidence:
        raise InvalidError("confidence", _("Choose a confidence below %(usual)s.") % {"usual": f"{old.confidence:.0%}"})
    case = draft_from_claim(old, old.scope, REVISION, old.writer)
    return _revise(old, case, ClaimAction.LOWER, actor=actor, confidence=confidence)


def narrow_claim(claim_id: UUID, key: str, *, actor: Account) -> Candidate:
    access = Access(actor)
    old = get_claim_for(access, claim_id, ClaimAction.NARROW)
    return narrow(old, get_narrower_scope(old, key, access), actor=actor)


def narrow(old: Claim, scope: Scope, *, actor: Account | None) -> Candidate:
    """With no actor, it is the org's policy that narrows."""
    if find_exceptions(scope).filter(other=old).exists():
        raise StaleError(_("%(scope)s has an exception to this memory. Retract one of the two.") % {"scope": scope.key})
    return _revise(old, draft_from_claim(old, scope, REVISION, old.writer), ClaimAction.NARROW, actor=actor)


def _change_wording(case: Case, text: str) -> None:
    if text == case.text:
        raise InvalidError("text", _("The memory has these words already."))
    change_text(case, text)


def _check_against_evidence(case: Case) -> None:
    """A rewording keeps the old quotes, so they have to say what it says. Doubts are kept with it."""
    checks = [*screen(case), Check("support", check_support(case), Reason.UNSUPPORTED)]
    if checks[-1].outcome:
        why = _("%(finding)s A rewording must keep the meaning. To change it, retract the memory and propose anew.")
        raise InvalidError("text", why % {"finding": checks[-1].finding.message})
    case.candidate.checks = Verdict([as_doubt(check) for check in checks]).to_json()


def _revise(
    old: Claim,
    case: Case,
    action: ClaimAction,
    *,
    actor: Account | None,
    wrong: bool = False,
    confidence: float | None = None,
    despite_doubts: bool = True,
) -> Candidate:
    stored = index.get_stored_vector(old.pk) if case.text == old.text else None
    case.vector = index.embed_text(case.text) if stored is None else stored
    compared = None if _is_served_there_already(case, old) else _find_other_neighbours(case, old)
    if compared:
        _refuse_conflicts(case, compared, despite_doubts=despite_doubts)
    with transaction.atomic():
        epoch = lock_scopes(*find_scopes_with_copies([old]), case.scope.pk)[case.scope.pk].epoch
        has_changed = _read_status(Claim.objects.with_status().get(pk=old.pk)) != _read_status(old)
        has_new_neighbours = compared and _find_other_neighbours(case, old).ids != compared.ids
        if epoch != case.candidate.scope_epoch or has_changed or has_new_neighbours:
            raise StaleError(_("The memory, or one like it, changed just now. Look at it again."))
        if barred := was_forgotten(case):
            raise StaleError(str(barred.finding.message))
        new = _admit_in_place_of(old, case, approver=actor, confidence=confidence)
        _end_old_version(old, new, case.candidate, action, actor=actor, wrong=wrong)
        CLAIM_REVISED.record(
            actor=actor, scope_id=new.scope_id, claim_id=new.pk, subject_id=case.candidate.pk, how=action, of=old.pk
        )
    return case.candidate


def _is_served_there_already(case: Case, old: Claim) -> bool:
    return case.text == old.text and old.served and not (case.scope.is_personal and old.scope != case.scope)


def _find_other_neighbours(case: Case, old: Claim) -> Neighbours:
    """Leaves out the old version, and the claims that were ruled to coexist with it."""
    pairs = Relation.objects.filter(Q(claim=old) | Q(other=old), kind=Relation.Kind.COEXISTS_WITH)
    ruled_on = {old.pk, *(pk for pair in pairs.values_list("claim", "other") for pk in pair)}
    return find_neighbours(case, with_waiting=False).without([str(pk) for pk in ruled_on])


def _refuse_conflicts(case: Case, neighbours: Neighbours, *, despite_doubts: bool) -> None:
    for check in check_neighbours(case, neighbours):
        named = [each for each in neighbours.claims if each.pk in check.claim_ids and each.status == Status.CURRENT]
        why = " ".join([str(check.finding.message), *(f"“{claim.text}”" for claim in named[:1])])
        if check.outcome:
            raise StaleError(_("%(why)s Deal with that memory first.") % {"why": why})
        if needs_showing(check) and check.finding.raised and not despite_doubts:
            raise StaleError(_("%(why)s If your wording is right, save it despite the doubt.") % {"why": why})


def _read_status(claim: Claim) -> tuple[object, ...]:
    return claim.status, claim.support, claim.is_replaced


def _admit_in_place_of(old: Claim, case: Case, *, approver: Account | None, confidence: float | None) -> Claim:
    """No gate judges it and nobody decides it in a queue, so it counts in no funnel and earns no lane anything."""
    candidate = case.candidate
    candidate.replaces, candidate.outcome = old, Outcome.WRITTEN
    if candidate.writer == old.writer:
        candidate.created_at = old.proposed_at  # the trace follows when the writer first said it
    if case.text == old.text and case.scope == old.scope:
        candidate.lane = levels.find_claim_lane(old)
    cited = [exhibit.evidence for exhibit in case.exhibits]
    sources = [evidence.excerpt_of_id if evidence._state.adding else evidence.pk for evidence in cited]
    if Evidence.objects.filter(pk__in=sources, erased_at__isnull=False).exists():
        raise StaleError(_("The memory's evidence was erased just now."))
    candidate.save(force_insert=True)
    Evidence.objects.bulk_create(evidence for evidence in cited if evidence._state.adding)
    Exhibit.objects.bulk_create(case.exhibits)
    confidence = None if case.is_owners else confidence or old.confidence
    new = admit(case, approver=approver, confidence=confidence, is_edited=case.text != old.text and not case.is_owners)
    candidate.save(update_fields=["claim"])
    return new


def _end_old_version(
    old: Claim, new: Claim, cause: Candidate, action: ClaimAction, *, actor: Account | None, wrong: bool
) -> None:
    for held in old.candidates.filter(outcome=Outcome.HYPOTHESIS, decided_at=None):
        absorb_candidate(held, cause)  # or it could be rescued beside its new version
    if wrong and actor:
        changes.retract(old, actor=actor, cause_id=cause.pk, successor=new)
        overturn(old, Overturn.Cause.CORRECTION, actor=actor, cause_id=cause.pk)
        return
    changes.supersede(old, new, actor=actor, cause_id=cause.pk)
    changes.end_conflicts(old, actor=actor)
    if action != ClaimAction.CORRECT:
        for flag in old.marks.filter(kind=Mark.Kind.FLAGGED, lifted_at=None):
            changes.mark_claim(new, Mark.Kind.FLAGGED, actor=actor, cause_id=flag.cause_id)
