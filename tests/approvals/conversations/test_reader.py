import pytest

from tests.approvals.conversations.scripts import SCRIPTS


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.title)
def test_a_chat_gives_its_memories_and_no_others_however_it_is_sent(script):
    memories = script.read_at_once()
    assert script.faults_in(memories) == []
    assert sorted(script.read_turn_by_turn()) == sorted(memories)
