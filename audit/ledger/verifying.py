"""Checking the whole ledger, in batches, while the server goes on writing."""

from collections.abc import Callable
from itertools import chain
from uuid import UUID

from audit.ledger.access_check import access_faults
from audit.ledger.chain_check import chain_faults
from audit.ledger.checkpoints import Checkpoint
from audit.ledger.claim_check import claim_faults
from audit.ledger.faults import Fault
from audit.ledger.month_check import month_faults
from memory.models import Claim, Event


def first_fault(
    checkpoint: Checkpoint | None = None,
    report: Callable[[int, int], object] = lambda done, total: None,
    concerns: Callable[[UUID | None], bool] = lambda scope_id: True,
) -> Fault | None:
    """A broken chain concerns everyone; a changed claim or grant, only those whom its scope `concerns`."""
    done, total = 0, Event.objects.count() + Claim.objects.count()

    def advance(rows: int) -> None:
        nonlocal done
        done = min(done + rows, total)
        report(done, total)

    in_rows = (
        found for found in chain(claim_faults(advance), access_faults(), month_faults()) if concerns(found.scope_id)
    )
    return next(chain(chain_faults(checkpoint, advance), in_rows), None)
