import json
from datetime import UTC, datetime

import pytest

from approvals.imports.readers.records import LeftOut
from memory.core.errors import InvalidError
from memory.wording.secrets import MASK, mask_secrets
from tests.approvals.imports.files import Read

MEM0 = [
    {"memory": "Cycles to work", "user_id": "ana", "created_at": "2025-05-06T09:00:00-07:00", "metadata": {"w": 0.5}}
]
BLOCKS = [{"label": "human", "value": "\nName: Ana\nWorks nights.\n"}]


def lines(*items):
    return "".join(f"{json.dumps(item)}\n" for item in items)


@pytest.mark.parametrize("content", [MEM0, {"count": 1, "results": MEM0}])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("name", ["mem0.json", "mem0.jsonl"])
def test_a_mem0_memory_keeps_its_user_time_and_metadata(content, indent, name):
    (entry,) = Read(name, json.dumps(content, indent=indent).encode("utf-8-sig")).entries
    then = datetime(2025, 5, 6, 16, tzinfo=UTC)
    assert (entry.user, entry.proposal.text, entry.proposal.metadata) == ("ana", "Cycles to work", {"w": 0.5})
    assert entry.proposal.valid_from == entry.proposal.evidence[0].observed_at == then


def test_a_long_document_on_one_line_is_not_taken_for_json_lines():
    assert len(Read("mem0.json", json.dumps({"results": MEM0 * 1000})).entries) == 1000


@pytest.mark.parametrize("name", ["memory.jsonl", "memory.json"])
@pytest.mark.parametrize("more", [0, 5000])
def test_the_mcp_memory_server_gives_observations_and_relations(name, more):
    observations = ["Runs on port 81", {"content": "Restarts nightly", "timestamp": 1750000000000}]
    read = Read(
        name,
        lines(
            {
                "type": "entity",
                "name": "Till",
                "entityType": "service",
                "observations": observations,
                "x": "padding text " * more,
            },
            {"type": "entity", "name": "Safe", "entityType": "thing", "observations": []},
            {"type": "relation", "from": "Till", "to": "Safe", "relationType": "reports_to"},
        ),
    )
    assert read.texts == ["Till: Runs on port 81", "Till: Restarts nightly", "Till reports to Safe"]
    assert [proposal.entities for proposal in read.proposals] == [["Till"], ["Till"], ["Till", "Safe"]]
    assert read.proposals[1].valid_from == datetime.fromtimestamp(1750000000, UTC)
    assert read.left_out == [LeftOut.BARE_ENTITY]


@pytest.mark.parametrize("key", ["blocks", "core_memory"])
@pytest.mark.parametrize("encode", [json.dumps, lambda agent: json.dumps(json.dumps(agent))], ids=["once", "twice"])
def test_each_line_of_a_letta_block_is_an_entry(key, encode):
    read = Read("agent.af", encode({"system": "You are helpful.", key: BLOCKS}))
    assert read.texts == ["Name: Ana", "Works nights."]
    assert read.proposals[0].evidence[0].text.startswith("agent.af, item 1 › human\n")


def test_the_mcp_memory_servers_whole_graph_is_read():
    graph = {
        "entities": [{"name": "Till", "entityType": "service", "observations": ["Runs on port 81"]}],
        "relations": [{"from": "Till", "to": "Safe", "relationType": "reports_to"}],
    }
    assert Read("graph.json", json.dumps(graph)).texts == ["Till: Runs on port 81", "Till reports to Safe"]


def test_keys_and_types_may_be_in_any_letter_case():
    (proposal,) = Read("a.jsonl", lines({"Text": "Likes tea", "TYPE": "Preference", "Subject": "ana"})).proposals
    assert (proposal.text, proposal.type, proposal.subject) == ("Likes tea", "preference", "ana")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "Use', "not valid JSON"),
        ('{"text": "Use a", "text": "Use b"}', "same key twice"),
        ("7", "not a JSON object"),
        ('{"colour": "Use a"}', "no text"),
        ('{"text": ["Use a"]}', "not words"),
        ('{"text": "Use \\u0000"}', "NUL"),
        ('{"text": "Use \\ud83d"}', "surrogate"),
        ('{"text": "Use a", "subject": {}}', "not a name"),
        ('{"text": "Use a", "evidence": "chat"}', "evidence"),
        ('{"text": "Use a", "evidence": [{"quote": "a"}]}', "evidence"),
        ('{"text": "Use a", "metadata": {"n": NaN}}', "metadata"),
        ('{"text": "Use a", "valid_from": "2026-03-04", "valid_until": "2026-03-01"}', "must be later"),
        ('{"type": "relation", "from": "Till"}', "relation needs"),
        ('{"type": "entity", "observations": ["Use a"]}', "entity needs"),
    ],
)
def test_a_bad_line_is_reported_and_the_rest_is_read(line, cause):
    read = Read("a.jsonl", f'{line}\n\n{{"text": "Pin versions"}}')
    assert read.texts == ["Pin versions"]
    assert cause in read.problems[1]


def test_broken_json_is_refused_with_its_line_and_none_of_its_text():
    with pytest.raises(InvalidError, match="at line 3") as refusal:
        Read("mem0.json", '[\n{"memory": "Use a"},\n{"memory": hunter2}\n]')
    assert "hunter2" not in str(refusal.value)


def test_json_of_another_kind_is_refused():
    with pytest.raises(InvalidError, match="no list of memories"):
        Read("package.json", '{\n"name": "shop"\n}')


def test_a_mem0_memory_holds_through_its_expiration_date():
    items = [{"memory": "Is on leave", "expiration_date": end} for end in ("2026-03-04", "2026-03-04T09:00:00Z")]
    assert [proposal.valid_until for proposal in Read("mem0.json", json.dumps(items)).proposals] == [
        datetime(2026, 3, 4, 23, 59, 59, 999999, UTC),
        datetime(2026, 3, 4, 9, tzinfo=UTC),
    ]


def test_a_key_in_a_letta_block_stays_one_entry_so_that_it_can_be_masked():
    body = "\n".join(f"Quillwort{line}" + "aB3/" * 12 for line in range(3))
    key = "-----BEGIN {0}-----\n{1}\n-----END {0}-----".format("RSA PRIVATE KEY", body)
    read = Read("agent.af", json.dumps({"blocks": [{"value": f"Works nights.\n{key}\nKeeps bees."}]}))
    assert list(map(mask_secrets, read.texts)) == ["Works nights.", MASK, "Keeps bees."]


@pytest.mark.parametrize("content", ["[" * 51 + "]" * 51, json.dumps([{"k" * 1001: []}])], ids=["deep", "long key"])
@pytest.mark.parametrize("encode", [str, json.dumps], ids=["once", "twice"])
def test_json_whose_paths_could_fill_the_memory_is_refused(content, encode):
    with pytest.raises(InvalidError, match="nested more than 50 deep"):
        Read("mem0.json", encode(content))
