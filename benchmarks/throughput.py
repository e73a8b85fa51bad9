"""How much one `harocue serve` does in a second, with 10,000 claims in scope and several clients at once."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any
from uuid import uuid4

from benchmarks.figures import Figure
from benchmarks.rig import corpus, one_scope
from benchmarks.rig.agent import Agent, Proposal
from benchmarks.rig.sites import Site, scratch

SIZE, CLIENTS = 10_000, (1, 8, 32)
RECALLS, VERDICTS, CONVERSATIONS = 192, 64, 48


def measure() -> Iterator[Figure]:
    with scratch() as folder, Site(folder) as site:
        token = site.call(one_scope.seed, SIZE)
        agent = Agent(site.serve().url, token)
        # The judge remembers what it has read, so each run has proposals of its own.
        unread = iter(corpus.proposals())
        agent.verdict(next(unread))
        for clients in CLIENTS:
            rate = _measure_rate(agent.recall, corpus.questions()[:RECALLS], clients)
            yield Figure(f"recalls a second, {clients} at once", rate)
        for clients in CLIENTS:
            rate = _measure_rate(agent.verdict, list(islice(unread, VERDICTS)), clients)
            yield Figure(f"verdicts a second, {clients} at once", rate)
        rate = _measure_rate(lambda each: _converse(agent, each), list(islice(unread, CONVERSATIONS)), 8)
        yield Figure("conversations of four messages a second, 8 at once", rate)


def _measure_rate(call: Callable[[Any], object], inputs: Sequence[Any], clients: int) -> float:
    with ThreadPoolExecutor(clients) as pool:
        start = time.perf_counter()
        list(pool.map(call, inputs))
        return len(inputs) / (time.perf_counter() - start)


def _converse(agent: Agent, proposal: Proposal) -> None:
    turns = ["Good morning!", "Hello. How can I help?", proposal[0], "Understood."]
    messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(turns)]
    body = {"scope": one_scope.SCOPE, "task": uuid4().hex, "messages": messages}
    assert agent.post("/conversations", body, wait=100)["state"] == "done"
