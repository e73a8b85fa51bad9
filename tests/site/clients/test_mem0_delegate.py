"""mem0's own client, with a delegate's token."""

import pytest

from audit.ledger.verifying import find_first_fault
from tests.audit.erasure.traces import traces_of
from tests.cast import ANA, RULES, WEB
from tests.site.clients.test_mem0 import mem0

__all__ = ["mem0"]

NOORS = {"user_id": "noor"}


@pytest.fixture
def client(mem0, team, address):
    return mem0.MemoryClient(api_key=team.delegate.token, host=f"{address}/mem0")


def texts(client, filters=NOORS):
    return [each["memory"] for each in client.get_all(filters=filters)["results"]]


def remember(client, text, user_id="noor"):
    client.add(f"Remember that {text}", user_id=user_id)
    return client.search(text, filters={"user_id": user_id})["results"][0]["id"]


def test_a_person_is_remembered_changes_their_mind_and_is_forgotten_with_no_staff(team, client):
    first = remember(client, "I grow 2 lungwort plants.")
    remember(client, "I keep bees.", "piet")
    client.add([{"role": "user", "content": "I grow 3 lungwort plants."}], user_id="noor")
    assert texts(client) == ["I grow 3 lungwort plants."]
    assert client.update(first, text="I grow lungwort in pots.", metadata={"bed": 4})["status"] == "SUCCEEDED"
    assert [client.get(first)[name] for name in ("memory", "metadata")] == ["I grow lungwort in pots.", {"bed": 4}]
    assert len(client.history(first)) == 3

    assert client.delete(first)["status"] == "SUCCEEDED"
    assert (texts(client), texts(client, {"user_id": "piet"})) == ([], ["I keep bees."])
    assert (traces_of("lungwort"), find_first_fault()) == ([], None)
    assert [team.reviewer.all("/candidates", outcome=outcome) for outcome in ("queued", "conflict")] == [[], []]
    assert [team.reviewer.all(path) for path in ("/removal-requests", "/spot-checks", "/suspects")] == [[], [], []]


def test_an_order_to_forget_is_reported_and_confirmed_by_delete(client):
    claim_id = remember(client, "I brew pennyroyal tea.")
    (result,) = client.add("Please forget that I brew pennyroyal.", user_id="noor")["results"]
    assert (result["event"], result["id"], texts(client)) == ("DELETE", claim_id, [])
    client.delete(claim_id)
    assert traces_of("pennyroyal") == []


def test_deleting_a_user_takes_their_chats_and_waiting_candidates(client):
    client.add("I sow borage in spring. What is comfrey?", user_id="noor")
    assert client.delete_all(user_id="noor")["status"] == "SUCCEEDED"
    assert traces_of("borage") == traces_of("comfrey") == []


def test_it_reaches_no_project_no_list_of_people_and_nobody_with_an_account(team, client):
    remember(client, "I keep bees.")
    hidden = [team.owner.propose(ANA, RULES[0], evidence=[])["claim_id"], team.admit(WEB, RULES[1])]
    calls = [
        lambda: texts(client, {"user_id": "ana"}),
        lambda: texts(client, {"OR": [NOORS, {"user_id": "piet"}]}),
        lambda: client.delete_all(user_id="ana"),
        *(lambda pk=pk, call=call: call(pk) for pk in hidden for call in (client.get, client.delete)),
    ]
    for call in calls:
        with pytest.raises(Exception, match="does not exist"):
            call()
    assert client.users()["results"] == []
