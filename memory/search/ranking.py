"""Finding the claims that answer a query, by meaning and by keywords together."""

import math
from collections import Counter
from collections.abc import Sequence

from django.db.models import QuerySet

from memory.models import Claim, IndexEntry, Scope, Shelf
from memory.search import index
from memory.search.index import Hit
from memory.search.terms import term, words_of

SHORTLIST = 50
POSTINGS_CAP = 1_000
KEYWORD_WEIGHT = 0.5


def search_claims(among: QuerySet[Claim], scopes: Sequence[Scope], query: str, limit: int) -> list[Hit[Claim]]:
    vector = index.vector_of(query)
    size = max(limit, SHORTLIST)
    keyword_scores = _keyword_scores(scopes, query)
    claims = {hit.item.pk: hit.item for hit in index.nearest(among, Shelf.CLAIMS, scopes, vector, size)}
    by_keyword = IndexEntry.objects.filter(pk__in=[pk for pk, _score in keyword_scores.most_common(size)])
    claims |= among.in_bulk(by_keyword.values_list("item_id", flat=True))
    hits = [
        Hit(
            claims[entry.item_id],
            (1 - KEYWORD_WEIGHT) * float(entry.vector @ vector) + KEYWORD_WEIGHT * keyword_scores[entry.pk],
        )
        for entry in IndexEntry.objects.filter(item_id__in=claims)
    ]
    return sorted(hits, key=lambda hit: -hit.score)[:limit]


def _keyword_scores(scopes: Sequence[Scope], query: str) -> Counter[int]:
    """For each entry, the share of the query's words that it holds, rare words counting most."""
    total = IndexEntry.objects.filter(shelf=Shelf.CLAIMS, scope__in=[scope.pk for scope in scopes]).count()
    terms = {word: [term(word, scope.pk) for scope in scopes] for word in set(words_of(query))}
    postings = index.backend.postings([each for group in terms.values() for each in group], POSTINGS_CAP)
    holders = [[pk for each in group for pk in postings[each]] for group in terms.values()]
    weights = [math.log(1 + (total - len(pks) + 0.5) / (len(pks) + 0.5)) if pks else 0.0 for pks in holders]
    scores: Counter[int] = Counter()
    for pks, weight in zip(holders, weights, strict=True):
        for pk in pks:
            scores[pk] += weight / sum(weights)
    return scores
