"""Serving memory to agents, and recording who was shown what."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from memory.access import Access, Right
from memory.core.errors import InvalidError, NotFoundError
from memory.core.inputs import Input, Key, Label, MemoryText
from memory.events import EventType
from memory.models import Account, Claim, Exposure, Recall, Scope
from memory.scopes.tree import get_scope, refuse_unless_it_holds_memory, served_to
from memory.search.index import Hit, vector_to_come
from memory.search.ranking import search_claims
from memory.wording.secrets import mask_secrets

FEEDBACK_GIVEN = EventType("recall.feedback", gettext_lazy("Feedback given"))


class RecallRequest(Input):
    scope: Key
    query: MemoryText
    user: Key | None = Field(None, description="A personal scope's key. Personal memory is read only when named.")
    limit: int = Field(10, ge=1, le=200)
    task: Label | None = None


@dataclass(frozen=True)
class Recollection:
    id: UUID
    hits: list[Hit[Claim]]
    scopes: list[Scope]


def recall(
    request: RecallRequest, *, actor: Account, only: Q | None = None, least_score: float | None = None
) -> Recollection:
    access = Access(actor)
    scope = get_scope(access, request.scope, Right.READ)
    refuse_unless_it_holds_memory(scope)
    vector = vector_to_come(request.query)
    scopes = served_to(scope)
    if request.user and request.user != scope.key:
        personal = get_scope(access, request.user, Right.READ, field="user")
        if not personal.is_personal:
            raise InvalidError("user", _("It must be a personal scope, such as user:acme/ana."))
        scopes.insert(0, personal)

    served = Claim.objects.served_in(scope)
    hits = search_claims(served.filter(only or Q()), scopes, request.query, request.limit, vector)
    hits = [hit for hit in hits if least_score is None or hit.score >= least_score]
    by_id = {each.pk: each for each in scopes}
    for hit in hits:
        hit.item.scope = by_id[hit.item.scope_id]
    record = record_exposures(scope, [hit.item for hit in hits], task=request.task or "", actor=actor)
    return Recollection(record.pk, hits, scopes)


def record_exposures(scope: Scope, shown: Sequence[Claim], *, task: str = "", actor: Account) -> Recall:
    # A personal scope that is not yet made has no row to point at.
    asked_in = scope.parent if scope._state.adding and scope.parent else scope
    with transaction.atomic():
        record = Recall.objects.create(account=actor, scope=asked_in, task=mask_secrets(task))
        Exposure.objects.bulk_create(Exposure(recall=record, claim=claim) for claim in shown)
    return record


@transaction.atomic
def give_feedback(recall_id: UUID, claim_id: UUID, *, corrected: bool, note: str = "", actor: Account) -> None:
    """Says whether a claim that this account was shown had to be corrected."""
    record = Recall.objects.filter(pk=recall_id, account=actor).select_related("scope").first()
    if record is None or (actor.acting_for and not actor.owns(record.scope)):
        raise NotFoundError
    Access(actor).require_anywhere(Right.READ)
    exposure = record.exposures.filter(claim=claim_id).select_related("claim").first()
    if exposure is None:
        raise InvalidError("claim_id", _("This recall did not return that claim."))
    exposure.corrected = corrected
    exposure.save(update_fields=["corrected"])
    FEEDBACK_GIVEN.record(
        actor=actor,
        scope_id=exposure.claim.scope_id,
        claim_id=claim_id,
        subject_id=recall_id,
        note="" if exposure.claim.forgotten_at else note,
        corrected=corrected,
    )
