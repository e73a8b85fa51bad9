"""What becomes of other memories that cite evidence with a forgotten passage in it.

Evidence is never edited, so such a piece is erased whole. Each other memory keeps the sentences that are its own, as
an excerpt, or else loses that support.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from uuid import UUID

from approvals.models import Candidate, Exhibit
from approvals.verdicts.outcomes import Outcome
from audit.erasure.passages import Holder, Quoting
from audit.erasure.plan import ErasurePlan
from memory.claims.attribution import find_own_sentences
from memory.claims.changes import digest_citations
from memory.claims.passages import lift_bars
from memory.models import Citation, Claim, Evidence
from memory.wording.passages import Span, find_sentence_spans, overlaps

BETWEEN_SENTENCES = " … "


@dataclass
class Cutting:
    erased: list[Evidence] = field(default_factory=list)
    lost: list[Citation] = field(default_factory=list)
    kept: list[tuple[Quoting, str]] = field(default_factory=list)  # each with the text of its excerpt
    still_quoted: set[tuple[UUID, str]] = field(default_factory=set)  # a scope's id and a sentence

    @classmethod
    def of(cls, holders: dict[UUID, Holder], plan: ErasurePlan, leaving: set[UUID]) -> "Cutting":
        """`leaving` names further candidates that are erased along with the plan's."""
        cutting = cls()
        evidence = Evidence.objects.filter(erased_at=None).in_bulk(holders)
        others = _find_other_quotes(evidence, plan, leaving)
        for pk, each in evidence.items():
            cutting._add(each, holders[pk], others[pk])
        return cutting

    def move_kept_quotes(self) -> None:
        excerpts: dict[tuple[UUID, str], Evidence] = {}
        for quoting, text in self.kept:
            source = quoting.evidence
            if (source.pk, text) not in excerpts:
                excerpt = excerpts[source.pk, text] = source.excerpt(text, source.scope_id)
                excerpt.created_at = source.created_at
                excerpt.save(force_insert=True)
            quoting.evidence, quoting.start, quoting.end = excerpts[source.pk, text], 0, len(text.encode())
            quoting.save(update_fields=["evidence", "start", "end"])
        moved = {quoting.claim_id for quoting, _text in self.kept if isinstance(quoting, Citation)}
        for claim in Claim.objects.filter(pk__in=moved).prefetch_related("citations"):
            claim.citations_digest = digest_citations(claim.pk, claim.citations.all())
            claim.save(update_fields=["citations_digest"])
        lift_bars(self.still_quoted)

    def _add(self, evidence: Evidence, holder: Holder, others: list[Quoting]) -> None:
        text = evidence.text
        kept = [
            (
                each,
                find_own_sentences(text, evidence.characters(each.start or 0, each.end or 0), said.text, holder.hits),
            )
            for each in others
            if (said := _get_statement(each))
        ]
        lost = [each for each, spans in kept if not spans]
        if not holder.must_go and any(map(_is_alive, lost)):
            return
        for each, spans in kept:
            if _is_alive(each) and holder.must_go:
                self.still_quoted |= {
                    (_get_statement(each).scope_id, said) for said in _list_contested_sentences(text, spans, holder)
                }
        if any(spans == [(0, len(text))] and _is_alive(each) for each, spans in kept):
            return  # all of it is another memory's own
        self.erased.append(evidence)
        self.lost += [each for each in lost if isinstance(each, Citation) and each.quote is not None]
        self.kept += [(each, _join(text, spans)) for each, spans in kept if spans]


def _find_other_quotes(
    evidence: dict[UUID, Evidence], plan: ErasurePlan, leaving: set[UUID]
) -> dict[UUID, list[Quoting]]:
    citations = Citation.objects.filter(evidence__in=evidence, claim__forgotten_at=None).exclude(claim__in=plan.claims)
    exhibits = Exhibit.objects.filter(evidence__in=evidence, candidate__forgotten_at=None, start__isnull=False)
    exhibits = exhibits.exclude(candidate__in=plan.candidates).exclude(candidate__in=leaving)
    others: dict[UUID, list[Quoting]] = defaultdict(list)
    quotings: list[Quoting] = [*citations.select_related("claim"), *exhibits.select_related("candidate")]
    for quoting in quotings:
        quoting.evidence = evidence[quoting.evidence_id]
        others[quoting.evidence_id].append(quoting)
    return others


def _get_statement(quoting: Quoting) -> Claim | Candidate:
    return quoting.claim if isinstance(quoting, Citation) else quoting.candidate


def _is_alive(quoting: Quoting) -> bool:
    return isinstance(quoting, Citation) or quoting.candidate.outcome != Outcome.REJECTED


def _list_contested_sentences(text: str, kept: list[Span], holder: Holder) -> list[str]:
    """The kept sentences that the forgotten memory had quoted too."""
    touched = (span for span in kept if any(overlaps(span, hit.span) for hit in holder.hits))
    return [text[start:end] for span in touched for start, end in find_sentence_spans(text, span)]


def _join(text: str, spans: list[Span]) -> str:
    """Sentences that stood side by side keep the space between them."""
    pieces, last = [], spans[0][0]
    for start, end in spans:
        gap = text[last:start]
        pieces += [BETWEEN_SENTENCES if gap.strip() else gap, text[start:end]]
        last = end
    return "".join(pieces)
