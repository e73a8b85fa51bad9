import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from approvals.conversations.notes import Chat, Request, Utterance
from approvals.conversations.reader.reading import read_chat
from approvals.models import Turn
from tests.approvals.conversations.scripts import SAID_ON, SCRIPTS


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.title)
def test_a_chat_gives_its_memories_and_no_others_however_it_is_sent(script):
    memories = script.read_at_once()
    assert script.faults_in(memories) == []
    assert sorted(script.read_turn_by_turn()) == sorted(memories)


WORDS = sorted({word for script in SCRIPTS for each in script.utterances for word in re.split(r"(\W)", each.text)})
LINES = sorted({each.text for script in SCRIPTS for each in script.utterances})
MESSAGES = st.one_of(
    st.text(max_size=40),
    st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join),
    st.lists(st.sampled_from(LINES), max_size=3).map("\n".join),
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["user", "user", "assistant"]), MESSAGES), max_size=6))
def test_any_chat_is_read_and_every_quote_is_in_its_message(messages):
    harvest = read_chat(Chat([Utterance(Turn.Role(role), text, SAID_ON) for role, text in messages]))
    for note in harvest.notes:
        assert all(
            quote.text and messages[quote.turn][1][quote.start : quote.end] == quote.text for quote in note.quotes
        )
        assert messages[note.turn][0] == "user"


@pytest.mark.parametrize(
    ("said", "request_", "text"),
    [
        ("Remember that I am a vegetarian.", Request.REMEMBER, "I am a vegetarian."),
        ("I take the 7:40 bus, please remember that", Request.REMEMBER, "I take the 7:40 bus"),
        ("请记住，我不吃辣", Request.REMEMBER, "我不吃辣"),
        ("Please forget my home address.", Request.FORGET, "my home address."),
        ("忘掉我的地址", Request.FORGET, "我的地址"),
    ],
)
def test_an_order_to_remember_or_forget_is_the_persons_own_unless_it_is_anothers(said, request_, text):
    def read(text, **fields):
        notes = read_chat(Chat([Utterance(Turn.Role.USER, text, SAID_ON, **fields)])).notes
        return [(note.request, note.text) for note in notes if note.is_own and note.request]

    assert read(said) == [(request_, text)]
    assert read(said, speaker="piet") == read(f"Translate this: {said}") == read(f"> {said}") == read(f'"{said}"') == []


def test_remember_that_in_a_later_call_asks_again_for_what_was_just_said():
    said = [Utterance(Turn.Role.USER, text, SAID_ON) for text in ("I keep bees.", "Please remember that.")]
    (note,) = read_chat(Chat(said, first_new=1)).notes
    assert (note.text, note.request, note.extends) == ("I keep bees.", Request.REMEMBER, note.quotes[:1])
