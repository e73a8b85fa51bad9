"""Sealing must cost the same, and verification take the same memory, however long the ledger is."""

import os
import time
import tracemalloc
from uuid import uuid4

from django.db import transaction

from audit.ledger.sealing import seal_waiting
from audit.ledger.sign_ins import SIGNED_IN
from audit.ledger.verifying import find_first_fault
from benchmarks.figures import Figure, median_ms
from memory.accounts.lifecycle import bootstrap
from memory.models import Account, Event
from memory.scopes.tree import get_home_scope

SHORT = 10_000
LONG = int(os.environ.get("EVENTS", 100_000))


def measure() -> list[Figure]:
    admin = bootstrap().account
    seal_ms, peak_mb = {}, {}
    for size in (SHORT, LONG):
        while (missing := size - Event.objects.count()) > 0:
            _write(admin, min(missing, 10_000))
        seal_waiting()
        seal_ms[size] = median_ms(lambda: (_write(admin, 20), seal_waiting()), repeats=15)
        peak_mb[size] = _peak_mb()
    started = time.process_time()
    assert find_first_fault() is None
    rate = LONG / (time.process_time() - started)
    lengths = f"{LONG:,} events against {SHORT:,}"
    return [
        Figure(f"sealing 20 more, {lengths}", seal_ms[LONG] / seal_ms[SHORT], 2, detail=f"{seal_ms[LONG]:.1f} ms"),
        Figure(f"memory to verify, {lengths}", peak_mb[LONG] / peak_mb[SHORT], 1.5, detail=f"{peak_mb[LONG]:.1f} MB"),
        Figure("events verified in a CPU second", rate, at_least=2_000),
    ]


@transaction.atomic
def _write(admin: Account, count: int) -> None:
    shared = {"actor": admin, "scope_id": get_home_scope(admin).pk, "claim_id": None}
    Event.objects.bulk_create(SIGNED_IN.draft(subject_id=uuid4(), method="password", **shared) for _ in range(count))


def _peak_mb() -> float:
    tracemalloc.start()
    assert find_first_fault() is None
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
