"""The messages of verdicts and notices, by code."""

from approvals.messages import authority, common, conflict, notices, screen, truth, worth

__all__ = ["authority", "common", "conflict", "notices", "screen", "truth", "worth"]
