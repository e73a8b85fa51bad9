"""HaroCue as a LangGraph store. It needs the `langgraph` extra."""

from harocue_client.langgraph.store import HaroCueStore, StoredItem

__all__ = ["HaroCueStore", "StoredItem"]
