"""Clearing 10,000 claims reports them all, spares the next scope, and takes time in proportion."""

import time

from audit.erasure import clear_scope
from benchmarks.figures import Figure
from memory.accounts.lifecycle import bootstrap
from memory.models import Claim
from memory.scopes.tree import create_scope
from tests.audit.erasure.traces import fill

FEW, MANY, OTHERS = 1_000, 10_000, 3


def measure() -> list[Figure]:
    admin = bootstrap().account
    create_scope("org:bench", actor=admin)
    fill(create_scope("user:bench/other", actor=admin), admin, OTHERS, "Fern")

    def cleared(size: int) -> tuple[int, float]:
        scope = create_scope(f"user:bench/of-{size}", actor=admin)
        fill(scope, admin, size, "Moss")
        start = time.perf_counter()
        return clear_scope(scope.key, actor=admin).forgotten, time.perf_counter() - start

    (_few, few_seconds), (many, seconds) = cleared(FEW), cleared(MANY)
    left = Claim.objects.exclude(text="").count()
    return [
        Figure("claims miscounted or wrongly erased", abs(many - MANY) + abs(left - OTHERS), at_most=0),
        Figure(
            "time for each of 10,000 claims ÷ each of 1,000",
            seconds / MANY / (few_seconds / FEW),
            at_most=2,
            detail=f"{seconds:.1f} s for 10,000",
        ),
    ]
