"""A `BaseStore` whose writes are candidates, and whose reads are approved memories or the thread's own pending ones."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice, takewhile
from typing import Any

from langgraph.config import get_config
from langgraph.store.base import BaseStore, GetOp, ListNamespacesOp, Op, PutOp, Result, SearchItem, SearchOp

from harocue_client.client import HaroCue
from harocue_client.inputs import Citations
from harocue_client.keys import MAX_PAGE, KeySpace, make_task_id
from harocue_client.langgraph import values
from harocue_client.langgraph.values import Namespace
from harocue_client.models import Candidate, FoundMemory, KeyedValue

logger = logging.getLogger(__name__)


class StoredItem(SearchItem):
    """An item that says whether it still waits for review."""

    # A checkpointer saves the attributes that the item's own class lists.
    __slots__ = ("created_at", "key", "namespace", "pending", "score", "updated_at", "value")

    def __init__(
        self,
        namespace: Namespace,
        key: str,
        value: dict[str, Any],
        created_at: datetime,
        updated_at: datetime,
        score: float | None = None,
        *,
        pending: bool = False,
    ) -> None:
        super().__init__(namespace, key, value, created_at, updated_at, score)
        self.pending = pending

    def dict(self) -> dict[str, Any]:
        return super().dict() | {"pending": self.pending}


def log_refusal(candidate: Candidate) -> None:
    if candidate.is_refused:
        logger.warning("HaroCue did not keep candidate %s (%s).", candidate.id, candidate.reason or candidate.outcome)


class HaroCueStore(BaseStore):
    """The graph's `thread_id` is the task, so a trace names the threads that read a memory.

    `scope` is a scope's key, in which `{0}`, `{1}` and so on stand for the labels of the namespace, or a function from
    the namespace to a key. `evidence` gives the words that a `put` rests on. `on_verdict` gets each `put`'s candidate.
    """

    def __init__(
        self,
        client: HaroCue,
        scope: str | Callable[[Namespace], str],
        *,
        evidence: Callable[[PutOp], Citations | None] | None = None,
        on_verdict: Callable[[Candidate], object] = log_refusal,
        min_relevance: float = 0,
        pipeline: str = "langgraph",
    ) -> None:
        self.client, self.scope, self.pipeline = client, scope, pipeline
        self.evidence, self.on_verdict, self.min_relevance = evidence, on_verdict, min_relevance
        self._task_outside_graphs = make_task_id("store")

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return [self._run(op) for op in ops]

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        # The thread gets a copy of the context, which holds the graph's config.
        return await asyncio.to_thread(self.batch, list(ops))

    def _run(self, op: Op) -> Result:
        if isinstance(op, GetOp):
            found = self._open(op.namespace).get(values.encode_key(op.namespace, op.key))
            return _build_item(found) if found else None
        if isinstance(op, SearchOp):
            return self._search(op)
        if isinstance(op, ListNamespacesOp):
            return self._list_namespaces(op)
        self._write(op)
        return None

    def _write(self, op: PutOp) -> None:
        space, key = self._open(op.namespace), values.encode_key(op.namespace, op.key)
        if op.value is not None:
            text, metadata = values.encode_value(op.value)
            self.on_verdict(space.put(key, text, metadata, self.evidence(op) if self.evidence else None))
        elif space.delete(key).still_served:
            logger.warning("A reviewer was asked to remove a memory in %s. It is served until then.", space.scope)

    def _search(self, op: SearchOp) -> list[SearchItem]:
        space, prefix = self._open(op.namespace_prefix), values.encode_prefix(op.namespace_prefix)
        end = op.offset + op.limit
        # Whatever is fetched counts as shown to the thread, so no more is asked for than can be needed.
        size = MAX_PAGE if op.filter else max(1, min(end, MAX_PAGE))
        found = self._recall(space, prefix, op, size) if op.query and op.query.strip() else space.scan(prefix, size)
        items = (item for each in found if (item := _build_item(each)))
        matching = (item for item in items if values.matches_filter(item.value, op.filter or {}))
        return list(islice(matching, op.offset, end))

    def _recall(self, space: KeySpace, prefix: str, op: SearchOp, size: int) -> Iterator[KeyedValue | FoundMemory]:
        """The best served values, with room kept for the thread's pending ones, which have no score and come last."""
        pending = self.client.read_keys(space.scope, prefix=prefix, task=space.task, pending_only=True).items
        own = [each for each in pending if values.matches_filter(_decode_value(each), op.filter or {})]
        conditions = [{"scope": space.scope, "key": {"startswith": prefix, "exists": True}}]
        served = self.client.recall(
            space.scope,
            op.query or "",
            task=space.task,
            limit=size,
            min_relevance=self.min_relevance,
            filters={"AND": [*conditions, *values.build_prefilters(op.filter or {})]},
        )
        replaced = {each.key for each in pending}
        current = [
            each
            for each in served.memories
            if each.key not in replaced and values.matches_filter(_decode_value(each), op.filter or {})
        ]
        first = op.limit - min(len(own), op.limit // 2)
        yield from current[:first]
        yield from own
        yield from current[first:]

    def _list_namespaces(self, op: ListNamespacesOp) -> list[Namespace]:
        conditions = op.match_conditions or ()
        path = next((each.path for each in conditions if each.match_type == "prefix"), ())
        fixed = tuple(takewhile(lambda label: label != "*", path))
        keys = (values.decode_key(each.key) for each in self._open(fixed).scan(values.encode_prefix(fixed)))
        namespaces = {decoded[0] for decoded in keys if decoded}
        matching = (each for each in namespaces if all(values.matches_namespace(each, one) for one in conditions))
        return sorted({each[: op.max_depth] for each in matching})[op.offset : op.offset + op.limit]

    def _open(self, namespace: Namespace) -> KeySpace:
        try:
            scope = self.scope.format(*namespace) if isinstance(self.scope, str) else self.scope(namespace)
        except IndexError:
            raise ValueError(f"The namespace {namespace} is too short to say which scope is meant.") from None
        return KeySpace(self.client, scope, self._find_task(), self.pipeline)

    def _find_task(self) -> str:
        """A run with no thread has no id of its own, so there a pending value is read back only within its node."""
        try:
            settings = get_config().get("configurable", {})
        except RuntimeError:
            return self._task_outside_graphs
        if (thread_id := settings.get("thread_id")) is not None:
            return str(thread_id)
        return str(settings.get("checkpoint_ns") or make_task_id("run"))[-200:]


def _decode_value(found: KeyedValue | FoundMemory) -> dict[str, Any]:
    return values.decode_value(found.text, found.metadata)


def _build_item(found: KeyedValue | FoundMemory) -> StoredItem | None:
    if not (decoded := values.decode_key(found.key or "")):
        return None
    namespace, key = decoded
    if isinstance(found, FoundMemory):
        return StoredItem(namespace, key, _decode_value(found), found.observed_at, found.observed_at, found.relevance)
    return StoredItem(namespace, key, _decode_value(found), found.updated_at, found.updated_at, pending=found.pending)
