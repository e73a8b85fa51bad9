"""New versions of a stored claim, by its owner or a reviewer. The old version stays in the claim's history."""

from collections.abc import Callable
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.claims.allowed import ClaimAction, claim_for
from approvals.claims.versions import draft_from
from approvals.gates.case import Case
from approvals.gates.conflict import against_neighbours, was_forgotten
from approvals.gates.neighbours import Neighbours, neighbours_of
from approvals.intake import submission
from approvals.intake.drafting import own_words
from approvals.judging.admission import admit
from approvals.judging.observations import absorb
from approvals.ladder import levels
from approvals.ladder.overturns import overturn
from approvals.models import Candidate, Exhibit, Overturn
from approvals.review.edits import narrower_scope, reword
from approvals.verdicts.outcomes import Outcome
from memory.access import Access
from memory.claims import changes
from memory.core.errors import InvalidError, StaleError
from memory.events import EventType
from memory.models import Account, Claim, Evidence, Mark, Relation, Scope
from memory.models.vocabulary import Authority, Grade
from memory.scopes.tree import lock_scopes
from memory.search import index

CLAIM_REVISED = EventType("claim.revised", gettext_lazy("New version of a claim"))

REVISION = Candidate.Entrance.REVISION


def confirm_claim(claim_id: UUID, *, actor: Account) -> Candidate:
    """The owner vouches for it. It keeps the quotes that will last, or else rests on their word."""
    old = claim_for(Access(actor), claim_id, ClaimAction.CONFIRM)
    case = draft_from(old, old.scope, REVISION, old.writer)
    case.candidate.authority = Authority.USER
    lasting = [exhibit for exhibit in case.exhibits if exhibit.evidence.expires_at is None]
    case = replace(case, exhibits=lasting or [own_words(case.candidate, actor)])
    return _revise(old, case, ClaimAction.CONFIRM, actor=actor)


def correct_claim(claim_id: UUID, text: str, *, wrong: bool, actor: Account) -> Candidate:
    """The owner's own words take its place: from the start if it was wrong, and from now if things changed."""
    old = claim_for(Access(actor), claim_id, ClaimAction.CORRECT)
    case = draft_from(old, old.scope, REVISION, actor)
    candidate = case.candidate
    candidate.authority, candidate.grade = Authority.USER, Grade.DETERMINISTIC
    candidate.pipeline = candidate.task = candidate.mechanism = ""
    if wrong:
        candidate.valid_from = old.valid_from
    if old.valid_until and old.valid_until <= timezone.now():
        candidate.valid_until = None
    _put_in_other_words(case, text)
    case = replace(case, exhibits=[own_words(candidate, actor)])
    return _revise(old, case, ClaimAction.CORRECT, actor=actor, wrong=wrong)


def reword_claim(claim_id: UUID, text: str, *, actor: Account) -> Candidate:
    """New words in an org or `global` are a publication, so there they wait for a second person."""
    access = Access(actor)
    old = claim_for(access, claim_id, ClaimAction.REWORD)
    if not old.scope.is_wide:
        case = draft_from(old, old.scope, REVISION, old.writer)
        _put_in_other_words(case, text)
        return _revise(old, case, ClaimAction.REWORD, actor=actor)
    case = draft_from(old, old.scope, Candidate.Entrance.PUBLICATION, actor)
    case.candidate.replaces = old
    _put_in_other_words(case, text)
    with transaction.atomic():
        lock_scopes(old.scope_id)
        claim_for(access, claim_id, ClaimAction.REWORD)
        return submission.store(case)


def lower_claim(claim_id: UUID, confidence: float, *, actor: Account) -> Candidate:
    old = claim_for(Access(actor), claim_id, ClaimAction.LOWER)
    if confidence >= old.confidence:
        raise InvalidError("confidence", _("It must be lower than %(usual)s.") % {"usual": old.confidence})
    case = draft_from(old, old.scope, REVISION, old.writer)
    return _revise(old, case, ClaimAction.LOWER, actor=actor, confidence=confidence)


def narrow_claim(claim_id: UUID, key: str, *, actor: Account) -> Candidate:
    access = Access(actor)
    old = claim_for(access, claim_id, ClaimAction.NARROW)
    return narrow(old, narrower_scope(old, key, access), actor=actor)


def narrow(old: Claim, scope: Scope, *, actor: Account | None) -> Candidate:
    """With no actor, it is the org's policy that narrows."""
    return _revise(old, draft_from(old, scope, REVISION, old.writer), ClaimAction.NARROW, actor=actor)


def _put_in_other_words(case: Case, text: str) -> None:
    if text == case.text:
        raise InvalidError("text", _("These are the words that it has already."))
    reword(case, text)
    case.candidate.entities = [name for name in case.candidate.entities if name.casefold() in text.casefold()]


def _revise(
    old: Claim,
    case: Case,
    action: ClaimAction,
    *,
    actor: Account | None,
    wrong: bool = False,
    confidence: float | None = None,
) -> Candidate:
    stored = index.stored_vector(old.pk) if case.text == old.text else None
    case.vector = index.vector_of(case.text) if stored is None else stored
    still_holds = _compared_with_the_rest(case, old)
    with transaction.atomic():
        epoch = lock_scopes(old.scope_id, case.scope.pk)[case.scope.pk].epoch
        if epoch != case.candidate.scope_epoch or _standing(old.pk) != _standing_of(old) or not still_holds():
            raise StaleError(_("The claim, or one like it, changed just now. Look at it again."))
        if barred := was_forgotten(case):
            raise StaleError(str(barred.finding.message))
        new = _admit_in_place_of(old, case, approver=actor, confidence=confidence)
        _end(old, new, case.candidate, actor=actor, wrong=wrong)
        CLAIM_REVISED.record(
            actor=actor, scope_id=new.scope_id, claim_id=new.pk, subject_id=case.candidate.pk, how=action, of=old.pk
        )
    return case.candidate


def _compared_with_the_rest(case: Case, old: Claim) -> Callable[[], bool]:
    """Runs the judge, and gives a test for under the lock: whether it has read all that it should have."""
    if case.text == old.text and old.served and not (case.scope.is_personal and old.scope != case.scope):
        return lambda: True  # these words are served here already

    pairs = Relation.objects.filter(kind=Relation.Kind.COEXISTS_WITH).values_list("claim", "other")
    ruled_on = {old.pk, *(pk for pair in pairs.filter(claim=old).union(pairs.filter(other=old)) for pk in pair)}

    def rest() -> Neighbours:
        return Neighbours([each for each in neighbours_of(case, with_waiting=False).claims if each.pk not in ruled_on])

    read = rest()
    for check in against_neighbours(case, read):
        if check.outcome:
            why = _("Another memory stands in the way, and has to be dealt with first. %(why)s")
            raise StaleError(why % {"why": check.finding.message})
    return lambda: rest().ids == read.ids


def _standing(claim_id: UUID) -> tuple[object, ...]:
    return _standing_of(Claim.objects.with_status().get(pk=claim_id))


def _standing_of(claim: Claim) -> tuple[object, ...]:
    return claim.status, claim.support, claim.is_replaced


def _admit_in_place_of(old: Claim, case: Case, *, approver: Account | None, confidence: float | None) -> Claim:
    """No gate judges it and nobody decides it in a queue, so it counts in no funnel and earns no lane anything."""
    candidate = case.candidate
    candidate.replaces, candidate.outcome = old, Outcome.WRITTEN
    if candidate.writer == old.writer:
        candidate.created_at = old.proposed_at  # the trace follows when the writer first said it
    if case.text == old.text and case.scope == old.scope:
        candidate.lane = levels.lane_of(old)
    cited = [exhibit.evidence for exhibit in case.exhibits]
    sources = [evidence.excerpt_of_id if evidence._state.adding else evidence.pk for evidence in cited]
    if Evidence.objects.filter(pk__in=sources, erased_at__isnull=False).exists():
        raise StaleError(_("Its evidence was erased just now."))
    candidate.save(force_insert=True)
    Evidence.objects.bulk_create(evidence for evidence in cited if evidence._state.adding)
    Exhibit.objects.bulk_create(case.exhibits)
    new = admit(case, approver=approver, confidence=None if case.is_owners else confidence or old.confidence)
    candidate.save(update_fields=["claim"])
    return new


def _end(old: Claim, new: Claim, cause: Candidate, *, actor: Account | None, wrong: bool) -> None:
    for held in old.candidates.filter(outcome=Outcome.HYPOTHESIS, decided_at=None):
        absorb(held, cause)  # or it could be rescued beside its new version
    if wrong and actor:
        changes.retract(old, actor=actor, cause_id=cause.pk, successor=new)
        overturn(old, Overturn.Cause.CORRECTION, actor=actor)
        return
    changes.supersede(old, new, actor=actor, cause_id=cause.pk)
    changes.end_conflicts(old, actor=actor)
    if new.writer_id == old.writer_id:
        for flag in old.marks.filter(kind=Mark.Kind.FLAGGED, lifted_at=None):
            changes.mark_claim(new, Mark.Kind.FLAGGED, actor=actor, cause_id=flag.cause_id)
