"""The whole application on loopback: waiting, shares of the threads, and bodies as clients really send them."""

import json
import threading
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from approvals.judging.tasks import judge_pending
from approvals.models import Candidate
from harocue_site.monitoring import registry
from memory.access import Access
from tests.cast import PASSWORD, RULES, WEB, proposal
from tests.site.processes.installation import Caller, wait_until


@pytest.fixture
def two_threads(settings):
    settings.HAROCUE_SERVER_THREADS, settings.HAROCUE_THREADS_PER_CLIENT = 2, 1


def answered_proposals(status):
    labels = {"method": "POST", "route": "/api/v1/candidates", "status": status}
    return registry.get_sample_value("harocue_request_seconds_count", labels) or 0


def test_proposals_that_wait_hold_no_thread(two_threads, address, team, jobs):
    jobs.hold()
    agent, before = Caller(address, team.agent.token), (answered_proposals("200"), answered_proposals("202"))
    with ThreadPoolExecutor(7) as pool:
        waiting = [pool.submit(agent.post, "/candidates", proposal(WEB, text)) for text in RULES[:6]]
        batch = pool.submit(agent.post, "/candidates/batch", {"candidates": [proposal(WEB, RULES[6]), {}]})
        wait_until(lambda: Candidate.objects.count() == 7, 20)
        assert agent.get("/claims")["items"] == []
        assert not any(each.done() for each in [*waiting, batch])
        judge_pending()
    assert [(each.result()["text"], each.result()["outcome"]) for each in waiting] == [(t, "queued") for t in RULES[:6]]
    assert [item.get("outcome") or item["status"] for item in batch.result()["items"]] == ["queued", 422]
    assert (answered_proposals("200"), answered_proposals("202")) == (before[0] + 6, before[1])


def test_a_wait_that_runs_out_answers_pending_in_the_callers_language(address, team, jobs):
    jobs.hold()
    http = Caller(address, team.agent.token).http
    answer = http.post("/candidates?wait=0.1", json=proposal(WEB, RULES[0]), headers={"Accept-Language": "zh"})
    assert (answer.status_code, answer.json()["outcome"]) == (202, "pending")
    assert not answer.json()["message"].isascii()


@pytest.mark.parametrize(("text", "status"), [(RULES[0], 302), ("Use port 81 for this task.", 409)])
def test_a_page_that_waited_shows_its_message_or_its_refusal(address, team, jobs, text, status):
    jobs.hold()
    with httpx.Client(base_url=address, trust_env=False, timeout=30) as browser, ThreadPoolExecutor(1) as pool:

        def post(path, **fields):
            return browser.post(path, data={"csrfmiddlewaretoken": browser.cookies["csrftoken"], **fields})

        browser.get("/sign-in")
        post("/sign-in", username=team.designer.name, password=PASSWORD)
        sent = pool.submit(post, "/preset", scope=WEB, type="decision", text=text)
        wait_until(Candidate.objects.exists, 20)
        judge_pending()
        assert (sent.result().status_code, "messages" in sent.result().cookies) == (status, status == 302)


def test_one_clients_slow_requests_leave_threads_to_others_and_health_needs_none(
    two_threads, address, team, monkeypatch
):
    entered, release, usual = [], threading.Event(), Access.claims

    def slow(access, *args, **options):
        entered.append(access.account.name)
        release.wait(30)
        return usual(access, *args, **options)

    monkeypatch.setattr(Access, "claims", slow)
    agent, reader = Caller(address, team.agent.token), Caller(address, team.reader.token)
    with ThreadPoolExecutor(5) as pool:
        stalled = [pool.submit(agent.get, "/claims") for _ in range(4)]
        wait_until(lambda: entered, 20)
        stalled.append(pool.submit(reader.get, "/claims"))
        wait_until(lambda: len(entered) == 2, 20)
        assert httpx.get(f"{address}/healthz", trust_env=False).is_success
        assert entered == [team.agent.name, team.reader.name]
        release.set()
    assert [each.result()["items"] for each in stalled] == [[]] * 5


def test_a_body_may_come_in_chunks(address, team):
    http, body = Caller(address, team.agent.token).http, json.dumps(proposal(WEB, RULES[0])).encode()
    assert http.post("/candidates", content=iter([body[:20], body[20:]])).json()["outcome"] == "queued"
    notes = iter([b"[", *[b" " * 2**20] * 3, json.dumps({"text": RULES[1]}).encode(), b"]"])
    assert http.post("/imports", params={"scope": WEB, "filename": "notes.json"}, content=notes).is_success


@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_20_mb_before_it_reads_gets_413(address, team, chunked):
    blocks, headers = [b" " * 2**20] * 20, {"Authorization": f"Bearer {team.agent.token}"}
    sent = urllib.request.Request(
        f"{address}/api/v1/candidates", iter(blocks) if chunked else b"".join(blocks), headers
    )
    with pytest.raises(urllib.error.HTTPError) as refusal, urllib.request.urlopen(sent):
        pass
    with refusal.value as answer:
        assert (answer.code, json.load(answer)["detail"]) == (413, "body: Send at most 2 MB.")


def test_only_probes_are_answered_for_any_host(address):
    paths = ("/healthz", "/readyz", "/sign-in")
    answers = [httpx.get(address + path, headers={"Host": "pod-7:8000"}, trust_env=False) for path in paths]
    assert [answer.status_code for answer in answers] == [200, 200, 400]


def test_a_misspelt_query_parameter_is_refused_and_named(team):
    refused = team.reviewer.call("GET", "/claims", scpoe=WEB)
    assert refused.status_code == 422
    assert refused.json()["detail"].startswith("scpoe: ")
    assert "scope" in refused.json()["detail"]
    assert team.reviewer.status("GET", f"/claims/{team.admit(WEB, RULES[0])}", known="2020-01-01") == 422
