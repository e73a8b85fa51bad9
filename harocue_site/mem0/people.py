"""mem0's clients send no `On-Behalf-Of`. With a delegate's token, `user_id` or a memory's id names the person."""

from copy import copy
from uuid import UUID

from django.db.models import Q

from approvals.models import Reading
from harocue_site.mem0.filters import Filtered
from harocue_site.mem0.writing import MESSAGES_ADDED
from memory.access import Access
from memory.accounts.delegation import act_for_if_delegate
from memory.api.base import ApiRequest
from memory.claims.changes import find_latest_version
from memory.core.errors import NotFoundError
from memory.models import Claim, Event, Scope, Token
from memory.scopes.tree import find_scope


def act_for_user(request: ApiRequest, wanted: Filtered) -> None:
    """A call that names several people, or anything beside one, is made with the account's other roles."""
    keys = {branch.ids.personal(request.auth.account) for branch in wanted.branches()}
    if len(keys) == 1 and (key := keys.pop()):
        _act_for(request, find_scope(key))


def act_for_event(request: ApiRequest, event_id: UUID) -> None:
    wanted = Q(pk__in=Reading.objects.filter(pk=event_id).values("conversation__scope"))
    if update := Event.objects.filter(action=MESSAGES_ADDED.action, subject_id=event_id).first():
        wanted = Q(candidates__in=update.details["candidate_ids"][:1])
    if scope := Scope.objects.filter(wanted).first():
        _act_for(request, scope)


def narrow_token_to_claim(token: Token, claim_id: UUID) -> Token:
    scope = Scope.objects.filter(claims=claim_id).first()
    return _as_delegate(token, scope) if scope else token


def find_memory(token: Token, claim_id: UUID, *, in_any_status: bool = False) -> tuple[Token, Claim]:
    """A served claim, and the token as it acts on it. An id of a person's memory leads to its latest version."""
    token = narrow_token_to_claim(token, claim_id)
    access = Access(token.account)
    claim = access.claim(claim_id)
    if token.account.acting_for and not claim.served:
        claim = access.claim(find_latest_version(claim).pk)
    if not (claim.served or in_any_status):
        raise NotFoundError
    return token, claim


def find_memory_to_delete(token: Token, claim_id: UUID) -> tuple[Token, Claim]:
    """A person's memory need not be served: deleting one that they asked to have forgotten confirms that."""
    token, claim = find_memory(token, claim_id, in_any_status=True)
    if claim.forgotten_at or not (claim.served or token.account.acting_for):
        raise NotFoundError
    return token, claim


def _act_for(request: ApiRequest, scope: Scope) -> None:
    request.auth = _as_delegate(request.auth, scope)
    request.access = Access(request.auth.account)


def _as_delegate(token: Token, scope: Scope) -> Token:
    acting = copy(token)
    acting.account = act_for_if_delegate(token.account, scope)
    return acting
