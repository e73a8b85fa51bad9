"""A plan as one account may see it. An admin may erase what they may not read, and is shown it without its text."""

from dataclasses import dataclass

from django.db.models import OuterRef, Q, QuerySet, Subquery

from approvals.models import Candidate
from audit.erasure.cutting import Cutting
from audit.erasure.passages import PassageSearch
from audit.erasure.plan import ErasurePlan
from audit.erasure.steps import split_batches
from memory.access import Access, Right
from memory.models import Citation, Claim, Evidence


@dataclass(frozen=True)
class ErasurePreview:
    claims: list[Claim]
    weakened: list[Claim]  # other claims that cannot do without a sentence which goes
    candidates: int
    evidence: int

    @classmethod
    def of(cls, plan: ErasurePlan, access: Access) -> "ErasurePreview":
        """It lists no claims of a cleared scope, which may be many."""
        search = PassageSearch(plan)
        repeats = search.repeating_candidates()
        cuttings = [Cutting.of(dict(batch), plan, repeats) for batch in split_batches(search.holders().items())]
        cleared = Evidence.objects.filter(plan.in_cleared_scope(), erased_at=None)
        losing = Q(pk__in={citation.claim_id for cutting in cuttings for citation in cutting.lost})
        losing |= Q(pk__in=Citation.objects.filter(evidence__in=cleared).values("claim"))
        weakened = Claim.objects.filter(losing, forgotten_at=None).exclude(pk__in=plan.claims)
        candidates = Candidate.objects.filter(Q(pk__in=plan.candidates) | Q(pk__in=repeats), forgotten_at=None)
        evidence = Evidence.objects.filter(pk__in=[each.pk for cutting in cuttings for each in cutting.erased])
        return cls(
            claims=list(_as_seen_by(access, plan.family.claims.filter(forgotten_at=None))),
            weakened=list(_as_seen_by(access, weakened)),
            candidates=access.restrict(candidates, Right.ERASE).count(),
            evidence=access.restrict(evidence | cleared, Right.ERASE).count(),
        )


def _as_seen_by(access: Access, claims: QuerySet[Claim]) -> QuerySet[Claim]:
    readable = access.claims()
    known = Q(scope__in=access.scopes(Right.ERASE)) | Q(pk__in=readable.filter(pk__in=claims).values("pk"))
    text = Subquery(readable.filter(pk=OuterRef("pk")).values("shown_text"))  # type: ignore[misc]
    seen = Claim.objects.filter(known, pk__in=claims).with_status().annotate(shown_text=text)  # type: ignore[no-redef]
    return seen.select_related("scope").order_by("created_at")
