"""A plan as one account may see it. An admin may erase what they may not read, and is shown it without its text."""

from dataclasses import dataclass

from django.db.models import OuterRef, Q, QuerySet, Subquery

from audit.erasure.plan import Plan
from memory.access import Access, Right
from memory.models import Claim


@dataclass(frozen=True)
class Preview:
    claims: list[Claim]
    weakened: list[Claim]
    candidates: int
    evidence: int

    @classmethod
    def of(cls, plan: Plan, access: Access) -> "Preview":
        return cls(
            claims=list(as_seen_by(access, plan.claims.filter(forgotten_at=None))),
            weakened=list(as_seen_by(access, plan.weakened)),
            candidates=access.restrict(plan.candidates.filter(forgotten_at=None), Right.ERASE).count(),
            evidence=access.restrict(plan.evidence, Right.ERASE).count(),
        )


def as_seen_by(access: Access, claims: QuerySet[Claim]) -> QuerySet[Claim]:
    readable = access.claims()
    known = Q(scope__in=access.scopes(Right.ERASE)) | Q(pk__in=readable.filter(pk__in=claims).values("pk"))
    text = Subquery(readable.filter(pk=OuterRef("pk")).values("shown_text"))  # type: ignore[misc]
    seen = Claim.objects.filter(known, pk__in=claims).with_status().annotate(shown_text=text)  # type: ignore[no-redef]
    return seen.select_related("scope").order_by("created_at")
