"""Served claims in mem0's shape. However one is handed to an agent, that is an exposure."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Q
from django.utils.translation import gettext as _
from pydantic import AliasChoices, Field

from harocue_site.mem0.filters import FilterBranch, Selection, match_told
from harocue_site.mem0.ids import Ids, derive_ids
from memory.access import NOTHING, Access, Right
from memory.core.errors import InvalidError, NotFoundError
from memory.core.inputs import Label, parse
from memory.models import Account, Claim, Exposure, Recall, Relation, Scope, Token
from memory.models.claims import ClaimQuerySet
from memory.recall import RecallRequest, give_feedback, record_exposures, resolve_scopes, search_served, shorten_query
from memory.scopes.tree import get_scope
from memory.search.ranking import RankedClaim

Memory = dict[str, Any]

PAGE_SIZE = 100
MOST_UNPAGED = 5_000


class Shown(Selection):
    fields: list[Label] = Field([], description="The keys to give of each memory, beside its id.")

    def show(self, memory: Memory) -> Memory:
        return {key: value for key, value in memory.items() if not self.fields or key in ("id", *self.fields)}


class Search(Shown):
    query: str
    top_k: int = Field(10, ge=1, le=1_000, validation_alias=AliasChoices("top_k", "limit"))
    threshold: float = Field(0, ge=0, le=1)


class ListRequest(Shown):
    page: int | None = Field(None, ge=1, le=1_000_000)
    page_size: int | None = Field(None, ge=1, le=1_000, validation_alias=AliasChoices("page_size", "top_k", "limit"))


def describe_memory(claim: Claim, asked: Ids | None = None) -> Memory:
    """The claim needs its serving details. Found under an agent that repeated it, it shows that agent."""
    return {
        "id": claim.pk,
        "memory": claim.text,
        "user_id": None,
        "app_id": None,
        "agent_id": (asked and asked.agent_id) or claim.pipeline or None,
        "run_id": claim.task or None,
        **derive_ids(claim.scope),
        "metadata": claim.metadata,
        "categories": [claim.type],
        "created_at": claim.observed_at,
        "updated_at": claim.created_at,  # a change makes a new claim
        "expiration_date": claim.valid_until and claim.valid_until.date(),
        "observed_at": claim.observed_at,
        "reviewed": claim.reviewed,
        "provider": claim.provider,
        "confidence": claim.confidence,
    }


def search_memories(wanted: Search, account: Account) -> list[Memory]:
    """Searches each branch of the filter, and records as exposed only the best, which are handed out."""
    found: dict[UUID, tuple[RankedClaim, Ids, Scope]] = {}
    asked: dict[tuple[Scope, str], list[Claim]] = {}
    for branch in wanted.branches():
        scope, hits = _search_branch(wanted, branch, account)
        asked[scope, branch.ids.run_id or ""] = []
        for hit in hits:
            found.setdefault(hit.item.pk, (hit, branch.ids, scope))
    best = sorted(found.values(), key=lambda each: -each[0].score)[: wanted.top_k]
    for hit, ids, scope in best:
        asked[scope, ids.run_id or ""].append(hit.item)
    for (scope, task), claims in asked.items():
        record_exposures(scope, claims, kind=Recall.Kind.SEARCH, task=task, actor=account)
    return [wanted.show(describe_memory(hit.item, ids)) | {"score": hit.relevance} for hit, ids, _scope in best]


def _search_branch(wanted: Search, branch: FilterBranch, account: Account) -> tuple[Scope, list[RankedClaim]]:
    ids = branch.ids
    fields = {
        "scope": (None if account.acting_for else ids.project(account)) or ids.scope(account),
        "user": ids.personal(account),
        # Integrations send a blank query for a message that is only an image.
        "query": shorten_query(wanted.query.strip()) or "…",
        "limit": min(wanted.top_k, 200),
        "min_relevance": wanted.threshold,
    }
    request = parse(RecallRequest, fields)
    scope, scopes = resolve_scopes(request, Access(account))
    # A person's or an app's memory outlasts a run, so beside those `run_id` only names the task.
    only = branch.condition & _match_told_to(ids, in_run=ids.is_run_alone)
    return scope, search_served(request, scope, scopes, only) if wanted.query.strip() else []


def select_claims(wanted: Selection, access: Access) -> ClaimQuerySet:
    """Each named scope's own claims. `user_id` with `app_id` means what that person's memory learnt in that app."""
    selected = NOTHING
    for branch in wanted.branches():
        ids = branch.ids
        scope = get_scope(access, ids.scope(access.account), Right.READ, field="filters")
        where = Q(only_with=None)
        if ids.user_id and (project := ids.project(access.account)):
            where = Q(pk__in=Claim.objects.filter(Q(citations__evidence__domain=project) | Q(only_with__key=project)))
        selected |= Q(scope=scope.pk) & where & branch.condition & _match_told_to(ids, in_run=True)
    claims = access.claims().served().filter(selected).with_serving_details()
    return claims.select_related("scope").order_by("created_at", "pk")


def list_page(wanted: ListRequest, access: Access) -> tuple[int, list[Memory]]:
    """The number of memories in all, and those of the page."""
    pages = Paginator(select_claims(wanted, access), wanted.page_size or PAGE_SIZE)
    number = wanted.page or 1
    return pages.count, _serve_memories(wanted, list(pages.page(number)) if number <= pages.num_pages else [], access)


def list_all(wanted: ListRequest, access: Access) -> list[Memory]:
    """The older clients ask for no page, and would not know that a list was cut short."""
    claims = list(select_claims(wanted, access)[: wanted.page_size or MOST_UNPAGED + 1])
    if len(claims) > MOST_UNPAGED:
        raise InvalidError("page", _("More than 5,000 memories match. Ask for them with page and page_size."))
    return _serve_memories(wanted, claims, access)


def _serve_memories(wanted: ListRequest, claims: Sequence[Claim], access: Access) -> list[Memory]:
    by_scope = defaultdict(list)
    for claim in claims:
        by_scope[claim.scope].append(claim)
    for scope, shown in by_scope.items():
        record_exposures(scope, shown, actor=access.account)
    first, *others = wanted.branches()
    return [wanted.show(describe_memory(claim, None if others else first.ids)) for claim in claims]


def _match_told_to(ids: Ids, *, in_run: bool) -> Q:
    of_agent = match_told("agent_id", "eq", ids.agent_id) if ids.agent_id else Q()
    return of_agent & (match_told("run_id", "eq", ids.run_id) if ids.run_id and in_run else Q())


def get_memory(token: Token, claim: Claim) -> Memory:
    record_exposures(claim.scope, [claim], actor=token.account)
    return describe_memory(Claim.objects.with_serving_details().select_related("scope").get(pk=claim.pk))


def list_history(claim: Claim, access: Access) -> list[dict[str, Any]]:
    """The claim and those that it replaced, oldest first. A mere reader gets no text of one that was wrong."""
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
