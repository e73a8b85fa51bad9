"""What is acknowledged is stored once, without its secrets, and judged in the end."""

from datetime import timedelta
from pathlib import Path

import pytest
import time_machine
from django.core import serializers
from django.utils import timezone

from approvals.judging.tasks import judge_pending
from approvals.models import Candidate, Exhibit
from memory.models import Event, Evidence
from tests.cast import RULES, WEB, at_once, evidence, proposal
from tests.scripted import ScriptedJudge

SECRET = "ghp_" + "8Hq2LmX4vRt7YbN1cKd5WzP9sFj3GaE6uTo0"


def everything_stored(settings):
    rows = [row for model in (Candidate, Exhibit, Evidence, Event) for row in model.objects.all()]
    files = b"".join(path.read_bytes() for path in Path(settings.HAROCUE_DATA_DIR).glob("*.sqlite3*"))
    return serializers.serialize("json", rows).encode() + files


def test_a_secret_is_masked_in_every_field_while_still_pending(team, jobs, settings):
    jobs.hold()
    fields = {"task": SECRET, "entities": [SECRET], "metadata": {"note": [SECRET]}, "mechanism": SECRET}
    pending = team.agent.propose(WEB, f"Deploy with {SECRET}.", **fields)
    assert pending["outcome"] == "pending"
    assert SECRET.encode() not in everything_stored(settings)
    jobs.release()
    assert team.agent.get(f"/candidates/{pending['id']}")["reason"] == "secret"


def test_a_secret_outside_the_quote_is_masked_and_the_candidate_goes_on(team, settings):
    claim_id = team.admit(WEB, RULES[0], evidence=[evidence(f"Use {SECRET} here. {RULES[0]}", quote=RULES[0])])
    assert team.reviewer.claim(claim_id)["evidence"][0]["quote"] == RULES[0]
    assert SECRET.encode() not in everything_stored(settings)


def test_an_unjudged_proposal_is_answered_with_202(team, jobs):
    jobs.hold()
    response = team.agent.call("POST", "/candidates", proposal(WEB, RULES[0]), wait=0)
    assert (response.status_code, response.json()["outcome"]) == (202, "pending")


def test_a_failing_judge_leaves_the_candidate_pending_until_it_is_tried_again(team, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(ScriptedJudge, "support", lambda *args: 1 / 0)
        path = f"/candidates/{team.agent.propose(WEB, RULES[0])['id']}"
    assert team.agent.get(path)["outcome"] == "pending"
    with time_machine.travel(timezone.now() + timedelta(seconds=10)):
        judge_pending()
    assert team.agent.get(path)["outcome"] == "queued"


def test_an_idempotency_key_gives_one_candidate_for_one_body(team):
    agent, body, key = team.agent, proposal(WEB, RULES[0]), {"Idempotency-Key": "once"}
    answers = at_once(*[lambda: agent.ok("POST", "/candidates", body, key, wait=0)] * 3)
    assert {answer["id"] for answer in answers} == {str(Candidate.objects.get().pk)}
    other = agent.call("POST", "/candidates", proposal(WEB, RULES[1]), key)
    assert (other.status_code, other.json()["detail"].split(":")[0]) == (422, "Idempotency-Key")


def test_a_batch_has_a_result_for_each_proposal(team):
    batch = [proposal(WEB, RULES[0]), proposal(WEB, ""), proposal("project:acme/none", RULES[1]), 7]
    first, *others = team.agent.post("/candidates/batch", {"candidates": batch})["items"]
    assert first["outcome"] == "queued"
    assert [(each["status"], each["detail"].split(":")[0]) for each in others] == [
        (422, "text"),
        (404, "scope"),
        (422, "body"),
    ]


def test_every_step_writes_its_event_and_none_holds_the_text(team):
    claim_id = team.admit(WEB, RULES[0])
    events = Event.objects.filter(scope__key=WEB).order_by("pk")
    assert [event.action for event in events][-4:] == [
        "candidate.proposed",
        "candidate.judged",
        "claim.written",
        "candidate.decided",
    ]
    assert str(events.last().claim_id) == claim_id
    assert "Invoices" not in serializers.serialize("json", events)


@pytest.mark.parametrize("alias", ["lesson", "project_fact"])
def test_older_type_names_mean_fact(team, alias):
    assert team.agent.propose(WEB, RULES[0], type=alias)["type"] == "fact"
