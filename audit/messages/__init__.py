"""The messages of notices and ledger faults, by code."""

from audit.messages import faults, notices

__all__ = ["faults", "notices"]
