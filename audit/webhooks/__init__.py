"""Telling downstream copies of memory what changed. Webhooks follow the sealed ledger, and carry only ids."""
