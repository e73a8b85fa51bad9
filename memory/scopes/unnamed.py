"""Memory that mem0 files under an agent or a run alone is kept apart like a person's, under a name with a prefix."""

PREFIXES = {"run_id": "(run) ", "agent_id": "(agent) "}
