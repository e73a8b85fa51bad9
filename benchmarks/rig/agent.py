"""An agent that calls a real server over HTTP, and gives the milliseconds that it waited."""

import time
from typing import Any
from uuid import uuid4

from benchmarks.rig.one_scope import SCOPE
from tests.site.processes.installation import Caller, wait_until

TOP = 10
Proposal = tuple[str, str]  # a claim and its evidence


class Agent(Caller):
    def recall(self, query: str) -> float:
        answer, milliseconds = self._timed("/recall", {"scope": SCOPE, "query": query, "limit": TOP, "task": "bench"})
        assert len(answer["memories"]) == TOP
        return milliseconds

    def acknowledgement(self, proposal: Proposal) -> float:
        """The verdict is awaited too, off the clock, so that judging does not slow whatever is timed next."""
        answer, milliseconds = self._timed("/candidates", _body(proposal), wait=0)
        wait_until(lambda: self.get(f"/candidates/{answer['id']}")["outcome"] != "pending")
        return milliseconds

    def verdict(self, proposal: Proposal) -> float | None:
        """None if a gate rejected it, which spares it the later ones."""
        answer, milliseconds = self._timed("/candidates", _body(proposal), wait=100)
        assert answer["outcome"] != "pending"
        return milliseconds if any(check["check"] == "counterexample" for check in answer["checks"]) else None

    def _timed(self, path: str, body: dict[str, Any], **query: int) -> tuple[Any, float]:
        start = time.perf_counter()
        answer = self.post(path, body, **query)
        return answer, (time.perf_counter() - start) * 1000


def _body(proposal: Proposal) -> dict[str, Any]:
    text, said = proposal
    evidence = {"kind": "conversation", "origin": "user", "source_id": f"chat-{uuid4().hex[:8]}", "text": said}
    return {"scope": SCOPE, "type": "fact", "text": text, "evidence": [evidence]}
