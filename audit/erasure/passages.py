"""Where the quotes of a forgotten memory lie, and what becomes of others who cite the same evidence.

Evidence is never edited, so a piece that holds a forgotten passage is erased whole. Whoever quotes that passage
loses it. Whoever quotes another part keeps their quote, as an excerpt.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Q, QuerySet

from approvals.models import Candidate, Exhibit
from approvals.verdicts.outcomes import Outcome
from memory.access import NOTHING
from memory.models import Citation, Claim, Evidence, Scope

Span = tuple[int, int]
Quoting = Citation | Exhibit

# A shorter text turns up by chance in words that have nothing to do with it.
SHORTEST_SOUGHT = 12


@dataclass
class Passages:
    evidence: list[Evidence] = field(default_factory=list)
    lost: list[Citation] = field(default_factory=list)
    kept: list[Quoting] = field(default_factory=list)

    def move_kept_quotes(self) -> None:
        excerpts: dict[tuple[UUID, Span], Evidence] = {}
        for quoting in self.kept:
            source, span = quoting.evidence, _span_of(quoting)
            if (source.pk, span) not in excerpts:
                excerpt = excerpts[source.pk, span] = source.excerpt(source.span(*span), source.scope_id)
                excerpt.created_at = source.created_at
                excerpt.save(force_insert=True)
            quoting.evidence, quoting.start, quoting.end = excerpts[source.pk, span], 0, span[1] - span[0]
            quoting.save(update_fields=["evidence", "start", "end"])


def sought_texts(statements: QuerySet[Claim] | QuerySet[Candidate]) -> list[str]:
    texts = {text.rstrip(".。!") for text in statements.values_list("text", flat=True)}
    return [text for text in texts if len(text.encode()) >= SHORTEST_SOUGHT]


def find_passages(
    claims: QuerySet[Claim],
    candidates: QuerySet[Candidate],
    homes: list[Scope],
    texts: list[str],
    among: QuerySet[Evidence],
    paraphrasing: Iterable[Evidence],
) -> Passages:
    """The same words often came several times: with each proposal that was drawn from one message, or as an echo."""
    citations = Citation.objects.filter(claim__in=claims).order_by()
    exhibits = Exhibit.objects.filter(candidate__in=candidates).order_by()
    cited = Evidence.objects.filter(pk__in=citations.values("evidence").union(exhibits.values("evidence")))
    around = Q(scope__org__in=[home.org_id for home in homes]) | Q(scope__kind=Scope.Kind.GLOBAL)
    same_source = among.filter(around, source_id__in=cited.values("source_id"))
    spans, quotes = _quoted([citations, exhibits], same_source)
    kin = _kin(set(spans), same_source, homes, candidates, cited)

    near = Q(scope__in=homes) | Q(origin=Evidence.Origin.MEMORY, scope__in=_recalled_in(homes))
    suspects = [same_source, *(among.filter(near, text__icontains=text) for text in texts)]
    sought = [_folded(text) for text in texts]
    holding: dict[Evidence, list[Span]] = {evidence: [] for evidence in paraphrasing}
    for evidence in (each for rows in suspects for each in rows.filter(erased_at=None).iterator()):
        found = [*spans.get(evidence.pk, []), *_occurrences([*quotes[evidence.source_id], *sought], evidence)]
        if found or evidence.pk in spans:
            holding[evidence] = found

    passages = Passages()
    others = _others_quoting(holding, claims, candidates)
    for evidence, found in holding.items():
        same = [each for each in others[evidence.pk] if _overlaps(_span_of(each), found)]
        # Another scope's own copy of the words, or another source that says them too, is that memory's to keep.
        if evidence.pk in kin or not any(_is_alive(each) for each in same):
            passages.evidence.append(evidence)
            passages.lost += [each for each in same if isinstance(each, Citation) and each.quote is not None]
            passages.kept += [each for each in others[evidence.pk] if each not in same]
    return passages


def _recalled_in(homes: list[Scope]) -> QuerySet[Scope]:
    """The shared scopes where their memory is served, and so may have come back as an echo."""
    reaches = (Q(org=home.org_id) if home.is_personal else home.subtree() for home in homes)
    return Scope.objects.filter(Q(NOTHING, *reaches, _connector=Q.OR)).exclude(kind=Scope.Kind.USER)


def _quoted(
    quotings: list[QuerySet[Citation] | QuerySet[Exhibit]], same_source: QuerySet[Evidence]
) -> tuple[dict[UUID, list[Span]], dict[str, set[bytes]]]:
    """The spans in each piece of evidence that is cited, and the words quoted from each source."""
    spans: dict[UUID, list[Span]] = {}
    quotes: dict[str, set[bytes]] = defaultdict(set)
    for rows in quotings:
        in_play = rows.filter(evidence__source_id__in=same_source.values("source_id")).select_related("evidence")
        for quoting in in_play.iterator():
            spans.setdefault(quoting.evidence_id, [])
            if quoting.start is not None and quoting.evidence.text:
                spans[quoting.evidence_id].append(_span_of(quoting))
                quotes[quoting.evidence.source_id].add(_folded(quoting.evidence.span(*_span_of(quoting))))
    return spans, quotes


def _kin(
    cited_ids: set[UUID],
    same_source: QuerySet[Evidence],
    homes: list[Scope],
    candidates: QuerySet[Candidate],
    cited: QuerySet[Evidence],
) -> set[UUID]:
    """The cited evidence, its twins in the same scopes, what it was excerpted from, and all excerpts of those."""
    excerpted = dict(same_source.exclude(excerpt_of=None).values_list("pk", "excerpt_of"))
    excerpted |= dict(cited.exclude(excerpt_of=None).values_list("pk", "excerpt_of"))
    # Forgetting a publication by itself does not take the evidence from the claim that it would publish.
    published = set(
        cited.filter(exhibits__candidate__in=candidates.exclude(publishes=None)).values_list("pk", flat=True)
    )
    kin = cited_ids | set(same_source.filter(scope__in=homes).values_list("pk", flat=True))
    while True:
        originals = {original for pk, original in excerpted.items() if original and pk in kin and pk not in published}
        excerpts = {pk for pk, original in excerpted.items() if original in kin}
        if originals | excerpts <= kin:
            return kin
        kin |= originals | excerpts


def _others_quoting(
    evidence: Iterable[Evidence], claims: QuerySet[Claim], candidates: QuerySet[Candidate]
) -> dict[UUID, list[Quoting]]:
    by_id = {each.pk: each for each in evidence}
    citations = Citation.objects.filter(evidence__in=by_id, claim__forgotten_at=None).exclude(claim__in=claims)
    exhibits = Exhibit.objects.filter(evidence__in=by_id, candidate__forgotten_at=None, start__isnull=False)
    others: dict[UUID, list[Quoting]] = defaultdict(list)
    quotings: list[Quoting] = [*citations, *exhibits.exclude(candidate__in=candidates).select_related("candidate")]
    for quoting in quotings:
        quoting.evidence = by_id[quoting.evidence_id]
        others[quoting.evidence_id].append(quoting)
    return others


def _folded(text: str) -> bytes:
    return text.encode().lower()  # only ASCII changes case, so offsets hold


def _occurrences(passages: Iterable[bytes], evidence: Evidence) -> Iterator[Span]:
    whole = _folded(evidence.text)
    for passage in filter(None, passages):
        if evidence.excerpt_of_id and whole and whole in passage:
            yield 0, len(whole)
        start = whole.find(passage)
        while start >= 0:
            yield start, start + len(passage)
            start = whole.find(passage, start + len(passage))


def _span_of(quoting: Quoting) -> Span:
    return quoting.start or 0, quoting.end or 0


def _overlaps(span: Span, others: list[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _is_alive(quoting: Quoting) -> bool:
    return isinstance(quoting, Citation) or quoting.candidate.outcome != Outcome.REJECTED
