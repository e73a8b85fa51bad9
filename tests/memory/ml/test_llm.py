import pytest
from pydantic import BaseModel

from memory.ml.llm import Failure, LlmError, ask
from memory.scopes.tree import find_scope
from tests.cast import ANA, APP, ORG, WEB


class Colour(BaseModel):
    name: str


def ask_in(key, text="The sky"):
    return ask(find_scope(key), "Name its colour.", text, Colour)


def failure_in(key):
    with pytest.raises(LlmError) as raised:
        ask_in(key)
    return raised.value.failure


def test_no_text_leaves_until_the_scopes_policy_allows_it(team, llm):
    llm.answer = {"name": "blue"}
    assert failure_in(WEB) == Failure.NOT_ALLOWED
    team.policy(WEB, send_to_llm=True)
    assert (failure_in(APP), failure_in(ANA), llm.requests) == (Failure.NOT_ALLOWED, Failure.NOT_ALLOWED, [])
    assert ask_in(WEB) == Colour(name="blue")


def test_the_policy_alone_sends_nothing(team):
    team.policy(ORG, send_to_llm=True)
    assert failure_in(WEB) == Failure.NOT_ALLOWED


def test_secrets_are_masked_and_another_services_key_is_not_sent(team, llm, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-server")
    team.policy(ORG, send_to_llm=True)
    llm.answer = {"name": "blue"}
    ask_in(WEB, "The password is Tr0ub4dor&3xK")
    assert (llm.texts, llm.keys) == (["The password is [secret]"], ["Bearer none"])


@pytest.mark.parametrize(
    ("behaviour", "failure"),
    [
        ({"hangs": True}, Failure.TIMEOUT),
        ({"status": 429}, Failure.RATE_LIMITED),
        ({"status": 503}, Failure.UNREACHABLE),
        ({"status": 401}, Failure.REFUSED),
        ({"answer": "Blue, I think."}, Failure.NONSENSE),
        ({"answer": {"colour": "blue"}}, Failure.NONSENSE),
        ({"answer": ""}, Failure.NONSENSE),
        ({"body": b"<html>"}, Failure.NONSENSE),
        ({"body": b"{}"}, Failure.NONSENSE),
        ({"body": b"[]"}, Failure.NONSENSE),
        ({"body": b'{"choices": []}'}, Failure.NONSENSE),
    ],
)
def test_each_failure_is_one_error_with_its_cause(team, llm, settings, behaviour, failure):
    team.policy(ORG, send_to_llm=True)
    vars(llm).update(behaviour)
    if llm.hangs:
        settings.HAROCUE_LLM_TIMEOUT = 0.2
    assert failure_in(WEB) == failure
