"""Requests in the shapes that mem0's older clients and its integrations send, and the filters that they use."""

import json

import pytest
from django.test import Client

from memory.models import Exposure
from tests.approvals.imports.files import send
from tests.cast import ANA, BO, RULES, WEB, evidence

# Python 1.x and 0.1.x repeat these from the answer to their ping.
ORG_IDS = {"org_id": "org:acme", "project_id": "org:acme"}
ANAS = {"user_id": "ana"}


class Caller:
    def __init__(self, member):
        self.client = Client(headers={"Authorization": f"Token {member.token}"})

    def send(self, method, path, body=None, **query):
        send = getattr(self.client, method.lower())
        sent = {} if body is None else {"data": body, "content_type": "application/json"}
        return send(f"/mem0{path}", query_params=query, **sent)

    def ok(self, *request, **query):
        response = self.send(*request, **query)
        assert response.status_code == 200, response.text
        return response.json()

    def add(self, text, **ids):
        return self.ok(
            "POST", "/v3/memories/add/", {"messages": [{"role": "user", "content": text}], "infer": False, **ids}
        )

    def listed(self, filters, **options):
        return [each["memory"] for each in self.ok("POST", "/v3/memories/", {"filters": filters, **options})["results"]]

    def found(self, query, filters, **options):
        answer = self.ok("POST", "/v3/memories/search/", {"query": query, "filters": filters, **options})
        return [each["memory"] for each in answer["results"]]


@pytest.fixture
def mem0(team):
    return Caller(team.agent)


def approve_all(team):
    waiting = team.reviewer.all("/candidates", outcome="queued")
    return [team.reviewer.decide(each, "approve")["claim_id"] for each in waiting]


@pytest.mark.parametrize(
    ("path", "options", "is_wrapped"),
    [
        ("/v1/memories/search/", {**ANAS, **ORG_IDS, "limit": 5}, False),  # Python 0.1.x, Strands' tool
        ("/v2/memories/search/", {"filters": {"AND": [ANAS]}, **ORG_IDS, "top_k": 5}, False),  # Python 1.x
        (
            "/v3/memories/search/",
            {"filters": ANAS, "output_format": "v1.1", "rerank": False, "source": "x"},
            True,
        ),  # npm
        (
            "/v2/memories/search/",  # CrewAI
            {
                **ANAS,
                "filters": {"OR": [ANAS, {"agent_id": "crew"}]},
                "metadata": {"type": "external"},
                "run_id": None,
                "limit": 5,
                "threshold": 0.0,
                "output_format": "v1.1",
            },
            True,
        ),
    ],
)
def test_each_clients_search_is_answered_in_its_shape(team, mem0, path, options, is_wrapped):
    message = {"role": "user", "content": "I keep bees."}
    extras = {"version": "v2", "async_mode": True, "output_format": "v1.1", "includes": None, **ORG_IDS}
    mem0.ok("POST", "/v1/memories/", {"messages": [message], "metadata": {"type": "external"}, **ANAS, **extras})
    approve_all(team)
    answer = mem0.ok("POST", path, {"query": "bees", **options})
    (found,) = answer["results"] if is_wrapped else answer
    assert (found["memory"], found["user_id"], found["reviewed"]) == ("I keep bees.", "ana", True)


def test_the_older_lists_are_whole_unless_a_page_is_asked_for(team, mem0):
    for text in RULES[:3]:
        team.admit(ANA, text, metadata={"n": len(text)})
    assert len(mem0.ok("GET", "/v1/memories/", **ANAS, **ORG_IDS)) == 3
    assert len(mem0.ok("POST", "/v2/memories/", {"filters": ANAS})) == 3
    (narrowed,) = mem0.ok("GET", "/v1/memories/", **ANAS, metadata=repr({"n": len(RULES[0])}), fields=["memory"])
    assert (narrowed.keys(), narrowed["memory"]) == ({"id", "memory"}, RULES[0])
    page = mem0.ok("GET", "/v1/memories/", **ANAS, page=1, page_size=2)
    assert [each["memory"] for each in mem0.client.get(page["next"]).json()["results"]] == [RULES[2]]


@pytest.mark.parametrize(
    ("filters", "options", "wanted"),
    [
        ({"OR": [ANAS, {"user_id": "bo"}]}, {}, [0, 1, 2]),
        ({"user_id": {"in": ["bo", "cy"]}}, {}, [2]),
        ({"OR": [{"AND": [ANAS, {"metadata": {"room": "hall"}}]}, {"app_id": "web"}]}, {}, [0, 3]),
        ({"AND": [ANAS, {"OR": [{"metadata": {"room": "attic"}}, {"agent_id": "chef"}]}]}, {}, [1]),
        ({"AND": [ANAS, {"NOT": [{"agent_id": "*"}]}]}, {}, [0]),
        ({"AND": [ANAS, {"created_at": {"gte": "2025-03-01", "lte": "2025-03-12"}}]}, {}, [0]),
        (ANAS, {"metadata": {"room": "hall"}}, [0]),
        (ANAS, {"start_date": "2025-03-13"}, [1]),
    ],
)
def test_filters_mean_the_same_in_a_list_and_a_search(team, mem0, filters, options, wanted):
    said = evidence(RULES[0], observed_at="2025-03-12T09:00:00Z")
    team.admit(ANA, RULES[0], metadata={"room": "hall"}, evidence=[said])
    team.admit(ANA, RULES[1], pipeline="chef")
    team.admit(BO, RULES[2])
    team.admit(WEB, RULES[3])
    texts = [RULES[number] for number in wanted]
    assert mem0.listed(filters, **options) == texts
    assert sorted(mem0.found(" ".join(RULES[:4]), filters, **options)) == sorted(texts)


def test_only_what_is_handed_out_counts_as_exposed(team, mem0):
    team.admit(ANA, RULES[0])
    team.admit(BO, RULES[1])
    assert mem0.found(RULES[1], {"user_id": ["ana", "bo"]}, top_k=1) == [RULES[1]]
    assert [each.claim.text for each in Exposure.objects.all()] == [RULES[1]]


@pytest.mark.parametrize("field", ["agent_id", "run_id"])
def test_an_agent_or_a_run_alone_has_a_memory_that_nobody_else_is_served(team, mem0, field):
    mem0.add(RULES[0], **{field: "ana"})
    mem0.add(RULES[1], **ANAS, **{field: "ana"})
    approve_all(team)
    assert mem0.listed({field: "ana"}) == mem0.found(f"{RULES[0]} {RULES[1]}", {field: "ana"}) == [RULES[0]]
    assert (mem0.listed({field: "bo"}), mem0.listed(ANAS), team.agent.recall(WEB, RULES[0])) == ([], [RULES[1]], [])


def test_with_a_key_for_one_project_an_agent_alone_means_that_project(team):
    mem0 = Caller(team.add("coder", kind="agent", proposer=[WEB], reader=[WEB]))
    mem0.add(RULES[0], run_id="r1")
    (claim_id,) = approve_all(team)
    assert team.reader.recall(WEB, RULES[0]) == [claim_id]
    assert [mem0.found(RULES[0], {"run_id": run}) for run in ("r1", "r2")] == [[RULES[0]], []]


def test_a_memory_is_found_under_each_agent_that_was_told_it(team, mem0):
    mem0.add(RULES[0], **ANAS, agent_id="chef")
    mem0.add(RULES[0], **ANAS, agent_id="while it waits")
    approve_all(team)
    mem0.add(RULES[0], **ANAS, agent_id="afterwards")
    for agent in ("chef", "while it waits", "afterwards"):
        assert mem0.listed(ANAS | {"agent_id": agent}) == mem0.found(RULES[0], ANAS | {"agent_id": agent}) == [RULES[0]]
    assert mem0.listed(ANAS | {"agent_id": "never told"}) == []


@pytest.mark.parametrize(("query", "count"), [("line\n" * 20_000 + RULES[0], 1), (" ", 0)], ids=["long", "blank"])
def test_a_whole_prompt_is_a_query(team, mem0, query, count):
    team.admit(ANA, RULES[0])
    assert len(mem0.found(query, ANAS)) == count


def test_what_was_imported_from_mem0_is_found_under_its_agent_or_run(team, mem0):
    items = [{"memory": RULES[0], **ANAS, "agent_id": "chef"}, {"memory": RULES[1], "user_id": None, "run_id": "r1"}]
    send(team.agent, json.dumps(items), "mem0.json")
    approve_all(team)
    listed = [mem0.listed(ids) for ids in (ANAS | {"agent_id": "chef"}, {"run_id": "r1"}, {"app_id": "web"})]
    assert listed == [[RULES[0]], [RULES[1]], []]


def test_entities_are_those_with_memory_that_the_key_may_read(team, mem0):
    team.admit(ANA, RULES[0])
    team.admit(WEB, RULES[1])
    mem0.add(RULES[2], agent_id="chef")
    approve_all(team)
    mem0.add(RULES[3], user_id="bo")

    def entities(caller):
        return {
            (each["type"], each["name"], each["total_memories"])
            for each in caller.ok("GET", "/v1/entities/")["results"]
        }

    assert entities(mem0) == {("user", "ana", 1), ("app", "web", 1), ("agent", "chef", 1)}
    assert entities(Caller(team.reader)) == {("app", "web", 1)}
    assert mem0.ok("DELETE", "/v2/entities/agent/chef/", **ORG_IDS)["count"] == 1


def test_batch_calls_are_proposals_and_one_unknown_id_stops_them_whole(team, mem0):
    first, second = (team.admit(WEB, text) for text in RULES[:2])
    changes = [{"memory_id": first, "text": RULES[2]}, {"memory_id": second, "metadata": {"checked": True}}]
    unknown = {"memory_id": "00000000-0000-4000-8000-000000000000", "text": RULES[3]}
    assert mem0.send("PUT", "/v1/batch/", {"memories": [*changes, unknown]}).status_code == 404
    assert [each["outcome"] for each in mem0.ok("PUT", "/v1/batch/", {"memories": changes})["results"]] == [
        "conflict"
    ] * 2
    assert len(team.reviewer.all("/candidates", outcome="conflict")) == 2
    assert mem0.ok("DELETE", "/v1/batch/", {"memories": [{"memory_id": first}, {"memory_id": second}]})["count"] == 2
    assert mem0.listed({"app_id": "web"}) == RULES[:2]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"rerank": True}, "rerank"),
        ({"enable_graph": True}, "enable_graph"),
        ({"top_kk": 3}, "top_kk"),
        ({"categories": ["food"]}, "categories"),
        ({"filters": {"user_id": "*"}}, "user_id"),
        ({"filters": {"user_id": {"ne": "bo"}}}, "user_id"),
        ({"filters": {"user_id": "(agent) chef"}}, "user_id"),
        ({"filters": {"OR": [ANAS, {"metadata": {"room": "hall"}}]}}, "Name a user_id"),
        ({"filters": {"user_id": [f"u{number}" for number in range(21)]}}, "more than 20"),
    ],
)
def test_what_would_change_the_result_is_refused_by_name(mem0, options, named):
    response = mem0.send("POST", "/v3/memories/search/", {"query": "bees", "filters": ANAS} | options)
    assert (response.status_code, named in response.json()["detail"]) == (422, True)


def test_a_missing_route_says_so_and_blames_no_role(mem0):
    detail = mem0.send("POST", "/v1/summary/", {}).json()["detail"]
    assert ("/v1/summary/" in detail, "role" in detail) == (True, False)
