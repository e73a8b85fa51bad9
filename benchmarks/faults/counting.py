"""What the database holds after the fault run, against what the clients were told."""

from collections import Counter

import psycopg

from benchmarks.faults.traffic import Traffic
from benchmarks.figures import Figure
from tests.site.processes.installation import Installation

VERDICTS = """
    SELECT candidate.id::text, count(event.id) FROM approvals_candidate candidate
    LEFT JOIN memory_event event ON event.subject_id = candidate.id AND event.action = 'candidate.judged'
    GROUP BY candidate.id
"""
CLAIMS = """
    SELECT claim.fingerprint, decision.candidate_id::text FROM memory_claim claim
    LEFT JOIN approvals_decision decision ON decision.claim_id = claim.id AND decision.action = 'approve'
"""
TEXTS = (
    "SELECT text FROM memory_claim UNION SELECT text FROM memory_evidence UNION SELECT text FROM approvals_candidate"
)
WORK_LEFT = """
    SELECT 1 FROM approvals_candidate WHERE outcome = 'pending'
    UNION SELECT 1 FROM approvals_import WHERE state = 'running'
    UNION SELECT 1 FROM approvals_turn WHERE reader = ''
"""


def has_work_left(site: Installation) -> bool:
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        return database.execute(WORK_LEFT).fetchone() is not None


def count_damage(site: Installation, traffic: Traffic) -> list[Figure]:
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        verdicts, claims = dict(database.execute(VERDICTS).fetchall()), database.execute(CLAIMS).fetchall()
        proposed = Counter(text for (text,) in database.execute("SELECT text FROM approvals_candidate"))
        stored = {text for (text,) in database.execute(TEXTS)}
    expected = len(traffic.acknowledged) + len(traffic.said) + len(traffic.imported)
    damage = {
        "Answers of 500": (traffic.statuses[500], traffic.statuses.total()),
        "Acknowledged candidates without exactly one verdict": _count_other_than_one(traffic.acknowledged, verdicts),
        "Messages without exactly one candidate": _count_other_than_one(traffic.said, proposed),
        "Imported lines without exactly one candidate": _count_other_than_one(traffic.imported, proposed),
        "Candidates stored twice": (abs(len(verdicts) - expected), expected),
        "Claims doubled": (len(claims) - len({fingerprint for fingerprint, _ in claims}), len(claims)),
        "Claims that nobody approved": (sum(pk not in traffic.approved for _, pk in claims), len(claims)),
        "Forgotten texts still stored": (len(stored & traffic.forgotten), len(traffic.forgotten)),
    }
    return [
        *(Figure(name, count, at_most=0, detail=f"of {total:,}") for name, (count, total) in damage.items()),
        Figure("Exit status of verify_ledger", site.run("verify_ledger").returncode, at_most=0),
        Figure("Texts forgotten", len(traffic.forgotten), at_least=1, detail=f"answers: {dict(traffic.statuses)}"),
    ]


def _count_other_than_one(keys: list[str], counts: dict[str, int]) -> tuple[int, int]:
    return sum(counts.get(key) != 1 for key in keys), len(keys)
