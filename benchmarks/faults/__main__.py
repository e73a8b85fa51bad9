"""The fault run: agents, reviewers and an admin go on working through twenty faults, and afterwards nothing is amiss.

python -m benchmarks.faults [PROPOSALS]

It needs PostgreSQL with pgvector, and redis-server, on the PATH. It starts its own, on loopback. It mounts a small
disk to fill, so `make faults` runs it in a mount namespace of its own.
"""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.faults.cluster import Cluster, small_disk
from benchmarks.faults.counting import count_damage, has_work_left
from benchmarks.faults.postgres import Postgres
from benchmarks.faults.traffic import Traffic
from benchmarks.figures import Figure
from tests.site.processes.installation import Caller, Installation, set_up_org, wait_until

PROPOSALS, FAULTS, CLIENTS, REVIEWERS = 10_000, 20, 8, 2
PATIENCE_SECONDS = 1_800


def run(site: Installation, postgres: Postgres, proposals: int) -> list[Figure]:
    cluster = Cluster(site, postgres)
    agent, reviewer = set_up_org(cluster.urls[0], cluster.admin_token)
    policy = {"scope": "org:acme", "automatic_writes": False}
    Caller(cluster.urls[0], cluster.admin_token).http.patch("/policy", json=policy).raise_for_status()
    traffic = Traffic(cluster.urls, agent.token, reviewer.token, cluster.admin_token)

    with ThreadPoolExecutor(CLIENTS + REVIEWERS) as pool:
        clients = [pool.submit(traffic.write, range(first, proposals, CLIENTS)) for first in range(CLIENTS)]
        clients += [pool.submit(traffic.review) for _ in range(REVIEWERS)]

        def wait_for(count: int) -> None:
            def has_arrived() -> bool:
                for ended in (client for client in clients if client.done()):
                    ended.result()
                return len(traffic.acknowledged) >= count

            wait_until(has_arrived, PATIENCE_SECONDS)

        try:
            for number in range(FAULTS):
                wait_for(proposals * (number + 1) // (FAULTS + 1))
                fault = cluster.faults[number % len(cluster.faults)]
                print(f"{len(traffic.acknowledged)} acknowledged: {fault.__name__}", flush=True)
                fault()
            wait_for(proposals)
            wait_until(lambda: not has_work_left(site), PATIENCE_SECONDS)
        finally:
            traffic.is_over.set()
    for client in clients:
        client.result()
    unexpected = sum(status != 503 for status in cluster.statuses_while_away)
    return [Figure("Answers other than 503 with the database away", unexpected, 0), *count_damage(site, traffic)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, small_disk(Path(folder) / "disk") as disk:
        server = Postgres(disk / "postgres")
        server.start()
        try:
            with Installation(Path(folder) / "harocue", server.url) as installation:
                figures = run(installation, server, int(sys.argv[1]) if sys.argv[1:] else PROPOSALS)
                if not all(figure.holds for figure in figures):
                    print(installation.log[-20_000:])
        finally:
            server.crash()
    print(*figures, sep="\n")
    sys.exit(not all(figure.holds for figure in figures))
