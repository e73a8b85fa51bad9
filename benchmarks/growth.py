"""Recall and verdict with 100,000 claims in scope against 10,000, on PostgreSQL, and what HNSW loses."""

from collections.abc import Iterator
from statistics import mean
from unittest.mock import patch
from uuid import UUID

import numpy as np

from benchmarks.figures import Figure, in_turns, ratio
from benchmarks.rig import corpus, one_scope
from benchmarks.rig.agent import TOP, Agent
from benchmarks.rig.sites import Site, own_postgres, scratch
from memory.models import Claim, IndexEntry, Scope, Shelf
from memory.models.search import Vector
from memory.scopes.tree import list_served_scopes
from memory.search import index, keywords
from memory.search.ranking import search_claims

FEW, MANY = 10_000, 100_000
RECALLS, VERDICTS = 205, 85


def measure() -> Iterator[Figure]:
    with (
        scratch() as folder,
        own_postgres() as postgres,
        Site(folder / "many", postgres) as many,
        Site(folder / "few", postgres) as few,
    ):
        tokens = {site: site.call(one_scope.seed, size) for site, size in ((many, MANY), (few, FEW))}
        nearest, recalled = many.call(shares_of_the_exact_top, MANY)
        yield Figure("share of the exact 10 nearest vectors, of 100,000", nearest, at_least=0.95)
        yield Figure("share of recall's top 10 under an exact search, of 100,000", recalled, at_least=0.95)
        agents = [Agent(site.serve().url, token) for site, token in tokens.items()]
        recalls = in_turns(corpus.questions()[:RECALLS], *(agent.recall for agent in agents))
        yield ratio("recall at 100,000 claims ÷ at 10,000", recalls, at_most=1.5)
        verdicts = in_turns(corpus.proposals()[:VERDICTS], *(agent.verdict for agent in agents))
        yield ratio("full verdict at 100,000 claims ÷ at 10,000", verdicts, at_most=1.5)


def shares_of_the_exact_top(size: int) -> tuple[float, float]:
    """For the neighbours that a verdict looks up, and for recall. An exact search reads every vector and keyword."""
    scope = Scope.objects.get(key=one_scope.SCOPE)
    item_ids = list(IndexEntry.objects.order_by("pk").values_list("item_id", flat=True))
    _texts, vectors = corpus.memories(size)

    def exactly(_shelf: Shelf, _scopes: object, vector: Vector, count: int, *_effort: int) -> list[tuple[UUID, float]]:
        cosines = vectors @ vector
        return [(item_ids[row], float(cosines[row])) for row in np.argsort(-cosines)[:count]]

    def neighbours(text: str) -> set[UUID]:
        return {
            item_id for item_id, _cosine in index.find_nearest_ids(Shelf.CLAIMS, [scope], index.embed_text(text), TOP)
        }

    def recalled(query: str) -> set[Claim]:
        return {hit.item for hit in search_claims(Claim.objects.served(), list_served_scopes(scope), query, TOP)}

    shares = []
    for search, texts in ((neighbours, [text for text, _ in corpus.proposals()]), (recalled, corpus.questions())):
        found = [search(text) for text in texts[:RECALLS]]
        with patch.object(index, "find_nearest_ids", exactly), patch.object(keywords, "POSTINGS_CAP", size):
            shares.append(mean(len(search(text) & ours) / TOP for text, ours in zip(texts, found, strict=False)))
    return shares[0], shares[1]
