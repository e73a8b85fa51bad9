"""A year of one company on PostgreSQL, of which every part but the number of projects grows with its claims."""

from datetime import timedelta

from django.db import connection
from django.utils import timezone

from approvals.messages import truth
from approvals.models import Action, Candidate, Decision, Exhibit, Lane, SpotCheck
from approvals.verdicts.checks import CHECKS, Check, Verdict
from approvals.verdicts.findings import Finding
from approvals.verdicts.outcomes import Gate, Outcome, Reason
from audit.models import Seal
from audit.scorecard import closing
from audit.scorecard.running import count_busy_months
from benchmarks.rig.bulk import id_of, insert, loading
from memory.accounts.lifecycle import NewAccount, bootstrap, create_account
from memory.ml.embeddings import DIMENSIONS
from memory.models import Account, Citation, Claim, Event, Evidence, Exposure, IndexEntry, Mark, Recall, Scope, Shelf
from memory.scopes.tree import create_scope

ORG, USERS = "org:acme", "users:acme"
PROJECTS = [f"project:acme/p{number}" for number in range(9)]
YEAR = timedelta(days=365)
PASSED = Verdict([Check(name, Finding.passed(truth.SUPPORTED)) for name in CHECKS]).to_json()
STATED = {"type": "fact", "grade": "deterministic", "authority": "agent"}

# Half lie in personal scopes, and the rest evenly in the org and its projects. Each shared scope has its own writer.
NUMBERED = f"""
    CREATE TEMPORARY TABLE numbered AS SELECT n, mod(n / 20, 100) AS percentile,
        'Keep the receipts of shop ' || n || ' for seven years.' AS text,
        now() - %(year)s * (1 - n::float / %(size)s) - interval '1 day' AS at,
        coalesce((%(shared)s::uuid[])[mod(n, 20) + 1], {id_of("scope", "mod(n / 20 * 10 + mod(n, 10), %(people)s)")})
            AS scope_id,
        (%(writers)s::uuid[])[mod(n, 10) + 1] AS writer_id,
        (%(lanes)s::uuid[])[mod(n, 20) + 1] AS lane_id
    FROM generate_series(0, %(size)s - 1) AS n
"""
STATEMENT = {"text": "text", "fingerprint": "md5(text)", "scope_id": "scope_id", "writer_id": "writer_id"}
CANDIDATE = STATEMENT | {"requested_scope_id": "scope_id", "lane_id": "lane_id", "created_at": "at", "judged_at": "at"}
REVIEWED = "percentile < 10"


def seed(size: int) -> None:
    admin = bootstrap().account
    shared = [create_scope(key, actor=admin) for key in (ORG, *PROJECTS)]
    org, users = shared[0], Scope.objects.get(key=USERS)
    rex, *writers = (
        create_account(NewAccount(name=name, kind=kind, org=ORG), actor=admin).account
        for name, kind in [("rex", "person"), *((f"agent-{number}", "agent") for number in range(len(shared)))]
    )
    lanes = Lane.objects.bulk_create(
        Lane(writer=writer, type="fact", grade="deterministic", area=area)
        for writer, area in zip(writers * 2, shared + [users] * len(writers), strict=True)
    )
    ids = {"shared": shared, "writers": writers, "lanes": lanes}
    values = {name: [row.pk for row in rows] for name, rows in ids.items()}
    with loading(Claim, Evidence, Citation, Candidate, Exhibit, Decision, Event, Exposure, Recall, Mark):
        connection.cursor().execute(NUMBERED, values | {"size": size, "people": size // 10, "year": YEAR})
        _people(size // 10, users)
        _claims()
        _candidates(rex)
        _queue()
        _ledger()
        Scope.objects.update(created_at=timezone.now() - YEAR, revision=size)
    org.refresh_from_db()
    while month := closing.find_month_to_close(org):
        closing.freeze(org, month, closing.count_sheets(org, month))
    count_busy_months()


def _people(count: int, users: Scope) -> None:
    each = f"numbered WHERE n < {count}"
    insert(Account(kind="person", org=users.org), each, id=id_of("person"), name="'person-' || n")
    personal = Scope(kind=Scope.Kind.USER, parent=users, org=users.org)
    insert(personal, each, id=id_of("scope"), key="'user:acme/person-' || n", owner_id=id_of("person"))


def _claims() -> None:
    claim, evidence = id_of("claim"), id_of("evidence")
    times = dict.fromkeys(["created_at", "valid_from", "proposed_at"], "at")
    insert(Claim(provider="producer", confidence=0.95, **STATED), "numbered", id=claim, **STATEMENT, **times)
    source = {"text": "text", "scope_id": "scope_id", "source_id": "'chat-' || n", "created_at": "at"}
    insert(Evidence(kind="conversation", origin="user"), "numbered", id=evidence, **source)
    insert(Citation(start=0), "numbered", claim_id=claim, evidence_id=evidence, end="length(text)")
    retracted = "numbered WHERE percentile BETWEEN 50 AND 54"
    insert(Mark(kind=Mark.Kind.RETRACTED), retracted, id=id_of("mark"), claim_id=claim, created_at="at")
    asked = {"account_id": "writer_id", "scope_id": "scope_id", "task": "'task-' || n", "created_at": "at"}
    insert(Recall(), "numbered WHERE percentile < 20", id=id_of("recall"), **asked)
    insert(Exposure(), "numbered WHERE percentile < 20", recall_id=id_of("recall"), claim_id=claim)
    checked = {"claim_id": claim, "lane_id": "lane_id", "created_at": "at", "answered_at": "at"}
    insert(SpotCheck(kind="random", verdict="right"), "numbered WHERE percentile = 30", id=id_of("check"), **checked)


def _candidates(reviewer: Account) -> None:
    """Each claim has its own, and a person decided a tenth of them. For every five, one more was rejected."""
    candidate, later = id_of("candidate"), "at + interval '1 minute' * exp(7 * random())"
    made = CANDIDATE | {"id": candidate, "claim_id": id_of("claim")}
    insert(_candidate(Outcome.WRITTEN, Outcome.WRITTEN), f"numbered WHERE NOT {REVIEWED}", **made)
    insert(_candidate(Outcome.WRITTEN, Outcome.QUEUED), f"numbered WHERE {REVIEWED}", **made, decided_at=later)
    insert(Exhibit(start=0), "numbered", candidate_id=candidate, evidence_id=id_of("evidence"), end="length(text)")
    approval = Decision(version=1, found_outcome=Outcome.QUEUED, reviewer=reviewer, action=Action.APPROVE)
    decided = {"candidate_id": candidate, "claim_id": id_of("claim"), "created_at": later, "seconds": "5 + mod(n, 37)"}
    insert(approval, f"numbered WHERE {REVIEWED}", id=id_of("decision"), **decided)
    junk = _candidate(Outcome.REJECTED, Outcome.REJECTED, judged_gate=Gate.WORTH, reason=Reason.TRIVIA)
    insert(junk, "numbered WHERE percentile >= 80", id=id_of("junk"), **CANDIDATE)


def _queue() -> None:
    """One candidate waits for every twenty claims, so that the first page of a project's queue is always full."""
    waiting, candidate = "numbered WHERE percentile BETWEEN 60 AND 64", id_of("waiting")
    insert(_candidate(Outcome.QUEUED, Outcome.QUEUED, checks=PASSED), waiting, id=candidate, **CANDIDATE)
    insert(Exhibit(start=0), waiting, candidate_id=candidate, evidence_id=id_of("evidence"), end="length(text)")
    vector = f"l2_normalize(ARRAY(SELECT sin(n * axis) + 0.5 FROM generate_series(1, {DIMENSIONS}) axis)::vector)"
    insert(IndexEntry(shelf=Shelf.WAITING), waiting, item_id=candidate, scope_id="scope_id", vector=vector)
    decided = f"numbered WHERE {REVIEWED}"
    insert(IndexEntry(shelf=Shelf.DECIDED), decided, item_id=id_of("candidate"), scope_id="scope_id", vector=vector)


def _ledger() -> None:
    """The hashes are made up: the pages show them, and nothing here verifies them."""
    about = {"scope_id": "scope_id", "claim_id": id_of("claim"), "created_at": "at", "digest": "md5(text)"}
    insert(Event(action="claim.written"), "numbered", uid=id_of("event"), **about)
    insert(Seal(), "memory_event", position="id", event_id="id", hash="md5(id::text)")


def _candidate(outcome: Outcome, judged: Outcome, **fields: object) -> Candidate:
    return Candidate(entrance="api", scope_epoch=1, outcome=outcome, judged_outcome=judged, **STATED, **fields)
