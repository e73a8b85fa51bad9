"""Reading and deleting by key, for stores that expect to read back what they wrote. A write is an ordinary proposal."""

from dataclasses import dataclass
from typing import Self

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from pydantic import Field, model_validator

from approvals.claims.removals import request_removal
from approvals.judging.withdrawal import withdraw_candidate
from approvals.models import Candidate
from approvals.verdicts.outcomes import WAITING, Outcome, Reason
from memory.access import Access, Right
from memory.core.inputs import Input, Key, Label, Name
from memory.core.paging import DEFAULT_LIMIT, Page, fetch_page
from memory.models import Account, Claim, Scope
from memory.recall import record_exposures
from memory.scopes.tree import get_scope, lock_scopes
from memory.search.filters import match_text
from memory.wording.secrets import mask_secrets

MAX_PENDING = 1_000


class KeyRef(Input):
    scope: Key
    key: Name
    task: Label | None = Field(None, description="Your own pending values count only in the task that sent them.")


class KeyQuery(Input):
    scope: Key
    key: Name | None = None
    prefix: Label | None = Field(None, description="With neither `key` nor `prefix`, all keys are read.")
    task: Label | None = Field(None, description="Your own pending values are read only in the task that sent them.")
    pending_only: bool = False
    cursor: str | None = None
    limit: int = Field(DEFAULT_LIMIT, ge=1, le=200, description="Of served values. Pending ones all come first.")

    @model_validator(mode="after")
    def _check_one_selector(self) -> Self:
        if self.key and self.prefix:
            raise ValueError(_("Give a key or a prefix, not both."))
        return self


@dataclass(frozen=True)
class KeyDeletion:
    withdrawn: int
    still_served: bool


def read_keys(query: KeyQuery, *, actor: Account) -> Page[Claim | Candidate]:
    """One value for each key of one scope: the task's own pending one, or else the served one, which is exposed."""
    scope = get_scope(Access(actor), query.scope, Right.READ)
    wanted = Q(key=query.key) if query.key else match_text("key", "startswith", query.prefix) if query.prefix else Q()
    own = _find_own_pending(scope, query.task, actor).filter(wanted).order_by("-created_at")[:MAX_PENDING]
    pending: dict[str, Candidate] = {}
    for candidate in own:
        pending.setdefault(candidate.key, candidate)
    if query.pending_only:
        return Page(list(pending.values()), None)

    served = _find_served(scope)
    # Two can hold one key after a reviewer has ruled that both are true.
    newer = served.filter(key=OuterRef("key"), created_at__gt=OuterRef("created_at"))
    current = served.filter(wanted, ~Exists(newer)).exclude(key__in=pending)
    page = fetch_page(current, query.cursor, query.limit, newest_first=True)
    record_exposures(scope, page.items, task=query.task or "", actor=actor)
    return Page([*([] if query.cursor else pending.values()), *page.items], page.next)


@transaction.atomic
def delete_key(ref: KeyRef, *, actor: Account) -> KeyDeletion:
    """Withdraws the task's own pending values. A served value stays, and a reviewer is asked to remove it."""
    access = Access(actor)
    scope = get_scope(access, ref.scope, Right.READ)
    access.require(Right.PROPOSE, scope)
    lock_scopes(scope.pk)
    pending = list(_find_own_pending(scope, ref.task, actor).filter(key=ref.key))
    for candidate in pending:
        withdraw_candidate(candidate, Reason.KEY_DELETED, actor=actor)
    served = list(_find_served(scope).filter(key=ref.key))
    for claim in served:
        request_removal(claim.pk, actor=actor)
    return KeyDeletion(withdrawn=len(pending), still_served=bool(served))


def _find_served(scope: Scope) -> QuerySet[Claim]:
    return Claim.objects.served().keyed().filter(scope=scope.pk, only_with=None)


def _find_own_pending(scope: Scope, task: str | None, writer: Account) -> QuerySet[Candidate]:
    if not task:
        return Candidate.objects.none()
    own = Candidate.objects.filter(task=mask_secrets(task), writer=writer, scope=scope.pk, forgotten_at=None)
    return own.filter(outcome__in=[Outcome.PENDING, *WAITING]).exclude(key="")
