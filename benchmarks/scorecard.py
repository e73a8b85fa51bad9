"""A card costs what its own month holds, and a closed one next to nothing, however long the org's past."""

from datetime import UTC, datetime, timedelta
from itertools import cycle, islice

import time_machine
from django.db import connection
from django.db.models import Model

from approvals.models import Candidate
from audit.scorecard import closing
from audit.scorecard.cards import build_scorecard
from audit.scorecard.month_data import CardRequest, load_month_data
from benchmarks.figures import Figure, median_ms
from benchmarks.trace import a_claim
from memory.access import Access
from memory.accounts.lifecycle import bootstrap
from memory.models import Account, Claim, Scope
from memory.scopes.tree import create_scope

NOW = datetime(2026, 6, 28, tzinfo=UTC)
SEEDS = 100
VERDICTS = [("written", "")] * 3 + [("rejected", "worth")] * 5 + [("parked", "truth")] * 2


def repeat(rows: list[Model], doublings: int) -> None:
    """The database copies the rows itself, which is many times quicker than sending them."""
    model = type(rows[0])
    model._default_manager.bulk_create(rows)
    columns = ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields if not field.primary_key)
    new_id = "gen_random_uuid()" if connection.vendor == "postgresql" else "lower(hex(randomblob(16)))"
    table = model._meta.db_table
    with connection.cursor() as cursor:
        for _ in range(doublings):
            copying = f"INSERT INTO {table} (id, {columns}) SELECT {new_id}, {columns} FROM {table} WHERE task = %s"
            cursor.execute(copying, [rows[0].task])
        cursor.execute("ANALYZE")


def fill(scopes: list[Scope], writer: Account, until: datetime, doublings: int) -> None:
    """Four weeks of candidates, and as many claims."""
    moments = [until - timedelta(days=27) * number / SEEDS for number in range(SEEDS)]
    seeds = list(zip(moments, cycle(scopes), islice(cycle(VERDICTS), SEEDS)))
    common = {"writer": writer, "task": str(until)}
    repeat([a_claim(scope=scope, created_at=at, **common) for at, scope, _verdict in seeds], doublings)
    candidates = [
        Candidate(
            **common,
            scope=scope,
            requested_scope=scope,
            scope_epoch=1,
            authority="agent",
            created_at=at,
            judged_at=at,
            outcome=outcome,
            judged_outcome=outcome,
            judged_gate=gate,
        )
        for at, scope, (outcome, gate) in seeds
    ]
    repeat(candidates, doublings)


def measure() -> list[Figure]:
    with time_machine.travel(NOW) as clock:
        admin = bootstrap().account
        org = create_scope("org:bench", actor=admin)
        projects = [create_scope(f"project:bench/p{number}", actor=admin) for number in range(7)]

        def counted_afresh() -> None:
            build_scorecard(load_month_data(Access(admin), CardRequest(scope=org.key, month=NOW.date())))

        empty = median_ms(counted_afresh, repeats=3)
        fill(projects, admin, NOW, doublings=8)
        busy = median_ms(counted_afresh, repeats=3)
        fill(projects, admin, NOW - timedelta(days=120), doublings=10)
        with_a_past = median_ms(counted_afresh, repeats=3)
        clock.shift(timedelta(days=5))
        month = closing.find_month_to_close(org)
        closing.freeze(org, month, closing.count_sheets(org, month))
        closed = median_ms(counted_afresh, repeats=3)
    return [
        Figure(
            f"an open month of 25,600 candidates among {Claim.objects.count():,} claims, over that month alone",
            with_a_past / busy,
            at_most=2,
            detail=f"{with_a_past:.0f} ms and {busy:.0f} ms",
        ),
        Figure(
            "that month once closed, over an empty open one",
            closed / empty,
            at_most=1.5,
            detail=f"{closed:.0f} ms and {empty:.0f} ms",
        ),
    ]
