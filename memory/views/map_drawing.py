"""Where each part of a cluster goes in its SVG: shared things on the left, claims in a column, relations as arcs.

Rows never overlap, so every label can be read, and the same memory is always drawn the same way.
"""

from dataclasses import dataclass
from statistics import mean

from memory.claims.knowledge_map import Hub, KnowledgeMap
from memory.models import Claim, Relation

WIDTH = 960
ROW = 40
HUB_WIDTH = 170
CLAIM_LEFT, CLAIM_WIDTH = 280, 560
WIDEST_ARC = 60


@dataclass(frozen=True)
class MapLine:
    kind: str
    path: str


@dataclass(frozen=True)
class Arc:
    relation: Relation
    path: str
    label_y: int


@dataclass(frozen=True)
class MapDrawing:
    height: int
    claims: list[tuple[Claim, int]]  # each with the top of its row
    hubs: list[tuple[Hub, int]]
    lines: list[MapLine]
    arcs: list[Arc]

    width, row, hub_width, claim_left, claim_width = WIDTH, ROW, HUB_WIDTH, CLAIM_LEFT, CLAIM_WIDTH

    @property
    def groups(self) -> list[tuple[Hub | Relation, list[Claim]]]:
        """The same ties as lists, for a screen that is too narrow for the drawing."""
        claims = {claim.pk: claim for claim, _top in self.claims}
        by_hub = [(hub, [claims[pk] for pk in hub.claim_ids]) for hub, _top in self.hubs]
        relations = (arc.relation for arc in self.arcs)
        return [*by_hub, *((each, [claims[each.claim_id], claims[each.other_id]]) for each in relations)]


def draw(cluster: KnowledgeMap) -> MapDrawing:
    tops = {claim.pk: place * ROW for place, claim in enumerate(cluster.claims)}
    height = max(len(cluster.claims), len(cluster.hubs)) * ROW
    wishes = sorted(((round(mean(tops[pk] for pk in hub.claim_ids)), hub) for hub in cluster.hubs), key=lambda w: w[0])
    hubs: list[tuple[Hub, int]] = []
    for place, (wish, hub) in enumerate(wishes):
        highest, lowest = hubs[-1][1] + ROW if hubs else 0, height - (len(wishes) - place) * ROW
        hubs.append((hub, min(max(wish, highest), lowest)))
    return MapDrawing(
        height=height,
        claims=[(claim, tops[claim.pk]) for claim in cluster.claims],
        hubs=hubs,
        lines=[_draw_line(hub, top, tops[pk]) for hub, top in hubs for pk in hub.claim_ids],
        arcs=[_draw_arc(relation, tops[relation.claim_id], tops[relation.other_id]) for relation in cluster.relations],
    )


def _draw_line(hub: Hub, hub_top: int, claim_top: int) -> MapLine:
    start, end, bend = hub_top + ROW // 2, claim_top + ROW // 2, (HUB_WIDTH + CLAIM_LEFT) // 2
    return MapLine(hub.kind, f"M{HUB_WIDTH} {start} C{bend} {start} {bend} {end} {CLAIM_LEFT} {end}")


def _draw_arc(relation: Relation, from_top: int, to_top: int) -> Arc:
    start, end, edge = from_top + ROW // 2, to_top + ROW // 2, CLAIM_LEFT + CLAIM_WIDTH
    bend = edge + min(24 + abs(end - start) // 10, WIDEST_ARC)
    return Arc(relation, f"M{edge} {start} C{bend} {start} {bend} {end} {edge + 2} {end}", (start + end) // 2)
