"""mem0's filters. Their ids choose the scopes, and `memory.search.filters` compiles the rest."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from pydantic import JsonValue

from approvals.models import Candidate
from approvals.verdicts.outcomes import Outcome
from harocue_site.mem0.ids import Ids
from harocue_site.mem0.options import Options
from memory.core.errors import InvalidError
from memory.core.inputs import Label, parse
from memory.search import filters as claim_filters
from memory.search.filters import ANY_VALUE, MAX_CONDITIONS, MAX_DEPTH, compile_filters

MOST_BRANCHES = 20
SCOPE_IDS = ("user_id", "app_id")

Clause = tuple[str, Any]


def match_told(field: str, operator: str, value: Any) -> Q:
    """The claims that an agent or a run proposed, or repeated when they were known already.

    An import is a pipeline of its own, so it keeps these ids in the metadata.
    """
    matches = claim_filters.match_text({"agent_id": "pipeline", "run_id": "task"}[field], operator, value)
    repeats = Candidate.objects.filter(matches, outcome=Outcome.DUPLICATE)
    repeated = repeats.annotate(known_as=Coalesce("claim", "duplicate_of__claim")).exclude(known_as=None)
    return matches | Q(pk__in=repeated.values("known_as")) | claim_filters.match_metadata(field, operator, value)


def match_category(operator: str, value: Any) -> Q:
    """A memory's one category is its type."""
    return claim_filters.match_type("eq" if operator in claim_filters.SEARCHES else operator, value)


def match_id(operator: str, value: Any) -> Q:
    if operator != "eq":
        raise ValueError(_("Give an id, or a list of ids."))
    return Q(pk=UUID(str(value)))


def match_keywords(operator: str, value: Any) -> Q:
    return claim_filters.match_text("text", "icontains" if operator == "eq" else operator, value)


def refuse_scope_id(operator: str, value: Any) -> Q:
    raise ValueError(_("Name each user or app. A wildcard or a negation would read people who were not named."))


FIELDS: Mapping[str, claim_filters.FieldFilter] = {
    **claim_filters.FIELDS,
    **dict.fromkeys(SCOPE_IDS, refuse_scope_id),
    **dict.fromkeys(("created_at", "timestamp"), claim_filters.FIELDS["observed_at"]),
    "updated_at": claim_filters.FIELDS["created_at"],
    "expiration_date": claim_filters.FIELDS["valid_until"],
    "agent_id": partial(match_told, "agent_id"),
    "run_id": partial(match_told, "run_id"),
    "categories": match_category,
    "memory_ids": match_id,
    "keywords": match_keywords,
}


@dataclass(frozen=True)
class FilterBranch:
    """One way in which a filter can hold: exact ids, and a condition on the claims that they reach."""

    ids: Ids
    condition: Q


class Filtered(Ids, Options):
    """Ids may come at the top, or inside `filters`."""

    filters: dict[str, JsonValue] = {}

    def ids(self) -> Ids:
        """For a write, which goes to one place."""
        branches = self.branches()
        if len(branches) > 1 or branches[0].condition:
            raise InvalidError("filters", _("Name one exact user_id, app_id, agent_id and run_id at most."))
        return branches[0].ids

    def branches(self) -> list[FilterBranch]:
        named = self.model_dump(include=set(Ids.model_fields), exclude_none=True)
        ways = _expand({"AND": [named, self.filters, *self.conditions()]}, 0)
        if not (branches := [branch for clauses in ways if (branch := _to_branch(clauses))]):
            raise InvalidError("filters", _("No memory has two different ids of one kind. Join them with OR."))
        return branches

    def conditions(self) -> Iterator[dict[str, Any]]:
        """The filters that came as options of their own."""
        return iter(())


class Selection(Filtered):
    """What a call that reads or deletes may be narrowed by."""

    metadata: dict[str, JsonValue] = {}
    categories: list[Label] = []
    keywords: Label | None = None
    start_date: Label | None = None
    end_date: Label | None = None

    def conditions(self) -> Iterator[dict[str, Any]]:
        yield {name: value for name in ("metadata", "categories", "keywords") if (value := getattr(self, name))}
        bounds = {"gte": self.start_date, "lte": self.end_date}
        yield from ({"created_at": {operator: bound}} for operator, bound in bounds.items() if bound)


def _expand(filters: Any, depth: int) -> list[list[Clause]]:
    """The filter as alternatives, each a list of clauses that must all hold. Only what names ids is taken apart."""
    if not isinstance(filters, Mapping) or depth > MAX_DEPTH or len(filters) > MAX_CONDITIONS:
        raise InvalidError("filters", _('A filter is an object, such as {"user_id": "ana"}, nested at most 8 deep.'))
    ways: list[list[Clause]] = [[]]
    for name, value in filters.items():
        for alternatives in _expand_entry(name, value, depth):
            ways = [[*ours, *theirs] for ours, theirs in product(ways, alternatives)]
            if len(ways) > MOST_BRANCHES or (ways and len(ways[0]) > MAX_CONDITIONS):
                why = _("These filters are too long, or join more than %(most)s ids. Split the call.")
                raise InvalidError("filters", why % {"most": MOST_BRANCHES})
    return ways


def _expand_entry(name: str, value: Any, depth: int) -> Iterator[list[list[Clause]]]:
    """Sets of alternatives, of each of which one must hold."""
    listed = value if isinstance(value, list) else [value]
    if name == "AND":
        yield from (_expand(part, depth + 1) for part in listed)
    elif name == "OR":
        ways = [way for part in listed for way in _expand(part, depth + 1)]
        names_ids = any(field in Ids.model_fields for way in ways for field, _value in way)
        yield ways if names_ids else [[(name, value)]]
    elif name in Ids.model_fields and isinstance(value, Mapping) and value.keys() in ({"eq"}, {"in"}):
        yield _expand({name: next(iter(value.values()))}, depth + 1)
    elif name in Ids.model_fields:
        yield [[(name, each)] if each is not None else [] for each in listed]
    else:
        yield [[(name, value)]]


def _to_branch(clauses: list[Clause]) -> FilterBranch | None:
    """None if it asks for two different ids of one kind."""
    ids: dict[str, str] = {}
    condition = Q()
    for name, value in clauses:
        if name in Ids.model_fields and type(value) in (str, int) and value != ANY_VALUE:
            if ids.setdefault(name, str(value)) != str(value):
                return None
        else:
            condition &= compile_filters({name: value}, FIELDS)
    return FilterBranch(parse(Ids, ids), condition)
