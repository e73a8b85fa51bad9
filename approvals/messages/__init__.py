"""The messages of verdicts, notices and imports, by code."""

from approvals.messages import authority, common, conflict, imports, notices, screen, truth, worth

__all__ = ["authority", "common", "conflict", "imports", "notices", "screen", "truth", "worth"]
