"""What the LangGraph store and the memory tool share: one scope's keys, as one task sees them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from harocue_client.client import HaroCue
from harocue_client.inputs import Citations, Evidence
from harocue_client.models import Candidate, KeyDeletion, KeyedValue

MAX_PAGE = 200


@dataclass(frozen=True)
class KeySpace:
    client: HaroCue
    scope: str
    task: str
    pipeline: str

    def get(self, key: str) -> KeyedValue | None:
        return next(iter(self.client.read_keys(self.scope, key=key, task=self.task).items), None)

    def scan(self, prefix: str, page_size: int = MAX_PAGE) -> Iterator[KeyedValue]:
        """Pending values first, then served ones, newest first. Pages are fetched as they are needed."""
        cursor = None
        while True:
            page = self.client.read_keys(self.scope, prefix=prefix, task=self.task, cursor=cursor, limit=page_size)
            yield from page.items
            if not (cursor := page.next):
                return

    def put(self, key: str, text: str, metadata: Mapping[str, Any], evidence: Citations | None) -> Candidate:
        """With no evidence given, the value is cited as the agent's own report."""
        # One source for each task, so that a task's repeated writes count as one observation.
        own: Evidence = {"kind": "application", "origin": "agent", "source_id": self.task, "text": text}
        return self.client.propose(
            self.scope, text, evidence or [own], key=key, metadata=metadata, task=self.task, pipeline=self.pipeline
        )

    def delete(self, key: str) -> KeyDeletion:
        return self.client.delete_key(self.scope, key, task=self.task)


def make_task_id(prefix: str) -> str:
    return f"{prefix}-{uuid4().hex[:12]}"
