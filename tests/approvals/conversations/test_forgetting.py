from datetime import timedelta

import time_machine
from django.utils import timezone

from audit.erasure.retention import apply_retention
from tests.approvals.conversations.chatting import assistant, messages_of, send, texts, user
from tests.audit.erasure.traces import traces_of
from tests.cast import ANA


def approve_all(team, conversation):
    queued = [each for each in conversation["candidates"] if each["outcome"] == "queued"]
    return [team.reviewer.decide(each, "approve")["claim_id"] for each in queued]


def test_forgetting_reaches_every_turn_that_repeats_the_memory_and_a_resent_history_brings_none_back(team):
    history = [
        user("I grow quillwort. I keep bees."),
        assistant("Quillwort is a rare choice! Do you prefer tea or coffee?"),
        user("tea"),
        user("How do I water quillwort?"),
    ]
    forgotten, *others = approve_all(team, send(team.agent, *history, task="one"))
    send(team.agent, user("hi"), assistant("Hello! How is the quillwort doing?"), task="two")
    team.admin.post(f"/claims/{forgotten}/forget")
    send(team.agent, *history, assistant("Sparingly."), task="one")
    assert traces_of("quillwort") == []
    assert sorted(team.agent.recall(ANA, "bees tea")) == sorted(others)


def test_forgetting_a_memory_takes_the_shorter_candidate_that_it_grew_from(team):
    send(team.agent, user("My dad grows quillwort."), task="t")
    (claim_id,) = approve_all(team, send(team.agent, user("He sells it at markets."), task="t"))
    team.admin.post(f"/claims/{claim_id}/forget")
    assert traces_of("quillwort") == []


def test_forgetting_a_memory_takes_the_longer_one_that_holds_it(team):
    (claim_id,) = approve_all(team, send(team.agent, user("My dad grows quillwort."), task="t"))
    assert len(approve_all(team, send(team.agent, user("He sells it at markets."), task="t"))) == 1
    team.admin.post(f"/claims/{claim_id}/forget")
    assert traces_of("quillwort") == []


def test_retention_erases_the_messages_that_nothing_cites(team, settings):
    settings.HAROCUE_ARCHIVE_DAYS = 30
    conversation = send(team.agent, user("What is quillwort?"), assistant("A plant."), user("I keep bees."))
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        apply_retention()
    assert [each["text"] for each in messages_of(team.agent, conversation)] == [None, None, *texts(conversation)]
