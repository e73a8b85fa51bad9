"""A typed client for HaroCue's API, for agents and the programs that run them."""

from harocue_client.client import AsyncHaroCue, HaroCue
from harocue_client.errors import HaroCueError, RefusedError, UnavailableError
from harocue_client.inputs import Evidence, Message, RecordedEvidence, said_by_user
from harocue_client.models import Briefing, Candidate, Conversation, FoundMemory, KeyedValue, Memory, Recall

__all__ = [
    "AsyncHaroCue",
    "Briefing",
    "Candidate",
    "Conversation",
    "Evidence",
    "FoundMemory",
    "HaroCue",
    "HaroCueError",
    "KeyedValue",
    "Memory",
    "Message",
    "Recall",
    "RecordedEvidence",
    "RefusedError",
    "UnavailableError",
    "said_by_user",
]
