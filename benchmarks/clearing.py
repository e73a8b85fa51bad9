"""Clearing 10,000 claims reports them all, spares the next scope, takes time in proportion, and locks briefly."""

import time
from typing import Any
from unittest.mock import patch

from django.db import transaction

from audit.erasure import clear_scope
from audit.erasure.steps import finish_due_erasures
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

    entered, held = [], []
    usual_enter, usual_exit = transaction.Atomic.__enter__, transaction.Atomic.__exit__

    def enter(block: transaction.Atomic) -> None:
        usual_enter(block)
        entered.append(time.perf_counter())

    def leave(block: transaction.Atomic, *error: Any) -> None:
        usual_exit(block, *error)
        held.append(time.perf_counter() - entered.pop())

    def cleared(size: int) -> tuple[int, float]:
        scope = create_scope(f"user:bench/of-{size}", actor=admin)
        fill(scope, admin, size, "Moss")
        start = time.perf_counter()
        with patch.object(transaction.Atomic, "__enter__", enter), patch.object(transaction.Atomic, "__exit__", leave):
            forgotten = clear_scope(scope.key, actor=admin).forgotten
            finish_due_erasures()
        return forgotten, time.perf_counter() - start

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
        Figure(
            "longest transaction ÷ the whole clearing", max(held) / seconds, at_most=0.1, detail=f"{max(held):.2f} s"
        ),
    ]
