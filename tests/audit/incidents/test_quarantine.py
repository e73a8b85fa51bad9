from datetime import timedelta
from uuid import uuid4

import time_machine
from django.utils import timezone

from audit.models import Incident
from tests.audit.incidents.steps import open_on, settle, statuses
from tests.cast import APP, ORG, OTHER_ORG, RULES, WEB, at_once, evidence


def flags(team, *claim_ids):
    return [team.auditor.claim(claim_id)["flagged"] for claim_id in claim_ids]


def test_quarantine_stops_the_claim_and_flags_its_batch_and_its_sources_other_claims(team):
    other_writer = team.add("second", "agent", proposer=[ORG])
    bad = team.admit(WEB, RULES[0], pipeline="v7", evidence=[evidence(RULES[0], source_id="mail-9")])
    sibling = team.admit(APP, RULES[1], pipeline="v7")
    cousin = team.admit(APP, RULES[2], by=other_writer, evidence=[evidence(RULES[2], source_id="mail-9")])
    unrelated = [team.admit(WEB, RULES[3], pipeline="v8"), team.admit(WEB, RULES[4], by=other_writer, pipeline="v7")]
    rival = team.add("rival-bot", "agent", org=team.outsider.account.org.key, proposer=[OTHER_ORG])
    waiting = rival.propose(OTHER_ORG, RULES[5], evidence=[evidence(RULES[5], source_id="mail-9")])
    namesake = team.outsider.decide(team.outsider.get(f"/candidates/{waiting['id']}"), "approve")["claim_id"]

    incident = open_on(team, bad, by=team.reviewer)
    assert bad not in team.agent.recall(WEB, RULES[0])
    assert (incident["trace"]["batch"], incident["trace"]["same_source"]) == ([sibling], [cousin])
    assert flags(team, sibling, cousin, *unrelated) == [True, True, False, False]
    assert not team.outsider.claim(namesake)["flagged"]
    assert sibling in team.agent.recall(APP, RULES[1])
    settle(team, incident, "cleared")
    assert flags(team, sibling, cousin) == [False, False]


def test_two_openings_at_once_make_one_incident(team):
    body = {"claim_id": team.admit(WEB, RULES[0]), "reason": "odd"}
    auditor, reviewer = team.auditor, team.reviewer
    answers = at_once(*(lambda each=each: each.status("POST", "/incidents", body) for each in (auditor, reviewer)))
    assert (sorted(answers), Incident.objects.count()) == ([201, 409], 1)


def test_a_bulk_quarantine_takes_all_of_its_claims_or_none(team):
    first, second, elsewhere = team.admit(WEB, RULES[0]), team.admit(WEB, RULES[1]), team.admit(APP, RULES[2])
    local = team.add("lou", auditor=[WEB])
    path = f"/incidents/{open_on(team, first)['id']}/quarantine"
    for out_of_reach in (elsewhere, str(uuid4())):
        assert local.status("POST", path, {"claim_ids": [second, out_of_reach]}) == 404
    for claim_ids in ([], [second] * 501):
        assert local.status("POST", path, {"claim_ids": claim_ids}) == 422
    assert statuses(team, second, elsewhere) == ["current", "current"]
    assert local.post(path, {"claim_ids": [second, second, first]})["claim_ids"] == [first, second]


def test_a_preview_starts_from_a_writer_pipeline_source_speaker_approver_or_time(team):
    other_writer, other_reviewer = team.add("second", "agent", proposer=[ORG]), team.add("rae", reviewer=[ORG])
    with time_machine.travel(timezone.now() - timedelta(days=3)):
        old = team.admit(WEB, RULES[0], pipeline="v7", evidence=[evidence(RULES[0], speaker="Mallory")])
    waiting = other_writer.propose(APP, RULES[1], evidence=[evidence(RULES[1], source_id="mail-9")])
    new = other_reviewer.decide(other_reviewer.get(f"/candidates/{waiting['id']}"), "approve")["claim_id"]
    yesterday = (timezone.now() - timedelta(days=1)).isoformat()

    def preview(**query):
        found = team.auditor.get("/incidents/preview", **query)
        assert found["total"] == len(found["items"])
        return [claim["id"] for claim in found["items"]]

    assert preview(pipeline="v7") == preview(speaker="mallory") == preview(until=yesterday) == [old]
    assert preview(writer="second") == preview(source="mail-9") == preview(approver="rae") == [new]
    assert preview(since=yesterday) == [new]
    assert preview(writer="second", pipeline="v7") == preview(writer="second", scope=WEB) == []
    assert team.auditor.status("GET", "/incidents/preview", scope=WEB) == 422
    assert statuses(team, old, new) == ["current", "current"]
    open_on(team, old, claim_ids=[new])
    assert statuses(team, old, new) == ["quarantined", "quarantined"]
    assert preview(writer="second") == []


def test_the_bulk_page_reads_times_in_the_viewers_zone_and_keeps_a_bad_one(team):
    team.admit(WEB, RULES[0])
    pages = team.auditor.pages
    pages.cookies["zone"] = "Asia/Shanghai"
    in_two_hours_in_utc = f"{timezone.now() + timedelta(hours=2):%Y-%m-%dT%H:%M}"
    assert RULES[0] in pages.get("/incidents/bulk", {"since": in_two_hours_in_utc}).text
    refused = pages.get("/incidents/bulk", {"since": "noon", "pipeline": "kept-v7"})
    assert (refused.status_code, "kept-v7" in refused.text) == (422, True)
