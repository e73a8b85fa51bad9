"""Calls that are timed inside the installation's own process, with no HTTP, as mem0's are."""

from functools import cache

from benchmarks.figures import milliseconds
from benchmarks.rig.agent import TOP
from benchmarks.rig.one_scope import SCOPE
from memory.models import Account
from memory.recall import RecallRequest, recall
from memory.search.index import embed_text


@cache
def _get_agent() -> Account:
    return Account.objects.get(name="scout")


def time_recall(query: str) -> float:
    request, agent = RecallRequest(scope=SCOPE, query=query, limit=TOP, task="bench"), _get_agent()
    return milliseconds(lambda: recall(request, actor=agent))


def time_embedding(query: str) -> float:
    return milliseconds(embed_text, query)
