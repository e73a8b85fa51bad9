"""Checking the whole ledger, in batches, while the server goes on writing."""

from collections.abc import Callable
from itertools import chain
from uuid import UUID

from audit.ledger.access_check import find_access_faults
from audit.ledger.chain_check import find_chain_faults
from audit.ledger.checkpoints import Checkpoint
from audit.ledger.claim_check import find_claim_faults
from audit.ledger.evidence_check import find_evidence_faults
from audit.ledger.faults import Fault
from audit.ledger.month_check import find_month_faults
from audit.ledger.state_check import find_state_faults
from memory.models import Claim, Event, Evidence


def find_first_fault(
    checkpoint: Checkpoint | None = None,
    report: Callable[[int, int], object] = lambda done, total: None,
    concerns: Callable[[UUID | None], bool] = lambda scope_id: True,
) -> Fault | None:
    """A broken chain concerns everyone; a changed row, only those whom its scope `concerns`."""
    done, total = 0, Event.objects.count() + Claim.objects.count() + Evidence.objects.count()

    def advance(rows: int) -> None:
        nonlocal done
        done = min(done + rows, total)
        report(done, total)

    checks = (
        find_evidence_faults(advance),
        find_claim_faults(advance),
        find_access_faults(),
        find_state_faults(),
        find_month_faults(),
    )
    in_rows = (found for found in chain(*checks) if concerns(found.scope_id))
    return next(chain(find_chain_faults(checkpoint, advance), in_rows), None)
