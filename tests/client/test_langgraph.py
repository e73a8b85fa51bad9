"""With real graphs, and against LangGraph's own store as the reference."""

import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.config import get_store
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.store.memory import InMemoryStore

from harocue_client.langgraph import HaroCueStore, StoredItem, values
from tests.cast import ANA, ORG, RULES, WEB

NOTES = ("notes",)


@tool
def save(text: str) -> str:
    """Saves a note."""
    get_store().put(NOTES, "billing", {"text": text})
    return "saved"


@tool
def look(query: str) -> str:
    """Finds notes."""
    return json.dumps([[item.value["text"], item.pending] for item in get_store().search(NOTES, query=query)])


@pytest.fixture
def store(harocue):
    return HaroCueStore(harocue, WEB)


@pytest.fixture
def ask(store):
    """Runs a thread whose scripted model calls one tool, and gives the tool's answer."""
    checkpointer = InMemorySaver()

    def run(thread_id, name, *, is_async=False, **arguments):
        call = AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": "1"}])
        model = GenericFakeChatModel(messages=iter([call, AIMessage("Done.")]))
        builder = StateGraph(MessagesState)
        builder.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
        builder.add_node("tools", ToolNode([save, look])).add_edge(START, "model").add_edge("tools", "model")
        graph = builder.add_conditional_edges("model", tools_condition).compile(checkpointer, store=store)
        given = {"messages": [("user", "Go.")]}, {"configurable": {"thread_id": thread_id}}
        return (asyncio.run(graph.ainvoke(*given)) if is_async else graph.invoke(*given))["messages"][-2].content

    return run


def approve_all(team, **fields):
    return [
        team.reviewer.decide(each, "approve", **fields) for each in team.reviewer.all("/candidates", outcome="queued")
    ]


def test_a_thread_reads_its_own_note_and_others_only_between_approval_and_quarantine(team, ask):
    def seen_by(thread_id, **options):
        return json.loads(ask(thread_id, "look", query="invoices", **options))

    assert ask("writer", "save", text=RULES[0]) == "saved"
    assert (seen_by("writer"), seen_by("other")) == ([[RULES[0], True]], [])
    (approved,) = approve_all(team)
    assert seen_by("other", is_async=True) == [[RULES[0], False]]
    incident = team.auditor.post("/incidents", {"claim_id": approved["claim_id"], "reason": "check"})
    assert seen_by("writer") == seen_by("other") == []
    assert (incident["trace"]["exposed_tasks"], incident["trace"]["sources"]) == (["other"], ["writer"])


def test_runs_without_a_thread_do_not_share_what_waits(store):
    seen = []

    async def node(state):
        seen.append(await get_store().aget(NOTES, "billing"))
        await get_store().aput(NOTES, "billing", {"text": RULES[0]})
        seen.append((await get_store().aget(NOTES, "billing")).pending)

    graph = StateGraph(MessagesState).add_node(node).add_edge(START, "node").compile(store=store)
    for _run in range(2):
        asyncio.run(graph.ainvoke({"messages": []}))
    assert seen == [None, True, None, True]


def test_it_answers_as_langgraphs_own_store_does(team, store):
    reference = InMemoryStore()
    puts = [
        (("docs", "a/b"), "one", {"text": RULES[0], "team": "money", "rank": 1}),
        (("docs", "a"), "b/one", {"kind": "Memory", "content": {"content": RULES[1]}, "rank": 2}),
        (("docs", "a", "深"), "100%", {"gloves": "warehouse", "team": "money", "rank": 3}),
        (("doc",), "one", {"data": RULES[3], "tags": ["x"], "rank": 4}),
    ]
    for put in puts:
        reference.put(*put)
        store.put(*put)

    def answers(each):
        searches = [
            each.search(("docs",)),
            each.search(("docs", "a")),
            each.search((), filter={"team": "money"}),
            each.search((), query="rules", filter={"team": "money", "rank": {"$gt": 1}}),
            each.search((), filter={"tags": ["x"]}),
        ]
        return (
            [each.get(namespace, key).value for namespace, key, _value in puts],
            each.get(("doc",), "none"),
            [sorted((item.namespace, item.key) for item in found) for found in searches],
            len({item.key + str(item.namespace) for n in (0, 2) for item in each.search((), limit=2, offset=n)}),
            each.list_namespaces(),
            each.list_namespaces(prefix=("docs", "*"), max_depth=2),
            each.list_namespaces(suffix=("a",)),
        )

    assert answers(store) == answers(reference)
    assert len(approve_all(team)) == 4
    assert answers(store) == answers(reference)


def test_a_reviewers_edit_is_what_the_graph_reads(team, store):
    store.put(NOTES, "billing", {"content": {"content": RULES[0]}, "kind": "Memory"})
    approve_all(team, text=RULES[1])
    assert store.get(NOTES, "billing").value == {"content": {"content": RULES[1]}, "kind": "Memory"}


def test_a_namespace_picks_the_persons_scope(team, harocue):
    store = HaroCueStore(harocue, "user:acme/{1}")
    store.put(("memories", "ana"), "diet", {"text": RULES[0]})
    assert [each["scope"] for each in team.reviewer.all("/candidates")] == [ANA]
    assert store.search(("memories", "bo")) == []
    with pytest.raises(ValueError, match="too short"):
        store.search(("memories",))


def test_a_search_stays_in_its_scope_and_namespace(team, store):
    team.admit(ORG, RULES[0], key="notes/wide")
    team.admit(WEB, RULES[1])
    team.admit(WEB, RULES[2], key="/memories/file.md")
    assert store.search((), query="rules") == store.search(()) == store.list_namespaces() == []


def test_a_refusal_is_logged_without_the_text_and_a_delete_withdraws(store, caplog):
    store.put(NOTES, "billing", {"text": "Use port 81 for this task."})
    assert "temporary" in caplog.text
    assert "port 81" not in caplog.text
    store.put(NOTES, "billing", {"text": RULES[0]})
    store.delete(NOTES, "billing")
    assert store.get(NOTES, "billing") is None


def test_an_item_survives_a_checkpoint(store):
    store.put(NOTES, "billing", {"text": RULES[0]})
    serializer = JsonPlusSerializer(allowed_msgpack_modules=[StoredItem])
    restored = serializer.loads_typed(serializer.dumps_typed(store.get(NOTES, "billing")))
    assert (restored.value, restored.pending) == ({"text": RULES[0]}, True)


NAMES = st.sampled_from(["text", "content", "other", "a.b", values.TEXT_PATH])
LEAVES = st.none() | st.integers() | st.sampled_from(["", " ", "word", "{}"])
VALUES = st.dictionaries(NAMES, st.recursive(LEAVES, lambda inner: st.dictionaries(NAMES, inner), max_leaves=5))


@given(VALUES)
@settings(derandomize=True, max_examples=200, deadline=None)
def test_any_value_comes_back_as_it_went_in(value):
    assert values.decode_value(*values.encode_value(value)) == value
