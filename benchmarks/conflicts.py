"""How often the conflict gate doubts a good proposal as one project's scope fills, and what it still catches."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from approvals.gates.conflict import run_conflict_gate
from approvals.gates.neighbours import find_neighbours
from approvals.intake.drafting import Sender, draft
from approvals.intake.proposals import Proposal
from approvals.models import Candidate
from benchmarks.figures import Figure, share
from benchmarks.rig.accounts import add_account
from memory.accounts.lifecycle import bootstrap
from memory.claims.changes import write_claim
from memory.core.digests import fingerprint
from memory.models import Account, Citation, Claim, Evidence, Role, Scope
from memory.scopes.tree import create_scope
from memory.search.index import embed_text

CASES = Path(__file__).with_name("conflict_cases")
SIZES, PROPOSALS = (20, 200, 2000), 160


def measure() -> Iterator[Figure]:
    """The claims are all true together, so any doubt about one of them is false."""
    texts = [line for path in sorted(CASES.glob("claims/*.txt")) for line in _read_lines(path)]
    random.Random(0).shuffle(texts)
    good, stored = texts[:PROPOSALS], texts[PROPOSALS:]
    admin = bootstrap().account
    _org, scope = (create_scope(key, actor=admin) for key in ("org:acme", "project:acme/shop"))
    agent = add_account("scout", Role.PROPOSER, scope, admin)
    for size in SIZES:
        for text in stored[Claim.objects.count() : size]:
            _store(text, scope, agent)
        doubted = _count_raised(good, scope, agent)
        yield share(f"good proposals with a conflict doubt among {size} claims", doubted, len(good), at_most=0.1)
    opposed = _read_lines(CASES / "contradictions.txt")
    yield share(f"contradictions caught among {SIZES[-1]} claims", _count_raised(opposed, scope, agent), len(opposed))


def _read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


@transaction.atomic
def _store(text: str, scope: Scope, writer: Account) -> None:
    now = timezone.now()
    kinds = {"type": "fact", "grade": "deterministic", "authority": "agent", "provider": "producer"}
    times = {"valid_from": now, "proposed_at": now}
    claim = Claim(
        scope=scope, writer=writer, text=text, fingerprint=fingerprint(text), confidence=0.95, **kinds, **times
    )
    evidence = Evidence.objects.create(scope=scope, kind="conversation", origin="user", source_id="chat", text=text)
    citation = Citation(evidence=evidence, start=0, end=len(text.encode()))
    write_claim(claim, [citation], [], embed_text(text), actor=None)


def _count_raised(texts: Sequence[str], scope: Scope, agent: Account) -> int:
    sender = Sender(agent, Candidate.Entrance.API)
    cases = (draft(Proposal(scope=scope.key, type="fact", text=text), sender) for text in texts)
    return sum(any(check.finding.raised for check in run_conflict_gate(case, find_neighbours(case))) for case in cases)
