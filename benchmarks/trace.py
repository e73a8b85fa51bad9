"""Tracing takes queries in proportion to a claim's generations, whatever its exposures and descendants."""

from uuid import uuid4

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from audit.incidents.quarantine import NewIncident, open_incident
from audit.incidents.trace import build_trace
from benchmarks.figures import Figure, median_ms
from memory.access import Access
from memory.accounts.grants import add_grant
from memory.accounts.lifecycle import bootstrap
from memory.models import Claim, Exposure, Recall, Role
from memory.scopes.tree import create_scope

GENERATIONS = 4


def spread(claim: Claim, *, generations: int, width: int, exposures: int) -> None:
    """Gives a claim its exposures, two to a task, and `width` descendants in each generation."""
    parents, stem = [claim] * exposures, uuid4().hex[:6]
    for generation in range(generations):
        tasks = [f"{stem}-{generation}-{number // (1 if generation else 2)}" for number in range(len(parents))]
        recalls = Recall.objects.bulk_create(Recall(account=claim.writer, scope=claim.scope, task=t) for t in tasks)
        Exposure.objects.bulk_create(Exposure(recall=r, claim=p) for r, p in zip(recalls, parents, strict=True))
        parents = Claim.objects.bulk_create(
            a_claim(scope=claim.scope, writer=claim.writer, task=task) for task in list(dict.fromkeys(tasks))[:width]
        )


def a_claim(**fields: object) -> Claim:
    now, text = timezone.now(), f"Rule {uuid4().hex}."
    kinds = {"type": "fact", "grade": "deterministic", "authority": "agent", "provider": "producer"}
    return Claim(text=text, fingerprint=text, confidence=0.95, valid_from=now, proposed_at=now, **kinds, **fields)


def measure() -> list[Figure]:
    auditor = bootstrap().account
    org = create_scope("org:bench", actor=auditor)
    with transaction.atomic():
        add_grant(auditor, Role.AUDITOR, org, actor=None)

    def traced(generations: int, width: int, exposures: int) -> tuple[int, float]:
        claim = a_claim(scope=org, writer=auditor, pipeline=uuid4().hex)
        claim.save()
        spread(claim, generations=generations, width=width, exposures=exposures)
        incident = open_incident(NewIncident(claim_id=claim.pk, reason="benchmark"), actor=auditor)
        with CaptureQueriesContext(connection) as queries:
            assert len(build_trace(incident, Access(auditor)).descendants) == generations * width
        return len(queries), median_ms(lambda: build_trace(incident, Access(auditor)), repeats=3)

    small, _ = traced(GENERATIONS, 1, 2)
    deep, _ = traced(2 * GENERATIONS, 1, 2)
    large, milliseconds = traced(GENERATIONS, 250, 10_000)
    return [
        Figure(
            "queries for 10,000 exposures and 1,000 descendants, over those for 2 and 4",
            large / small,
            at_most=1,
            detail=f"{large} queries, {milliseconds:.0f} ms",
        ),
        Figure("queries for each further generation", (deep - small) / GENERATIONS, at_most=3),
    ]
