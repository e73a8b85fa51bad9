"""Briefings: what an agent loads when it starts, with no query. docs/recall.md gives the order and the format."""
