"""Forgetting reaches all three apps, so it is led from here, and each app erases its own tables."""

from audit.erasure.evidence import delete_evidence
from audit.erasure.forgetting import clear_scope, forget_candidate, forget_claim

__all__ = ["clear_scope", "delete_evidence", "forget_candidate", "forget_claim"]
