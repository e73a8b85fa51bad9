"""Where the sentences of forgotten memories lie. It only reads, so it needs no lock however long it takes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

import regex
from django.db.models import Q, QuerySet

from approvals.conversations.erasing import find_repeating_turns
from approvals.models import Candidate, Exhibit
from audit.erasure.family import list_person_names
from audit.erasure.plan import ErasurePlan
from memory.access import NOTHING
from memory.claims.attribution import Forgotten, PassageHit, extract_content_words, is_recognisable, split_quote
from memory.models import Citation, Claim, Evidence, Note, Scope
from memory.wording.passages import PassageKey, find_passages, make_passage_key, overlaps

Quoting = Citation | Exhibit

MOST_CONTEXT_SENTENCES = 20  # of one quote, which may be a whole log
MOST_PREFILTERS = 200
# SQLite ignores the case of ASCII letters only.
SEARCHABLE = regex.compile(r"[A-Za-z0-9]+|\p{Han}{1,4}")


@dataclass(frozen=True)
class ForgottenPassage:
    text: str
    is_core: bool
    memory: Forgotten
    scope_id: UUID


@dataclass(frozen=True)
class Holder:
    """A piece of evidence with forgotten sentences in it."""

    hits: list[PassageHit]
    must_go: bool  # otherwise it stays if another scope's memory cannot do without it


def extract_passages(claims: QuerySet[Claim], candidates: QuerySet[Candidate]) -> Iterator[ForgottenPassage]:
    """What would give these memories away in another message: their texts, and the sentences that they quote."""
    for statements in (claims, candidates):
        for scope_id, text in statements.exclude(text="").values_list("scope", "text").distinct().iterator():
            yield ForgottenPassage(text, is_core=True, memory=Forgotten(text), scope_id=scope_id)
    seen = set()
    for quoting, statement in _list_quotes(claims, candidates):
        quote = quoting.evidence.span(quoting.start or 0, quoting.end or 0)
        if quote and statement.text and (once := hash((statement.scope_id, statement.text, quote))) not in seen:
            seen.add(once)
            is_users = quoting.evidence.origin == Evidence.Origin.USER
            yield from _select_sentences(quote, statement, is_users=is_users)


def _select_sentences(quote: str, statement: Claim | Candidate, *, is_users: bool) -> Iterator[ForgottenPassage]:
    memory = Forgotten(statement.text)
    hits = split_quote(quote, (0, len(quote)), memory)
    core = [hit for hit in hits if hit.is_core]
    around = [hit for hit in hits if not hit.is_core] if is_users else []
    around.sort(key=lambda hit: abs(hit.span[0] - core[0].span[0]) if core else 0)
    for hit in [*core, *around[:MOST_CONTEXT_SENTENCES]]:
        sentence = quote[slice(*hit.span)]
        if sentence != memory.text and is_recognisable(sentence, memory):
            is_core = hit.is_core and not memory.words.isdisjoint(extract_content_words(sentence))
            yield ForgottenPassage(sentence, is_core, memory, statement.scope_id)


def _list_quotes(
    claims: QuerySet[Claim], candidates: QuerySet[Candidate], only: Q | None = None
) -> Iterator[tuple[Quoting, Claim | Candidate]]:
    citations = Citation.objects.filter(only or Q(), claim__in=claims).select_related("evidence", "claim")
    exhibits = Exhibit.objects.filter(only or Q(), candidate__in=candidates).select_related("evidence", "candidate")
    yield from ((citation, citation.claim) for citation in citations.iterator(200))
    yield from ((exhibit, exhibit.candidate) for exhibit in exhibits.iterator(200))


class PassageSearch:
    """The same words often came several times: with each proposal drawn from a message, in a later turn, as an echo."""

    def __init__(self, plan: ErasurePlan) -> None:
        self.plan = plan
        self.among = Evidence.objects.filter(erased_at=None).exclude(plan.in_cleared_scope())
        citations = Citation.objects.filter(claim__in=plan.claims).order_by().values("evidence")
        exhibits = Exhibit.objects.filter(candidate__in=plan.candidates).order_by().values("evidence")
        self.cited = Evidence.objects.filter(pk__in=citations.union(exhibits))
        around = Q(scope__org__in=[home.org_id for home in plan.homes]) | Q(scope__kind=Scope.Kind.GLOBAL)
        self.same_source = self.among.filter(around, source_id__in=self.cited.values("source_id"))

    @cached_property
    def sought(self) -> dict[PassageKey, ForgottenPassage]:
        """What a cleared scope held is not sought in others."""
        family = self.plan.family
        found = extract_passages(family.claims, self.plan.barred_candidates.filter(pk__in=family.candidate_ids))
        return {
            make_passage_key(passage.text): passage for passage in sorted(found, key=lambda passage: passage.is_core)
        }

    def holders(self) -> dict[UUID, Holder]:
        """The cited evidence comes last: an erasure that is cut short finds the rest again by it."""
        quoted, quotes = self._quoted()
        kin, own_scopes = self._kin(set(quoted)), {scope.pk for scope in self.plan.own_scopes}
        holders = {}
        for rows in (self.same_source, self.among.filter(self._places(), self._prefilter())):
            for evidence in rows.iterator(200):
                if evidence.pk not in holders:
                    hits = quoted.get(evidence.pk) or list(_find_copies(evidence, quotes.get(evidence.source_id, {})))
                    hits += self._hits_in(evidence.text)
                    if hits or evidence.pk in quoted:
                        holders[evidence.pk] = Holder(hits, evidence.pk in kin or evidence.scope_id in own_scopes)
        for turn in find_repeating_turns(self.plan.family.candidates):
            holders.setdefault(turn.pk, Holder([], must_go=False))
        return dict(sorted(holders.items(), key=lambda pair: pair[0] in quoted))

    def repeating_candidates(self) -> set[UUID]:
        """Candidates that were never admitted, and say a forgotten memory word for word among other things."""
        rows = Candidate.objects.filter(self._prefilter(), scope__in=self.plan.own_scopes, claim=None, publishes=None)
        return self._saying_it(rows.exclude(pk__in=self.plan.candidates).values_list("pk", "text"))

    def repeating_notes(self) -> set[int]:
        nearby = Q(event__scope__org__in=[home.org_id for home in self.plan.homes])
        notes = Note.objects.filter(nearby | Q(event__scope__in=self.plan.subtrees), self._prefilter())
        return self._saying_it(notes.values_list("pk", "text"))

    def _saying_it(self, texts: QuerySet[Any, tuple[Any, str]]) -> set[Any]:
        return {pk for pk, text in texts.iterator() if any(hit.is_core for hit in self._hits_in(text))}

    def _hits_in(self, text: str) -> list[PassageHit]:
        found = find_passages(text, lambda anchors: (key for key in self.sought if key.anchor in anchors))
        return [PassageHit(span, self.sought[key].is_core, self.sought[key].memory) for span, key in found]

    def _prefilter(self) -> Q:
        """Rows that hold the longest word of some passage, which the database finds much faster than we would."""
        words = {max(SEARCHABLE.findall(each.text), key=len, default="") for each in self.sought.values()}
        if "" in words or len(words) > MOST_PREFILTERS:
            return ~Q(text="")
        return Q(NOTHING, *(Q(text__icontains=word) for word in words), _connector=Q.OR)

    def _places(self) -> Q:
        """Its scopes; the shared ones where it was served and may have come back as an echo; what its person said."""
        homes = self.plan.homes
        served = (Q(org=home.org_id) if home.is_personal else home.subtree() for home in homes)
        shared = Scope.objects.filter(Q(NOTHING, *served, _connector=Q.OR)).exclude(kind=Scope.Kind.USER)
        spoken = (Q(scope__org=home.org_id, speaker__iexact=name) for home in homes for name in list_person_names(home))
        return Q(Q(scope__in=homes), Q(origin=Evidence.Origin.MEMORY, scope__in=shared), *spoken, _connector=Q.OR)

    def _quoted(self) -> tuple[dict[UUID, list[PassageHit]], dict[str, dict[tuple[str, Forgotten], list[PassageHit]]]]:
        """The sentences quoted in each piece of cited evidence, and the quotes from each source."""
        quoted: dict[UUID, list[PassageHit]] = {}
        quotes: dict[str, dict[tuple[str, Forgotten], list[PassageHit]]] = defaultdict(dict)
        in_play = Q(evidence__source_id__in=self.same_source.values("source_id"))
        barred = set(self.plan.barred_candidates.values_list("pk", flat=True))
        for quoting, statement in _list_quotes(self.plan.claims, self.plan.candidates, in_play):
            evidence, hits = quoting.evidence, quoted.setdefault(quoting.evidence_id, [])
            if quoting.start is not None and quoting.end is not None and evidence.text:
                start, end = evidence.characters(quoting.start, quoting.end)
                memory = Forgotten(statement.text, is_barred=isinstance(statement, Claim) or statement.pk in barred)
                known, quote = quotes[evidence.source_id], evidence.text[start:end]
                if (quote, memory) not in known:
                    known[quote, memory] = split_quote(quote, (0, len(quote)), memory)
                hits += _shift_hits(known[quote, memory], start)
        return quoted, quotes

    def _kin(self, cited_ids: set[UUID]) -> set[UUID]:
        """The cited evidence, what it was excerpted from, and all excerpts of those."""
        excerpted = dict(self.same_source.exclude(excerpt_of=None).values_list("pk", "excerpt_of"))
        excerpted |= dict(self.cited.exclude(excerpt_of=None).values_list("pk", "excerpt_of"))
        # Forgetting a publication by itself does not take the evidence from the claim that it would publish.
        publications = self.plan.candidates.exclude(publishes=None)
        published = set(self.cited.filter(exhibits__candidate__in=publications).values_list("pk", flat=True))
        kin = set(cited_ids)
        while True:
            originals = {source for pk, source in excerpted.items() if source and pk in kin and pk not in published}
            excerpts = {pk for pk, source in excerpted.items() if source in kin}
            if originals | excerpts <= kin:
                return kin
            kin |= originals | excerpts


def _find_copies(evidence: Evidence, quotes: dict[tuple[str, Forgotten], list[PassageHit]]) -> Iterator[PassageHit]:
    """Where evidence from the same source holds one of the quotes, or is an excerpt of one."""
    text = evidence.text
    for (quote, _memory), hits in quotes.items():
        if evidence.excerpt_of_id and text and (start := quote.find(text)) >= 0:
            yield from _shift_hits([hit for hit in hits if overlaps(hit.span, (start, start + len(text)))], -start)
        for copy in regex.finditer(regex.escape(quote), text) if quote in text else ():
            yield from _shift_hits(hits, copy.start())


def _shift_hits(hits: list[PassageHit], by: int) -> list[PassageHit]:
    return [PassageHit((hit.span[0] + by, hit.span[1] + by), hit.is_core, hit.memory) for hit in hits]
