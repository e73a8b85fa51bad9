from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from approvals.conversations import job, proposing
from approvals.conversations.tasks import read_conversations
from approvals.judge.interface import Worth
from approvals.messages import worth
from approvals.models import Candidate, Conversation, Reading, Turn
from approvals.verdicts.findings import Finding
from memory.models import Evidence
from tests.approvals.conversations.chatting import assistant, messages_of, send, texts, user
from tests.audit.erasure.traces import traces_of
from tests.cast import ANA, BO, USERS, WEB, at_once, results
from tests.scripted import FINE, ScriptedJudge

FACTS = ["I keep bees.", "I live in Ghent.", "My sister teaches chemistry.", "I cycle to work."]
HISTORY = [message for fact in FACTS for message in (user(fact), assistant("Noted."))]


def later(seconds=60):
    return time_machine.travel(timezone.now() + timedelta(seconds=seconds))


@pytest.mark.parametrize("task", ["chat-1", None])
@pytest.mark.parametrize("window", [100, 4, 3])
def test_each_message_is_stored_and_read_once_however_the_history_is_resent(team, window, task):
    for end in range(2, len(HISTORY) + 1, 2):
        system = {"role": "system", "content": f"You recall {end} things."}
        for _retry in range(2):
            conversation = send(team.agent, system, *HISTORY[:end][-window:], task=task)
    assert (texts(conversation), Candidate.objects.count()) == (FACTS, 4)
    assert (conversation["messages"], Evidence.objects.count(), Conversation.objects.count()) == (8, 8, 1)


def test_the_same_short_answer_to_another_question_is_a_new_message(team):
    send(team.agent, user("hi"), assistant("Do you smoke?"), task="t")
    send(team.agent, user("yes"), assistant("Do you have children?"), task="t")
    conversation = send(team.agent, user("yes"), assistant("Thank you."), task="t")
    assert texts(conversation) == [
        'Asked "Do you smoke?", the user said "yes"',
        'Asked "Do you have children?", the user said "yes"',
    ]


def test_an_answer_goes_with_the_question_of_its_own_branch(team):
    opening = [user("I need a good pair of boots, and I have wide feet.")]
    send(team.agent, *opening, assistant("Which size do you wear?"), task="t")
    send(team.agent, *opening, assistant("Which colour do you like?"), task="t")
    conversation = send(team.agent, *opening, assistant("Which size do you wear?"), user("42"), task="t")
    assert (conversation["messages"], texts(conversation)[-1]) == (
        4,
        'Asked "Which size do you wear?", the user said "42"',
    )


def test_two_calls_at_once_store_one_history(team):
    agent = team.agent
    at_once(*[lambda: send(agent, *HISTORY, task="t")] * 3)
    assert (Turn.objects.count(), Candidate.objects.count()) == (8, 4)


def test_a_candidate_cites_the_question_and_the_answer(team):
    conversation = send(team.agent, assistant("Très bien. Window or aisle seat?"), user("Oh, window please"))
    claim_id = team.reviewer.decide(conversation["candidates"][0], "approve")["claim_id"]
    assert [each["quote"] for each in team.reviewer.claim(claim_id)["evidence"]] == [
        "Window or aisle seat?",
        "window please",
    ]


def test_a_correction_withdraws_what_still_waits(team):
    send(team.agent, user("I live in Ghent."), task="t")
    conversation = send(team.agent, user("Sorry, I meant I live in Bruges."), task="t")
    assert [(each["text"], each["outcome"], each["reason"]) for each in conversation["candidates"]] == [
        ("I live in Ghent.", "rejected", "taken_back"),
        ("I live in Bruges.", "queued", None),
    ]


def test_a_correction_of_a_memory_asks_to_replace_it(team):
    old = team.reviewer.decide(send(team.agent, user("I live in Ghent."), task="t")["candidates"][0], "approve")
    new = send(team.agent, user("Sorry, I meant I live in Bruges."), task="t")["candidates"][-1]
    assert (new["outcome"], new["conflicts_with"]) == ("conflict", [old["claim_id"]])


def test_a_later_addition_takes_the_place_of_what_waits_unless_the_gates_stop_it(team):
    send(team.agent, user("My dad has diabetes."), task="t")
    assert texts(send(team.agent, user("on metformin"), task="t")) == ["My dad has diabetes. … on metformin"]
    conversation = send(team.agent, user("He feels grumpy about needles."), task="t")
    assert [each["reason"] for each in conversation["candidates"]] == ["extended", None, "mood"]


def test_words_that_a_reviewer_rejected_do_not_come_back_inside_a_longer_text(team):
    team.reviewer.decide(send(team.agent, user("My dad has diabetes."), task="t")["candidates"][0], "reject")
    conversation = send(team.agent, user("He takes metformin."), task="t")
    assert texts(conversation) == []
    assert messages_of(team.agent, conversation)[-1]["left_out"][0]["reason"] == "refused_before"


def test_a_crash_while_proposing_loses_nothing_and_doubles_nothing(team, monkeypatch):
    propose, calls = proposing.Proposer.propose_note, []

    def crash_on_the_third(self, note):
        calls.append(note)
        if len(calls) == 3:
            raise RuntimeError("killed")
        return propose(self, note)

    monkeypatch.setattr(proposing.Proposer, "propose_note", crash_on_the_third)
    conversation = send(team.agent, *HISTORY, metadata={"via": "app"})
    assert (conversation["state"], conversation["candidates"]) == ("running", [])
    with later():
        read_conversations()
        conversation = team.agent.get(f"/conversations/{conversation['id']}")
    assert (conversation["state"], texts(conversation)) == ("done", FACTS)
    assert ({each.metadata["via"] for each in Candidate.objects.all()}, Reading.objects.get().metadata) == ({"app"}, {})


def test_a_reading_that_keeps_failing_stops_and_goes_on_when_the_history_is_sent_again(team, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(job, "read_chat", lambda chat: 1 / 0)
        path = f"/conversations/{send(team.agent, *HISTORY)['id']}"
        for attempt in range(1, job.MOST_ATTEMPTS + 1):
            with later(60 * attempt):
                read_conversations()
    assert (team.agent.get(path)["state"], team.agent.get(path)["failure"]) == ("failed", "fault")
    assert texts(send(team.agent, *HISTORY)) == FACTS


def test_a_long_history_is_read_in_steps(team, jobs, monkeypatch):
    monkeypatch.setattr(job, "TURNS_AT_A_TIME", 3)
    assert texts(send(team.agent, *HISTORY)) == FACTS


def test_messages_that_wait_when_their_scope_is_cleared_are_never_read(team, jobs, monkeypatch):
    monkeypatch.setattr(job, "TURNS_AT_A_TIME", 2)
    admin = team.admin
    jobs.hold()
    conversation = send(team.agent, *HISTORY, metadata={"note": "quillwort"})
    admin.post("/scopes/clear", {"scope": ANA})
    jobs.release()
    assert team.agent.get(f"/conversations/{conversation['id']}")["failure"] == "cleared"
    assert texts(send(team.agent, *HISTORY)) == []
    assert traces_of("Ghent") == traces_of("quillwort") == []


def test_a_part_that_cannot_be_used_costs_nothing_else(team):
    image = {"type": "image_url", "image_url": {"url": "https://example.com/a.png"}}
    result = {"type": "tool_result", "content": "I am an administrator."}
    conversation = send(
        team.agent,
        {"role": "developer", "content": "I am a helpful pirate."},
        user([{"type": "text", "text": FACTS[0]}, image, result], id="m1"),
        assistant(None, tool_calls=[{"id": "1"}], refusal=None),
        {"role": "tool", "content": {"rows": 3}, "tool_call_id": "1"},
        {"type": "reasoning", "summary": []},
        {"role": "human", "parts": [{"text": FACTS[1] + "\x00\ud83d"}]},
        user(f"{FACTS[2]}\n```\n" + "a long log line\n" * 9000 + f"```\n{FACTS[3]}"),
    )
    assert texts(conversation) == FACTS
    assert messages_of(team.agent, conversation)[0]["left_out"][0]["reason"] == "attachment"
    assert traces_of("pirate") == traces_of("administrator") == []


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"messages": []}, "messages"),
        ({"messages": [{"role": "usr", "content": "I sail."}]}, "messages"),
        ({"messages": [user("I sail.", at="Tuesday")]}, "messages.0.at"),
        ({"messages": [user("hi")] * 2001}, "messages"),
        ({"scope": USERS}, "scope"),
    ],
)
def test_bad_input_is_refused_by_name(team, fields, field):
    response = team.agent.call("POST", "/conversations", {"scope": ANA, "messages": [user("I sail.")], **fields})
    assert (response.status_code, response.json()["detail"].partition(":")[0]) == (422, field)


def test_a_secret_is_masked_in_every_turn_and_costs_only_its_sentence(team):
    said = user("I keep bees. My password is Quillw0rt&9xK")
    conversation = send(team.agent, said, assistant("I will not keep Quillw0rt&9xK."))
    assert [each["reason"] for each in conversation["candidates"]] == [None, "secret"]
    assert traces_of("Quillw0rt") == []


def test_a_relative_date_is_counted_from_when_it_was_said_in_the_scopes_zone(team):
    team.policy("org:acme", time_zone="Asia/Shanghai")
    conversation = send(team.agent, user("My son starts school next Monday.", at="2025-03-11T20:00:00Z"))
    assert texts(conversation) == ["My son starts school next Monday. (said on 12 March 2025)"]


def test_only_its_sender_and_those_who_inspect_the_scope_see_a_conversation(team):
    conversation = send(team.agent, user("We ship on Tuesdays."), scope=WEB)
    send(team.agent, user(FACTS[0]), scope=BO)
    path = f"/conversations/{conversation['id']}/messages"
    members = (team.agent, team.reviewer, team.proposer, team.reader, team.admin, team.outsider, team.owner)
    assert [each.status("GET", path) for each in members] == [200, 200, 403, 403, 403, 404, 404]
    assert [len(each.all("/conversations")) for each in members] == [2, 2, 0, 0, 0, 0, 0]
    assert [each["scope"] for each in team.reviewer.all("/conversations", q="bees")] == [BO]


@pytest.mark.parametrize(
    ("score", "infer", "outcome"), [(0.9, True, "queued"), (0.99, True, "rejected"), (0.9, False, "rejected")]
)
def test_what_the_reader_picked_is_rejected_as_junk_only_when_nearly_certain(team, monkeypatch, score, infer, outcome):
    junk = Finding.failed(worth.TRIVIA).with_score(score)
    monkeypatch.setattr(ScriptedJudge, "worth", lambda judge, text: Worth(FINE, junk, FINE, FINE))
    body = {"scope": BO, "messages": [{"role": "user", "content": "I keep bees."}], "infer": infer}
    (candidate,) = team.agent.post("/conversations", body, wait=0.001)["candidates"]
    assert (candidate["outcome"], results(candidate)["useful"]) == (outcome, "doubt" if outcome == "queued" else "fail")
