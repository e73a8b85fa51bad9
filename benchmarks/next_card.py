"""With 5,000 waiting, the next card takes the same queries as with 50, no model call, and little more time."""

import statistics
import time
from datetime import timedelta

import numpy as np
from django.db import connection
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from approvals.messages import truth
from approvals.models import Action, Candidate, Decision, Exhibit, Lane
from approvals.verdicts.checks import CHECKS, Check, Verdict
from approvals.verdicts.findings import Finding
from approvals.verdicts.outcomes import Outcome
from benchmarks.figures import Figure
from memory.accounts.grants import Grant, grant_role
from memory.accounts.lifecycle import NewAccount, bootstrap, create_account
from memory.ml.embeddings import DIMENSIONS
from memory.models import Account, Evidence, IndexEntry, Role, Scope, Shelf
from memory.scopes.tree import create_scope

FEW, MANY, DECIDED = 50, 5_000, 200
ROUNDS = 25
PASSED = Verdict([Check(name, Finding.passed(truth.SUPPORTED)) for name in CHECKS]).to_json()


@override_settings(HAROCUE_JUDGES=["no.model.may.run"], HAROCUE_EMBEDDER="no.model.may.run")
def measure() -> list[Figure]:
    admin = bootstrap().account
    desks = [desk_with(count, admin) for count in (FEW, MANY)]
    few_queries, many_queries = (queries_of(desk) for desk in desks)
    # The two take turns, so that a busy machine slows both alike.
    rounds = [[milliseconds_of(desk) for desk in desks] for _ in range(ROUNDS)]
    few, many = (statistics.median(times) for times in zip(*rounds, strict=True))
    return [
        Figure(
            "more queries with 5,000 waiting", many_queries - few_queries, at_most=0, detail=f"{few_queries} with 50"
        ),
        Figure("time with 5,000 waiting, to 50", many / few, at_most=1.5, detail=f"{few:.0f} ms, then {many:.0f} ms"),
    ]


def next_card(desk: Client) -> None:
    response = desk.get("/review", headers={"HX-Request": "true"})
    assert "Keep the receipts" in response.text, response.status_code


def queries_of(desk: Client) -> int:
    next_card(desk)
    with CaptureQueriesContext(connection) as captured:
        next_card(desk)
    return len(captured)


def milliseconds_of(desk: Client) -> float:
    start = time.perf_counter()
    next_card(desk)
    return (time.perf_counter() - start) * 1000


def desk_with(waiting: int, admin: Account) -> Client:
    org = create_scope(f"org:of-{waiting}", actor=admin)
    project = create_scope(f"project:of-{waiting}/web", actor=admin)
    writer, reviewer = (
        create_account(NewAccount(name=f"{kind}-{waiting}", kind=kind, org=org.key), actor=admin).account
        for kind in ("agent", "person")
    )
    grant_role(Grant(account=reviewer.name, role=Role.REVIEWER, scope=org.key), actor=admin)
    lane = Lane.objects.create(writer=writer, type="fact", grade="deterministic", area=project)
    Decision.objects.bulk_create(
        Decision(candidate=each, version=1, found_outcome=Outcome.QUEUED, reviewer=reviewer, action=Action.REJECT)
        for each in seed(DECIDED, project, lane, Outcome.REJECTED, Shelf.DECIDED)
    )
    seed(waiting, project, lane, Outcome.QUEUED, Shelf.WAITING)
    desk = Client()
    desk.force_login(reviewer, "django.contrib.auth.backends.ModelBackend")
    return desk


def seed(count: int, scope: Scope, lane: Lane, outcome: Outcome, shelf: Shelf) -> list[Candidate]:
    start = timezone.now() - timedelta(days=1)
    texts = [f"Keep the receipts of shop {number} for seven years." for number in range(count)]
    alike = {"type": lane.type, "grade": lane.grade, "writer": lane.writer, "lane": lane, "authority": "agent"}
    alike |= {"scope": scope, "requested_scope": scope, "scope_epoch": 1, "outcome": outcome, "checks": PASSED}
    candidates = Candidate.objects.bulk_create(
        Candidate(text=text, created_at=start + timedelta(seconds=number), **alike) for number, text in enumerate(texts)
    )
    sources = Evidence.objects.bulk_create(
        Evidence(scope=scope, kind="conversation", origin="user", source_id=f"{shelf}-{number}", text=text)
        for number, text in enumerate(texts)
    )
    Exhibit.objects.bulk_create(
        Exhibit(candidate=candidate, evidence=source, start=0, end=len(source.text))
        for candidate, source in zip(candidates, sources, strict=True)
    )
    vectors = np.random.default_rng(0).random((count, DIMENSIONS), dtype=np.float32)
    IndexEntry.objects.bulk_create(
        IndexEntry(item_id=candidate.pk, shelf=shelf, scope=scope, vector=vector / np.linalg.norm(vector))
        for candidate, vector in zip(candidates, vectors, strict=True)
    )
    return candidates
