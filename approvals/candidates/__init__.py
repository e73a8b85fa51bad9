"""Stored candidates: who sees them, how they are explained, and how they are erased."""
