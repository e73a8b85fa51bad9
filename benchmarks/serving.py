"""Real servers with 10,000 claims in scope, against mem0 and plain transformers; and the memory that they take."""

from collections.abc import Callable, Iterator
from functools import partial

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils.logging import disable_progress_bar

from benchmarks.figures import Figure, in_turns, milliseconds, ratio
from benchmarks.rig import corpus, inside, one_scope
from benchmarks.rig.agent import Agent, Proposal
from benchmarks.rig.peer import Peer, peer_with
from benchmarks.rig.sites import Site, own_postgres, scratch
from memory.ml.pretrained import READER
from tests.site.processes.installation import peak_gigabytes

SIZE = 10_000
RECALLS, ACKNOWLEDGEMENTS, VERDICTS, LOGS = 105, 55, 105, 45


def measure() -> Iterator[Figure]:
    plain_pair = plain_transformers()
    with scratch() as folder, peer_with(SIZE, folder / "peer") as peer:
        with Site(folder / "alone") as site:
            token, server = site.call(one_scope.seed, SIZE), site.serve()
            yield from compare("SQLite", Agent(server.url, token), peer, plain_pair)
            yield Figure("peak GB of `serve` with both models", peak_gigabytes(server), at_most=2)
        with own_postgres() as postgres, Site(folder / "company", postgres) as site:
            token = site.call(one_scope.seed, SIZE)
            site.start_redis()
            site.start_worker()
            server = site.serve()
            yield from compare("PostgreSQL and a worker", Agent(server.url, token), peer, plain_pair)
            yield Figure("peak GB of a web process beside a worker", peak_gigabytes(server), at_most=1.2)
            with peer_with(SIZE, folder / "peer on pgvector", postgres) as pgvector_peer:
                yield from compare_in_process(site, pgvector_peer)


def compare_in_process(site: Site, peer: Peer) -> Iterator[Figure]:
    sides = (partial(site.call, inside.time_recall), peer.search, partial(site.call, inside.time_embedding))
    ours, theirs, floor = in_turns(corpus.questions()[:RECALLS], *sides)
    yield ratio("in-process: recall ÷ mem0's search on the same PostgreSQL", [ours, theirs], at_most=1)
    yield ratio("in-process: recall ÷ the embedder alone", [ours, floor])


def compare(setup: str, agent: Agent, peer: Peer, plain_pair: Callable[[Proposal], float]) -> Iterator[Figure]:
    proposals = corpus.proposals()
    recalls = in_turns(corpus.questions()[:RECALLS], agent.recall, peer.search)
    yield ratio(f"{setup}: recall ÷ mem0's search", recalls, at_most=0.12)
    acknowledgements = in_turns(proposals[-ACKNOWLEDGEMENTS:], agent.acknowledgement, lambda each: peer.add(each[0]))
    yield ratio(f"{setup}: acknowledgement ÷ mem0's add", acknowledgements, at_most=1)
    yield from compare_verdicts(setup, agent, plain_pair)


def compare_verdicts(setup: str, agent: Agent, plain_pair: Callable[[Proposal], float]) -> Iterator[Figure]:
    proposals = corpus.proposals()
    verdicts = in_turns(proposals[:VERDICTS], agent.verdict, plain_pair)
    yield ratio(f"{setup}: full verdict ÷ one plain pair", verdicts, at_most=1.5)
    # The judge remembers what it has read, so each side has proposals of its own.
    unread = proposals[VERDICTS:]
    pairs = list(zip(unread[:LOGS], unread[LOGS:], strict=False))
    logs = in_turns(pairs, lambda pair: agent.verdict(corpus.in_a_log(pair[0])), lambda pair: agent.verdict(pair[1]))
    yield ratio(f"{setup}: verdict on a 6 KB log ÷ a usual one", logs, at_most=3)


def plain_transformers() -> Callable[[Proposal], float]:
    """Times a proposal's evidence and claim, as one pair, through the judge's model."""
    disable_progress_bar()
    tokenizer = AutoTokenizer.from_pretrained(READER.fetch())
    model = AutoModelForSequenceClassification.from_pretrained(READER.fetch(), dtype=torch.float32)

    @torch.inference_mode()
    def read(text: str, evidence: str) -> None:
        model(**tokenizer(evidence, text, return_tensors="pt"))

    return lambda proposal: milliseconds(read, *proposal)
