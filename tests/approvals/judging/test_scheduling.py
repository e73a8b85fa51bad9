from datetime import timedelta

import pytest
from django.utils import timezone

from approvals.imports.feeding import feed_each_import
from approvals.judging import scheduling
from approvals.judging.tasks import report_stuck_candidates
from approvals.judging.worker import judge_next_batch
from approvals.models import Candidate
from memory.ml.pretrained import ModelUnavailableError
from tests.approvals.imports.files import listed, send
from tests.cast import OTHER_ORG, RULES, WEB, evidence, proposal
from tests.scripted import ScriptedJudge


@pytest.fixture(autouse=True)
def held(jobs):
    jobs.hold()
    scheduling._usage.clear()


def flood(writer, count, log="", scope=WEB):
    texts = [f"Export job {number} is retried at night." for number in range(count)]
    bodies = [proposal(scope, text, evidence=[evidence(log + text, quote=text)]) for text in texts]
    return writer.post("/candidates/batch", {"candidates": bodies}, wait=0)["items"]


def next_writers():
    return [candidate.writer.name for candidate in scheduling.lease_batch()]


def breaking_on(monkeypatch, text, error):
    usual = ScriptedJudge.worth

    def worth(judge, judged):
        if judged == text:
            raise error
        return usual(judge, judged)

    monkeypatch.setattr(ScriptedJudge, "worth", worth)


def test_a_newcomer_goes_before_the_rest_of_a_flood(team):
    flood(team.agent, 20)
    next_writers()
    team.proposer.propose(WEB, RULES[0])
    assert next_writers()[0] == team.proposer.name


def test_an_org_gains_nothing_by_having_more_writers(team):
    for number in range(4):
        flood(team.add(f"bot-{number}", "agent", proposer=[WEB]), 4)
    flood(team.outsider, 8, scope=OTHER_ORG)
    assert next_writers().count(team.outsider.name) == 4


def test_long_evidence_uses_up_a_writers_share_sooner(team):
    flood(team.agent, 6, log="retry timed out\n" * 500)
    flood(team.proposer, 20)
    turns = next_writers() + next_writers() + next_writers()
    assert turns.count(team.proposer.name) > 4 * turns.count(team.agent.name) > 0


def test_one_writers_candidates_are_judged_in_order(team):
    sent = flood(team.agent, 10)
    leased = scheduling.lease_batch() + scheduling.lease_batch()
    assert [str(candidate.pk) for candidate in leased] == [each["id"] for each in sent]


def test_live_proposals_delay_an_import_by_a_minute_at_most(team, time_machine):
    send(team.proposer, listed(RULES[0]))
    feed_each_import()
    flood(team.agent, 20)
    assert team.proposer.name not in next_writers()
    time_machine.move_to(timezone.now() + timedelta(seconds=40))
    assert team.proposer.name not in next_writers()
    time_machine.shift(timedelta(seconds=21))
    assert team.proposer.name in next_writers()


def test_past_its_backlog_a_writer_is_asked_to_come_back_and_others_are_not(team, settings):
    settings.HAROCUE_BACKLOG_LIMIT = 3
    body, key = proposal(WEB, RULES[0]), {"Idempotency-Key": "first"}
    first = team.agent.ok("POST", "/candidates", body, key, wait=0)
    assert [each.get("status") for each in flood(team.agent, 3)] == [None, None, 429]
    for path, sent in (("/candidates", body), ("/candidates/batch", {"candidates": [body]})):
        refused = team.agent.call("POST", path, sent, wait=0)
        assert (refused.status_code, refused["Retry-After"]) == (429, "30")
    assert team.agent.ok("POST", "/candidates", body, key, wait=0)["id"] == first["id"]
    assert team.proposer.propose(WEB, RULES[1])["outcome"] == "pending"
    judge_next_batch()
    assert team.agent.propose(WEB, RULES[2])["outcome"] == "pending"


def test_a_candidate_that_breaks_the_judge_backs_off_alone_and_is_shown_to_admins(team, monkeypatch, time_machine):
    admin, start = team.admin, timezone.now()
    time_machine.move_to(start, tick=False)
    with monkeypatch.context() as broken:
        breaking_on(broken, RULES[0], ValueError)
        bad, good = team.agent.propose(WEB, RULES[0]), team.agent.propose(WEB, RULES[1])
        for _hour in range(48):
            judge_next_batch()
            time_machine.shift(timedelta(hours=1))
    assert team.agent.get(f"/candidates/{good['id']}")["outcome"] == "queued"
    (stuck,) = admin.all("/stuck-candidates")
    assert (stuck["id"], stuck["attempts"]) == (bad["id"], 9)
    assert team.outsider.all("/stuck-candidates") == team.reviewer.all("/stuck-candidates") == []

    report_stuck_candidates()
    report_stuck_candidates()
    (notice,) = admin.account.notices.filter(topic="judging")
    shown = admin.pages.get(notice.path).text
    assert bad["id"] in shown
    assert RULES[0] not in shown

    assert not judge_next_batch()
    admin.post(f"/stuck-candidates/{bad['id']}/retry")
    judge_next_batch()
    assert team.agent.get(f"/candidates/{bad['id']}")["outcome"] == "queued"


def test_a_batch_whose_worker_died_is_tried_again_one_by_one(team, time_machine):
    flood(team.agent, 3)
    assert len(scheduling.lease_batch()) == 3
    assert scheduling.lease_batch() == []
    time_machine.move_to(timezone.now() + scheduling.LEASE)
    assert [len(scheduling.lease_batch()) for _turn in range(4)] == [1, 1, 1, 0]


def test_an_outage_is_not_held_against_the_candidate(team, monkeypatch, time_machine):
    breaking_on(monkeypatch, RULES[0], ModelUnavailableError)
    team.agent.propose(WEB, RULES[0])
    for _turn in range(6):
        assert judge_next_batch()
        time_machine.move_to(timezone.now() + scheduling.OUTAGE_PAUSE)
    assert Candidate.objects.get().attempts == 0
