"""The fault run: proposals and decisions go on while processes are killed, and afterwards nothing is amiss.

python -m benchmarks.faults

It needs PostgreSQL with pgvector, and redis-server, on the PATH. It starts its own, on loopback.
"""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

from benchmarks.faults.postgres import Postgres
from benchmarks.faults.traffic import Traffic
from benchmarks.figures import Figure
from tests.site.processes.installation import JUDGING, OTHERS, Caller, Installation, set_up_org, wait_until

PROPOSALS, CLIENTS, REVIEWERS = 2_000, 8, 2
PATIENCE_SECONDS = 1_800

VERDICTS = """
    SELECT candidate.id::text, count(event.id) FROM approvals_candidate candidate
    LEFT JOIN memory_event event ON event.subject_id = candidate.id AND event.action = 'candidate.judged'
    GROUP BY candidate.id
"""
CLAIMS = """
    SELECT claim.fingerprint, decision.candidate_id::text FROM memory_claim claim
    LEFT JOIN approvals_decision decision ON decision.claim_id = claim.id AND decision.action = 'approve'
"""


def run(site: Installation, postgres: Postgres) -> list[Figure]:
    site.env |= {"DJANGO_SETTINGS_MODULE": "benchmarks.faults.settings", "PYTHONPATH": str(Path.cwd())}
    broker = site.start_redis()
    admin_token = site.bootstrap()
    worker = site.start_worker(JUDGING)
    site.start_worker(OTHERS)
    site.start_beat()
    webs = [site.serve(), site.serve()]
    agent, reviewer = set_up_org(webs[0].url, admin_token)
    policy = {"scope": "org:acme", "automatic_writes": False}
    Caller(webs[0].url, admin_token).http.patch("/policy", json=policy).raise_for_status()
    traffic = Traffic([web.url for web in webs], agent.token, reviewer.token)

    def after(share: float, fault: str) -> None:
        wait_until(lambda: len(traffic.acknowledged) >= share * PROPOSALS, PATIENCE_SECONDS)
        print(f"{len(traffic.acknowledged)} acknowledged: {fault}", flush=True)

    with ThreadPoolExecutor(CLIENTS + REVIEWERS) as pool:
        try:
            clients = [pool.submit(traffic.propose, range(first, PROPOSALS, CLIENTS)) for first in range(CLIENTS)]
            clients += [pool.submit(traffic.review) for _ in range(REVIEWERS)]
            after(0.15, "killing the judging worker")
            site.kill(worker)
            site.start_worker(JUDGING)
            after(0.3, "killing a web process")
            site.kill(webs[0])
            site.serve(port=urlsplit(webs[0].url).port, until="/healthz")
            after(0.5, "flushing Redis")
            redis.from_url(site.env["CELERY_BROKER_URL"]).flushall()
            after(0.65, "restarting Redis")
            site.kill(broker)
            site.start_redis(urlsplit(site.env["CELERY_BROKER_URL"]).port)
            after(0.8, "restarting PostgreSQL")
            postgres.crash()
            while_away = [caller.http.get("/claims").status_code for caller in traffic.agents]
            postgres.start()
            after(1, "waiting for the verdicts")
            wait_until(lambda: not agent.get("/candidates", outcome="pending", limit=1)["items"], PATIENCE_SECONDS)
        finally:
            traffic.is_over.set()
    for client in clients:
        client.result()
    return [
        Figure("Answers other than 503 with the database away", sum(s != 503 for s in while_away), 0),
        *audit(site, traffic),
    ]


def audit(site: Installation, traffic: Traffic) -> list[Figure]:
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        verdicts, claims = dict(database.execute(VERDICTS).fetchall()), database.execute(CLAIMS).fetchall()
    faults = {
        "Answers of 500": traffic.statuses[500],
        "Acknowledged candidates without exactly one verdict": sum(
            verdicts.get(pk) != 1 for pk in traffic.acknowledged
        ),
        "Candidates stored twice": len(verdicts) - PROPOSALS,
        "Claims doubled": len(claims) - len({fingerprint for fingerprint, _ in claims}),
        "Claims that nobody approved": sum(candidate not in traffic.approved for _, candidate in claims),
        "Exit status of verify_ledger": site.run("verify_ledger").returncode,
    }
    return [
        *(Figure(name, count, at_most=0) for name, count in faults.items()),
        Figure("Claims written", len(claims), at_least=1, detail=f"answers by status: {dict(traffic.statuses)}"),
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(Path(folder) / "postgres")
        server.start()
        try:
            with Installation(Path(folder) / "harocue", server.url) as installation:
                figures = run(installation, server)
                if not all(figure.holds for figure in figures):
                    print(installation.log[-20_000:])
        finally:
            server.crash()
    print(*figures, sep="\n")
    sys.exit(not all(figure.holds for figure in figures))
