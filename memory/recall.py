"""Serving memory to agents, and recording who was shown what."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import AfterValidator, Field, JsonValue, StringConstraints

from memory.access import Access, Right
from memory.core.errors import InvalidError, NotFoundError
from memory.core.inputs import Input, Key, Label, check_not_blank
from memory.events import EventType
from memory.models import Account, Claim, Exposure, Recall, Scope
from memory.models.claims import ClaimQuerySet
from memory.scopes.tree import get_scope, list_served_scopes, refuse_unless_it_holds_memory
from memory.search import index
from memory.search.filters import compile_filters
from memory.search.ranking import RankedClaim, search_claims
from memory.wording.secrets import mask_secrets

FEEDBACK_GIVEN = EventType("recall.feedback", gettext_lazy("Feedback given"))

MAX_QUERY_CHARACTERS = 50_000
SEARCHED_CHARACTERS = 2_000
# When a filter leaves no more claims than this, each of them is scored and the index is not asked.
MAX_PREFILTERED = 500

QueryText = Annotated[str, StringConstraints(max_length=MAX_QUERY_CHARACTERS), AfterValidator(check_not_blank)]


class ReadRequest(Input):
    """What a recall and a briefing both name."""

    scope: Key
    user: Key | None = Field(None, description="A personal scope's key. Personal memory is read only when named.")
    task: Label | None = None


class RecallRequest(ReadRequest):
    query: QueryText = Field(description="Of a query above 2,000 characters, the first and last 1,000 are searched.")
    limit: int = Field(10, ge=1, le=200)
    min_relevance: float = Field(0, ge=0, le=1, description="Leaves out memories whose `relevance` is lower.")
    filters: dict[str, JsonValue] = Field({}, description="Conditions on fields, joined by `AND`, `OR` and `NOT`.")


@dataclass(frozen=True)
class RecallResult:
    id: UUID
    hits: list[RankedClaim]
    scopes: list[Scope]


def recall(request: RecallRequest, *, actor: Account, only: Q | None = None) -> RecallResult:
    """Searches the served claims and records the exposures. `only` is a condition beside the request's filters."""
    scope, scopes = resolve_scopes(request, Access(actor))
    hits = search_served(request, scope, scopes, only)
    claims = [hit.item for hit in hits]
    record = record_exposures(scope, claims, kind=Recall.Kind.SEARCH, task=request.task or "", actor=actor)
    return RecallResult(record.pk, hits, scopes)


def search_served(request: RecallRequest, scope: Scope, scopes: list[Scope], only: Q | None) -> list[RankedClaim]:
    """Takes what `resolve_scopes` returned. The caller records the exposures of the claims that it hands out."""
    condition = compile_filters(request.filters) & (only or Q())
    query = shorten_query(request.query)
    vector = index.start_embedding(query)
    served = Claim.objects.served_in(scope).filter(condition)
    hits = search_claims(
        served.with_serving_details(),
        scopes,
        query,
        request.limit,
        vector=vector,
        min_relevance=request.min_relevance,
        only_ids=_list_ids_if_few(served, scopes) if condition else None,
    )
    by_id = {each.pk: each for each in scopes}
    for hit in hits:
        hit.item.scope = by_id[hit.item.scope_id]
    return hits


def resolve_scopes(request: ReadRequest, access: Access) -> tuple[Scope, list[Scope]]:
    """Checks the right to read, and returns the requested scope and all the scopes to read, narrowest first."""
    scope = get_scope(access, request.scope, Right.READ)
    refuse_unless_it_holds_memory(scope)
    scopes = list_served_scopes(scope)
    if request.user and request.user != scope.key:
        personal = get_scope(access, request.user, Right.READ, field="user")
        if not personal.is_personal:
            raise InvalidError("user", _("Name a personal scope, such as user:acme/ana."))
        scopes.insert(0, personal)
    return scope, scopes


def shorten_query(query: str) -> str:
    """Keeps both ends of a long prompt, since its question stands at one of them."""
    half = SEARCHED_CHARACTERS // 2
    return query if len(query) <= SEARCHED_CHARACTERS else f"{query[:half]} {query[-half:]}"


def _list_ids_if_few(claims: ClaimQuerySet, scopes: Sequence[Scope]) -> list[UUID] | None:
    in_scopes = claims.filter(scope__in=[scope.pk for scope in scopes])
    ids = list(in_scopes.values_list("pk", flat=True)[: MAX_PREFILTERED + 1])
    return ids if len(ids) <= MAX_PREFILTERED else None


def record_exposures(
    scope: Scope, shown: Sequence[Claim], *, kind: Recall.Kind = Recall.Kind.LOOKUP, task: str = "", actor: Account
) -> Recall:
    # A personal scope that is not yet made has no row to point at.
    asked_in = scope.parent if scope._state.adding and scope.parent else scope
    with transaction.atomic():
        record = Recall.objects.create(account=actor, scope=asked_in, kind=kind, task=mask_secrets(task))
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
        raise InvalidError("claim_id", _("This recall did not return that memory."))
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
