"""Requests to remove a claim.

An agent's request changes nothing until a reviewer or the owner answers it. A person's own request, relayed by their
delegate, takes the claim out of use at once and waits only for them to confirm the erasure.
"""

from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.claims.versions import draft_from_claim
from approvals.intake import submission
from approvals.intake.drafting import cite_own_words
from approvals.messages import notices
from approvals.models import Candidate, RemovalRequest
from memory.access import OWNER, Access, Right, find_holders
from memory.claims.changes import retract
from memory.core.errors import ForbiddenError, NotFoundError, StaleError
from memory.events import EventType
from memory.models import Account, Claim, Evidence, Notice, Role
from memory.models.vocabulary import Authority, Status
from memory.notices.inbox import notify
from memory.scopes.tree import lock_scopes

REMOVAL_REQUESTED = EventType("removal.requested", gettext_lazy("Removal requested"))
REMOVAL_ANSWERED = EventType("removal.answered", gettext_lazy("Removal request answered"))

Answer = RemovalRequest.Answer


@transaction.atomic
def request_removal(
    claim_id: UUID, reason: str = "", *, actor: Account, said_in: Evidence | None = None
) -> RemovalRequest:
    """Asks a reviewer to remove a claim that the actor can read. Asking again gives the request that is open."""
    claim = _lock_claim(Access(actor), claim_id)
    earlier = RemovalRequest.objects.open().filter(claim=claim).first()
    return earlier or _save_request(RemovalRequest(claim=claim, requester=actor, evidence=said_in), reason)


@transaction.atomic
def withhold_claim(claim_id: UUID, *, actor: Account, said_in: Evidence) -> RemovalRequest:
    """Retracts a claim that its owner asked to have forgotten, and keeps the request open until they confirm."""
    access = Access(actor)
    claim = _lock_claim(access, claim_id)
    if not access.owns(claim.scope):
        raise ForbiddenError(_("Only the person whose memory it is may do this."))
    request = _save_request(RemovalRequest(claim=claim, requester=actor, evidence=said_in, by_person=True))
    retract(claim, actor=actor, cause_id=request.pk)
    return request


def find_open_removal_requests(access: Access) -> QuerySet[RemovalRequest]:
    """Those that this account may answer. A person's own words and requests are left to that person."""
    is_owned = Q(claim__scope__in=[scope.pk for role, scope in access.held if role == OWNER])
    is_for_reviewers = Q(by_person=False) & ~Q(claim__authority=Authority.USER)
    requests = RemovalRequest.objects.open().filter(is_owned | (is_for_reviewers & ~Q(requester=access.account)))
    return access.restrict(requests, Right.DECIDE, field="claim__scope").select_related("claim__scope", "requester")


def get_removal_request(access: Access, request_id: UUID) -> RemovalRequest:
    """An open request that this account may answer, or the refusal that says why it may not."""
    if request := find_open_removal_requests(access).filter(pk=request_id).first():
        return request
    access.get(Claim.objects.all(), _get_claim_id(request_id), Right.DECIDE)
    if RemovalRequest.objects.open().filter(pk=request_id).exists():
        raise ForbiddenError(_("This request is for another reviewer, or for the person whose memory it is."))
    raise StaleError(_("This removal request has been answered, or its memory is gone already."))


@transaction.atomic
def answer_removal_request(request_id: UUID, answer: Answer, *, actor: Account) -> RemovalRequest:
    """`remove` retracts the claim, and is no overturn. `keep` leaves it in use, or writes a withheld one again."""
    access = Access(actor)
    lock_scopes(get_removal_request(access, request_id).claim.scope_id)
    request = get_removal_request(access, request_id)
    request.answer, request.answered_by, request.answered_at = answer, actor, timezone.now()
    request.save(update_fields=["answer", "answered_by", "answered_at"])
    claim = request.claim
    REMOVAL_ANSWERED.record(
        actor=actor, scope_id=claim.scope_id, claim_id=claim.pk, subject_id=request.pk, answer=answer
    )
    if request.by_person and answer == Answer.KEEP:
        _write_again(claim, actor=actor)
    elif not request.by_person and answer == Answer.REMOVE:
        retract(claim, actor=actor, cause_id=request.pk)
        if claim.scope.is_personal and not access.may(Right.ERASE, claim.scope):
            _ask_admins_to_erase(claim, actor=actor)
    return request


def _lock_claim(access: Access, claim_id: UUID) -> Claim:
    lock_scopes(access.claim(claim_id).scope_id)
    claim = access.claim(claim_id)
    if claim.status in (Status.RETRACTED, Status.FORGOTTEN):
        raise StaleError(_("This memory has been removed already."))
    return claim


def _save_request(request: RemovalRequest, reason: str = "") -> RemovalRequest:
    claim = request.claim
    request.event = REMOVAL_REQUESTED.record(
        actor=request.requester, scope_id=claim.scope_id, claim_id=claim.pk, subject_id=request.pk, note=reason
    )
    request.save(force_insert=True)
    return request


def _get_claim_id(request_id: UUID) -> UUID:
    claim_id = RemovalRequest.objects.filter(pk=request_id).values_list("claim", flat=True).first()
    if claim_id is None:
        raise NotFoundError
    return claim_id


def _write_again(claim: Claim, *, actor: Account) -> None:
    """Submits the text as the owner's own, so that the conflict gate compares it with what was written meanwhile."""
    case = draft_from_claim(claim, claim.scope, Candidate.Entrance.PAGE, actor)
    case.candidate.authority, case.candidate.only_with = Authority.USER, None
    submission.store(replace(case, exhibits=case.exhibits or [cite_own_words(case.candidate, actor)]))


def _ask_admins_to_erase(claim: Claim, *, actor: Account) -> None:
    told = notices.ERASURE_WANTED(actor=actor.name, scope=claim.scope.key)
    notify(find_holders(Role.ADMIN, claim.scope), Notice.Topic.INCIDENT, told, reverse("forget-claim", args=[claim.pk]))
