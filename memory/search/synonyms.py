"""Matching claims that hold a synonym of a query's words, which the embedder often misses in jargon."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from uuid import UUID

from memory.models import Scope
from memory.search import keywords as keyword_search
from memory.search.index import backend
from memory.search.keywords import Keywords, compute_rarity
from memory.search.terms import hash_term
from memory.search.thesaurus import Mention, Phrase, find_mentions
from memory.wording.words import FUNCTION_WORDS, has_han

MAX_MENTIONS = 6


@dataclass(frozen=True)
class HashedPhrase:
    """A phrase in one scope's terms: as it stands in an entry, and the terms whose posting lists lead to it."""

    sequence: list[str]
    lookups: list[str]


class Synonyms:
    """Each mention is worth its share of the query, less the more claims hold its concept."""

    def __init__(self, query: str, keywords: Keywords, scopes: Sequence[Scope], size: int) -> None:
        shares = {mention: keywords.compute_share(mention.words) for mention in find_mentions(query)}
        mentions = sorted(filter(shares.get, shares), key=shares.__getitem__, reverse=True)[:MAX_MENTIONS]
        phrases = [[each for scope in scopes for each in _hash_phrases(mention, scope.pk)] for mention in mentions]
        wanted = list({each for concept in phrases for phrase in concept for each in phrase.lookups})
        postings = backend.fetch_postings(wanted, keyword_search.POSTINGS_CAP) if wanted else {}

        self.entry_scores: defaultdict[int, float] = defaultdict(float)
        self._weights: list[float] = []
        self._by_first_term: dict[str, list[tuple[int, list[str]]]] = defaultdict(list)
        for place, (mention, concept) in enumerate(zip(mentions, phrases, strict=True)):
            holders: set[int] = set()
            for phrase in concept:
                first, *rest = (postings[each] for each in phrase.lookups)
                holders |= set(first).intersection(*rest)
                self._by_first_term[phrase.sequence[0]].append((place, phrase.sequence))
            weight = shares[mention] * compute_rarity(max(1, len(holders)), size) / compute_rarity(1, size)
            self._weights.append(weight)
            for entry_id in holders:
                self.entry_scores[entry_id] += weight

    def score_match(self, terms: list[str]) -> float:
        """From 0 to about 1: the summed weights of the concepts that an entry's terms hold."""
        if self._by_first_term.keys().isdisjoint(terms):
            return 0
        held = {
            place
            for start, each in enumerate(terms)
            for place, sequence in self._by_first_term.get(each, ())
            if terms[start : start + len(sequence)] == sequence
        }
        return sum(self._weights[place] for place in held)


@lru_cache(maxsize=2_048)
def _hash_phrases(mention: Mention, scope_id: UUID) -> list[HashedPhrase]:
    return [
        HashedPhrase(
            [hash_term(unit, scope_id) for unit in phrase],
            [hash_term(word, scope_id) for word in _pick_lookups(phrase)],
        )
        for phrase in mention.phrases
    ]


def _pick_lookups(phrase: Phrase) -> list[str]:
    """The words with the shortest posting lists: pairs of Chinese characters, and no function words."""
    pairs = [first + second for first, second in pairwise(phrase) if has_han(first) and has_han(second)]
    return pairs or [unit for unit in phrase if unit not in FUNCTION_WORDS] or list(phrase)
