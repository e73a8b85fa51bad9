import asyncio
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from uuid import uuid4

import httpx
import pytest

from harocue_client import AsyncHaroCue, HaroCue, HaroCueError, RefusedError, UnavailableError

URL = "http://127.0.0.1:1"
EMPTY_RECALL = {"id": str(uuid4()), "memories": [], "scopes": []}


class Script:
    """Answers each request with the next outcome, and with an empty recall after the last."""

    def __init__(self, *outcomes):
        self.outcomes, self.requests = list(outcomes), []
        self.transport = httpx.MockTransport(self)
        self.client = HaroCue(URL, "token", http=httpx.Client(transport=self.transport))

    def __call__(self, request):
        self.requests.append(request)
        outcome = self.outcomes.pop(0) if self.outcomes else httpx.Response(200, json=EMPTY_RECALL)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def busy(retry_after):
    return httpx.Response(429, headers={"Retry-After": retry_after}, json={"detail": "Too many requests."})


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr("harocue_client.client.time", type("Clock", (), {"sleep": pauses.append}))
    return pauses


def test_retry_after_is_honoured_in_seconds_and_as_a_date(pauses):
    in_half_a_minute = format_datetime(datetime.now(UTC) + timedelta(seconds=30), usegmt=True)
    Script(busy("7"), busy(in_half_a_minute), busy("soon")).client.recall("s", "q")
    assert pauses == [7, pytest.approx(25, abs=5), pytest.approx(1.5, abs=0.5)]


def test_a_very_long_wait_is_left_to_the_caller(pauses):
    with pytest.raises(UnavailableError, match="Too many") as raised:
        Script(busy("3600")).client.recall("s", "q")
    assert (raised.value.retry_after, pauses) == (3600, [])


def test_the_retries_run_out(pauses):
    script = Script(*[httpx.ConnectError("refused")] * 9)
    with pytest.raises(UnavailableError, match="can't be reached"):
        script.client.recall("s", "q")
    assert len(script.requests) == 5
    assert pauses == sorted(pauses)


@pytest.mark.parametrize("unsure", [httpx.ReadTimeout("slow"), httpx.Response(502, text="<html>")])
def test_a_call_that_could_be_stored_twice_is_not_repeated(unsure):
    script = Script(httpx.Response(503), unsure)
    with pytest.raises(UnavailableError):
        script.client.report(uuid4(), "odd")
    assert len(script.requests) == 2


def test_a_refusal_is_not_repeated():
    with pytest.raises(RefusedError, match="Forbidden"):
        Script(httpx.Response(403, text="<html>")).client.recall("s", "q")


@pytest.mark.parametrize(
    ("answer", "hint"),
    [
        (httpx.Response(200, text="<html>"), "Check the address"),
        (httpx.Response(301, headers={"Location": "https://harocue.test"}), "redirects"),
    ],
)
def test_another_server_is_not_taken_for_harocue(answer, hint):
    with pytest.raises(HaroCueError, match=hint):
        Script(answer).client.recall("s", "q")


def test_the_async_client_retries_too():
    script = Script(busy("0"))
    client = AsyncHaroCue(URL, "token", http=httpx.AsyncClient(transport=script.transport))
    assert asyncio.run(client.recall("s", "q")).memories == []
    assert len(script.requests) == 2


def test_settings_are_tidied_or_asked_for(monkeypatch):
    monkeypatch.setenv("HAROCUE_URL", f"{URL}/api/v1/")
    monkeypatch.setenv("HAROCUE_TOKEN", "token\n")
    script = Script()
    HaroCue(http=httpx.Client(transport=script.transport)).recall("s", "q")
    assert (script.requests[0].url, script.requests[0].headers["Authorization"]) == (
        f"{URL}/api/v1/recall",
        "Bearer token",
    )
    with pytest.raises(HaroCueError, match="HAROCUE_URL"):
        HaroCue("harocue.test")
    monkeypatch.delenv("HAROCUE_TOKEN")
    with pytest.raises(HaroCueError, match="HAROCUE_TOKEN"):
        HaroCue()
