"""Served claims in mem0's shape. However one is handed to an agent, that is an exposure."""

from typing import Any
from uuid import UUID

from django.db.models import Q
from pydantic import Field

from harocue_site.mem0.filters import Filtered, Ids
from memory.access import Access, Right
from memory.core.errors import NotFoundError
from memory.core.inputs import MemoryText, parse
from memory.models import Account, Claim, Exposure, Relation, Scope
from memory.models.claims import ClaimQuerySet
from memory.recall import RecallRequest, give_feedback, recall
from memory.scopes.tree import get_scope


class Search(Filtered):
    query: MemoryText
    top_k: int = Field(10, ge=1, le=200)
    threshold: float | None = None


def memory_of(claim: Claim) -> dict[str, Any]:
    name = claim.scope.key.partition("/")[2]
    return {
        "id": claim.pk,
        "memory": claim.text,
        "user_id": name if claim.scope.is_personal else None,
        "app_id": name if claim.scope.kind == Scope.Kind.PROJECT else None,
        "agent_id": claim.pipeline or None,
        "metadata": claim.metadata,
        "created_at": claim.created_at,
        "updated_at": claim.created_at,  # a change makes a new claim
        "provider": claim.provider,
        "confidence": claim.confidence,
    }


def search(wanted: Search, account: Account) -> list[dict[str, Any]]:
    ids = wanted.ids()
    fields = {
        "scope": ids.project(account) or ids.scope(account),
        "user": ids.personal(account),
        "query": wanted.query,
        "limit": wanted.top_k,
        "task": ids.run_id,
        "min_relevance": wanted.threshold or 0,
    }
    found = recall(parse(RecallRequest, fields), actor=account, only=ids.of_agent())
    return [memory_of(hit.item) | {"score": hit.relevance} for hit in found.hits]


def served_in(ids: Ids, access: Access) -> tuple[Scope, ClaimQuerySet]:
    """One scope's own claims. `user_id` with `app_id` means what that person's memory learnt in that app."""
    scope = get_scope(access, ids.scope(access.account), Right.READ, field="filters")
    claims = access.claims().served().filter(ids.of_agent(), Q(task=ids.run_id) if ids.run_id else Q(), scope=scope.pk)
    if ids.user_id and (project := ids.project(access.account)):
        learnt_there = Claim.objects.filter(Q(citations__evidence__domain=project) | Q(only_with__key=project))
        claims = claims.filter(pk__in=learnt_there)
    else:
        claims = claims.filter(only_with=None)
    return scope, claims.select_related("scope").order_by("created_at", "pk")


def served_claim(claim_id: UUID, access: Access) -> Claim:
    claim = access.claim(claim_id)
    if not claim.served:
        raise NotFoundError
    return claim


def history_of(claim: Claim, access: Access) -> list[dict[str, Any]]:
    """The claim and those that it replaced, oldest first. A mere reader gets no text of those."""
    versions = [claim]
    replacements = Relation.objects.filter(kind=Relation.Kind.REPLACES).values("other")
    while earlier := access.claims().filter(pk__in=replacements.filter(claim=versions[0])).first():
        versions.insert(0, earlier)
    return [
        {
            "id": new.pk,
            "memory_id": claim.pk,
            "event": "UPDATE" if old else "ADD",
            "old_memory": old and old.shown_text,
            "new_memory": new.shown_text,
            "created_at": new.created_at,
            "updated_at": new.created_at,
        }
        for old, new in zip([None, *versions], versions, strict=False)
    ]


def judge_last_showing(claim_id: UUID, *, corrected: bool, note: str, access: Access) -> None:
    showing = Exposure.objects.filter(claim=claim_id, recall__account=access.account).order_by("pk").last()
    if showing is None:
        raise NotFoundError("memory_id")
    give_feedback(showing.recall_id, claim_id, corrected=corrected, note=note, actor=access.account)
