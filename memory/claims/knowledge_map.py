"""Claims joined through a shared entity, a shared source or a recorded relation, and never by similar wording."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from memory.models import Citation, Claim, Entity, Relation
from memory.models.claims import ClaimQuerySet

MOST_CLAIMS = 150


@dataclass(frozen=True)
class Hub:
    """An entity or a source that several claims share."""

    kind: Literal["entity", "source"]
    name: str
    claim_ids: tuple[UUID, ...]


@dataclass(frozen=True)
class KnowledgeMap:
    claims: list[Claim]
    hubs: list[Hub]
    relations: list[Relation]
    is_cut_short: bool

    def find_clusters(self) -> list["KnowledgeMap"]:
        """Its connected parts, largest first, each ordered so that claims which share something lie together."""
        ties = [*(hub.claim_ids for hub in self.hubs), *((each.claim_id, each.other_id) for each in self.relations)]
        neighbours: dict[UUID, list[UUID]] = defaultdict(list)
        for tie in ties:
            for claim_id in tie:
                neighbours[claim_id] += tie
        unplaced = {claim.pk: claim for claim in self.claims if claim.pk in neighbours}
        clusters = []
        while unplaced:
            members = [unplaced.pop(min(unplaced, key=lambda pk: len(neighbours[pk])))]
            for member in members:
                members += [unplaced.pop(pk) for pk in dict.fromkeys(neighbours[member.pk]) if pk in unplaced]
            ids = {member.pk for member in members}
            hubs = [hub for hub in self.hubs if hub.claim_ids[0] in ids]
            relations = [relation for relation in self.relations if relation.claim_id in ids]
            clusters.append(KnowledgeMap(members, hubs, relations, self.is_cut_short))
        return sorted(clusters, key=lambda cluster: -len(cluster.claims))


def build_map(found: ClaimQuerySet) -> KnowledgeMap:
    """Map the newest claims whose text is shown, from a queryset of `Access.claims`."""
    claims = list(found.filter(Q(shown_text__isnull=False)).order_by("-created_at")[: MOST_CLAIMS + 1])
    by_id = {claim.pk: claim for claim in claims[:MOST_CLAIMS]}
    hubs = [*_group_by_entity(by_id), *_group_by_source(by_id)]
    return KnowledgeMap(
        claims=list(by_id.values()),
        hubs=[hub for hub in hubs if len(hub.claim_ids) > 1],
        relations=list(Relation.objects.filter(claim__in=by_id, other__in=by_id).order_by("created_at")),
        is_cut_short=len(claims) > MOST_CLAIMS,
    )


def _group_by_entity(claims: dict[UUID, Claim]) -> list[Hub]:
    named: dict[str, list[Entity]] = defaultdict(list)
    for entity in Entity.objects.filter(claim__in=claims):
        named[entity.name.casefold()].append(entity)
    return [Hub("entity", same[0].name, tuple({each.claim_id: None for each in same})) for same in named.values()]


def _group_by_source(claims: dict[UUID, Claim]) -> list[Hub]:
    readable = Citation.objects.filter(Q(readable_until=None) | Q(readable_until__gt=timezone.now()), claim__in=claims)
    citing: dict[tuple[UUID | None, str], dict[UUID, Claim]] = defaultdict(dict)
    for claim_id, source_id in readable.values_list("claim", "evidence__source_id"):
        citing[claims[claim_id].scope.org_id, source_id][claim_id] = claims[claim_id]
    return [Hub("source", name, (*same,)) for (_org, name), same in citing.items()]
