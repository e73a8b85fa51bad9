"""Which column holds what, and the question that keeps a person's memory out of a shared scope."""

import json

import pytest

from approvals.models import Candidate, Import, ImportPreview
from tests.approvals.imports.files import Read, send
from tests.cast import ANA, RULES, WEB

OWNED = f"Note,Owner\n{RULES[0]},ana\n"


@pytest.mark.parametrize("header", ["text,userId", "Memory,User name", "Content,USER ID", "记忆内容,用户名"])
def test_the_usual_names_are_recognised(header):
    read = Read("a.csv", f"{header}\nLikes tea,ana\n")
    assert (read.texts, read.users, read.questions) == (["Likes tea"], ["ana"], [])


@pytest.mark.parametrize(
    "content",
    [
        [{"memory": "Likes tea", "userId": "ana"}],
        {"user_id": "ana", "memories": ["Likes tea"]},
        {"memories": [{"text": "Likes tea"}], "user": {"id": "ana"}},
        [{"text": "Likes tea", "scope": ANA}],
    ],
)
def test_json_names_its_user_in_several_ways(content):
    read = Read("a.json", json.dumps(content))
    assert (read.texts, read.users) == (["Likes tea"], ["ana"])


@pytest.mark.parametrize(
    ("name", "content", "column"),
    [
        ("a.csv", "text,Customer No\nLikes tea,17\n", "Customer No"),
        ("a.csv", "text,负责人\nLikes tea,小王\n", "负责人"),
        ("a.csv", "text,Via\nLikes tea,ana@example.com\n", "Via"),
        ("a.csv", "text,user_id,user_name\nLikes jam,bo,Bo\nLikes tea,,Ana\n", "user_name"),
        ("a.jsonl", '{"text": "Likes tea", "metadata": {"userId": "ana"}}', "metadata.user_id"),
        ("a.json", '{"patient": "ana", "facts": ["Likes tea"]}', "patient"),
    ],
)
def test_a_column_that_may_name_people_raises_a_question(name, content, column):
    (question,) = Read(name, content).questions
    assert column in question
    answered = Read(name, content, columns={column: "user"})
    assert (answered.questions, all(answered.users)) == ([], True)
    assert Read(name, content, columns={column: "ignore"}).questions == []


@pytest.mark.parametrize("columns", ["file_name,user_agent", "user,name", "notes,category"])
def test_other_columns_raise_none(columns):
    assert Read("a.csv", f"text,{columns}\nLikes tea,a,b\n").questions == []


def test_an_empty_text_is_not_filled_from_a_lesser_column():
    assert "no text" in Read("a.csv", "text,notes\n,Ask Ana\n").problems[2]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_table_with_other_names_or_no_header_is_read_once_mapped(separator):
    rows = f"Use tabs{separator}note\nPin versions{separator}note\n"
    assert Read("a.csv", rows).questions == ["Which column holds the memory's text?"]
    assert Read("a.csv", rows, header=False, columns={"1": "text"}).texts == ["Use tabs", "Pin versions"]
    assert len(Read("a.csv", f"Advice{separator}Kind\n{rows}", columns={"advice": "text"}).texts) == 2


@pytest.mark.parametrize(("query", "cause"), [({}, "Owner=user"), ({"column": "Onwer=user"}, "no column")])
def test_an_unanswered_question_stops_the_import(team, query, cause):
    response = team.agent.call("POST", "/imports", OWNED.encode(), scope=WEB, filename="a.csv", **query)
    assert (response.status_code, Import.objects.count()) == (422, 0)
    assert cause in response.json()["detail"]


def test_the_answer_may_come_with_the_file(team):
    send(team.agent, OWNED, "a.csv", column="Owner=user")
    assert Candidate.objects.get().scope.key == ANA


def test_a_preview_asks_and_starts_once_it_is_answered(team):
    asking = send(team.agent, OWNED, "a.csv", preview=True)
    assert [(each["name"], each["use"], each["example"]) for each in asking["columns"]] == [
        ("Note", "text", RULES[0]),
        ("Owner", None, "ana"),
    ]
    assert team.agent.status("POST", f"/imports/{asking['id']}/start") == 422
    assert team.agent.status("POST", f"/imports/{asking['id']}/columns", {"columns": {"Onwer": "user"}}) == 422

    answered = team.agent.post(f"/imports/{asking['id']}/columns", {"columns": {"Owner": "user"}})
    assert (answered["questions"], answered["preview"][0]["scope"], Import.objects.count()) == ([], ANA, 1)
    assert team.agent.post(f"/imports/{answered['id']}/start")["outcomes"] == {"queued": 1}
    assert not ImportPreview.objects.exists()


def test_an_example_shows_no_secret(team):
    job = send(team.agent, f"text,password\n{RULES[0]},Tr0ub4dor-staging-77\n", "a.csv", preview=True)
    assert "Tr0ub4dor" not in str(job)


def test_what_letta_knows_of_its_user_goes_only_to_a_personal_scope(team):
    agent = json.dumps({"blocks": [{"label": "human", "value": RULES[0]}, {"label": "persona", "value": RULES[1]}]})
    shared = send(team.agent, agent, "agent.af")
    assert (shared["entries"], "that person's scope" in shared["bad_rows"][0]["message"]) == (1, True)
    assert send(team.agent, agent, "agent.af", ANA)["entries"] == 2
