"""One action on many candidates. Each is decided by itself, so one refusal holds up no other."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import Field

from approvals.candidates.visibility import find_visible_candidates
from approvals.models import Action, Candidate
from approvals.review.decisions import decide
from approvals.review.inputs import Ruling
from approvals.review.plans import check_decision
from memory.access import Access, Right
from memory.core.errors import InvalidError, RefusalError
from memory.core.inputs import Input, Remark
from memory.models import Account

MOST_AT_ONCE = 100


class Pick(Input):
    id: UUID
    version: int


class BulkRuling(Input):
    action: Literal["approve", "hypothesis", "reject"]
    items: list[Pick] = Field(min_length=1, max_length=MOST_AT_ONCE)
    reason: Remark | None = Field(None, description="A reason code, or free text. Needed to reject.")
    preview: bool = Field(False, description="Says what would become of each, and decides nothing.")


@dataclass(frozen=True)
class ItemResult:
    pick: Pick
    candidate: Candidate | None  # None if the account may not see it
    refusal: RefusalError | None


def decide_in_bulk(bulk: BulkRuling, *, actor: Account) -> list[ItemResult]:
    """Nobody has read these cards one by one, so their approval earns no lane a step."""
    access = Access(actor)
    access.require_anywhere(Right.DECIDE)
    if bulk.action == "reject" and not (bulk.reason or "").strip():
        raise InvalidError("reason", _("Give a reason."))
    refusals = [(pick, _try_decision(pick, bulk, actor)) for pick in bulk.items]
    candidates = find_visible_candidates(access).in_bulk([pick.id for pick in bulk.items])
    return [ItemResult(pick, candidates.get(pick.id), refusal) for pick, refusal in refusals]


def _try_decision(pick: Pick, bulk: BulkRuling, actor: Account) -> RefusalError | None:
    ruling = Ruling(action=Action(bulk.action), version=pick.version, reason=bulk.reason)
    try:
        if bulk.preview:
            check_decision(pick.id, ruling, Access(actor))
        else:
            decide(pick.id, ruling, actor=actor, in_bulk=True)
    except RefusalError as refusal:
        return refusal
    return None
