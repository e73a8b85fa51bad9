import csv
import json
from datetime import UTC, datetime, timedelta
from io import StringIO

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from playwright.sync_api import expect

from audit.ledger import downloads, verifications
from audit.ledger.sealing import seal_waiting
from audit.messages import faults
from audit.models import Verification
from memory.models import Claim, Event
from tests.audit.ledger.conftest import behind_its_back
from tests.browser import serious_findings
from tests.cast import ANA, APP, ORG, OTHER_ORG, PASSWORD, RULES, WEB


def actions(member, **query):
    return [event["action"] for event in member.all("/events", **query)]


def verify(member, **body):
    started = member.post("/ledger/verifications", body)
    ended = member.get(f"/ledger/verifications/{started['id']}")
    return ended["state"], ended["fault"]


def test_events_are_listed_oldest_first_and_filtered(team):
    auditor, _ = team.auditor, team.admit(APP, RULES[1])
    between = timezone.now().isoformat()
    claim_id = team.admit(WEB, RULES[0])
    whole = ["candidate.proposed", "candidate.judged", "claim.written", "candidate.decided"]
    assert [action for action in actions(auditor, since=between, limit=2) if action in whole] == whole
    assert actions(auditor, claim_id=claim_id, actor="rex", action="claim") == ["claim.written"]
    assert actions(auditor, scope=ORG, action="claim.written", until=between) == ["claim.written"]
    assert RULES[0] not in str(auditor.all("/events"))


def test_an_orgs_auditor_learns_nothing_of_other_orgs_or_of_personal_scopes(team):
    outsider, narrow = team.outsider, team.add("nora", auditor=[ORG])
    seal_waiting()
    team.owner.propose(ANA, RULES[0])
    assert ANA not in {event["scope"] for event in narrow.all("/events")}
    assert {event["scope"] for event in outsider.all("/events")} == {OTHER_ORG, "users:rival"}
    assert outsider.status("GET", "/events", scope=ORG) == outsider.status("GET", "/events", scope="org:none") == 404
    assert (outsider.get("/ledger")["unsealed"], team.auditor.get("/ledger")["unsealed"] > 0) == (0, True)
    assert outsider.post("/ledger/checkpoints")["size"] is None
    assert (
        team.add("gus", auditor=["global"], org="global").post("/ledger/checkpoints")["size"] == Event.objects.count()
    )


def test_a_fault_is_told_only_to_those_who_audit_its_scope(team):
    claim_id = team.admit(WEB, RULES[0])
    assert verify(team.auditor) == ("whole", "")
    Claim.objects.update(text="Changed.")
    assert verify(team.auditor) == ("broken", f"Memory {claim_id} was changed directly in the database.")
    assert verify(team.outsider) == ("whole", "")
    behind_its_back("UPDATE memory_event SET actor_id = NULL WHERE action = 'claim.written'")
    assert "claim.written" in verify(team.auditor)[1]
    assert verify(team.outsider) == ("broken", str(faults.HIDDEN()))


def test_a_checkpoint_without_a_size_still_finds_a_cut_tail(team):
    saved = team.auditor.post("/ledger/checkpoints")
    last = Event.objects.latest("pk").pk
    assert verify(team.auditor, checkpoint=saved) == ("whole", "")
    assert team.auditor.status("POST", "/ledger/verifications", {"checkpoint": saved | {"size": 1}}) == 422
    behind_its_back(f"DELETE FROM audit_seal WHERE event_id >= {last}", f"DELETE FROM memory_event WHERE id >= {last}")
    assert verify(team.auditor, checkpoint=saved)[0] == "broken"


def test_a_verification_that_a_killed_worker_held_is_taken_up_again(team, jobs, time_machine):
    jobs.hold()
    team.auditor.post("/ledger/verifications")
    assert team.auditor.status("POST", "/ledger/verifications") == 409
    Verification.objects.update(due_at=timezone.now() + verifications.LEASE)
    jobs.release()
    assert Verification.objects.get().state == "running"
    time_machine.move_to(timezone.now() + verifications.LEASE + timedelta(seconds=1))
    verifications.run_verifications()
    assert (Verification.objects.get().state, actions(team.auditor, action="ledger")) == ("whole", ["ledger.verified"])


def test_an_export_holds_what_the_filters_match_runs_no_formula_and_is_an_event(team, monkeypatch):
    monkeypatch.setattr(downloads, "BATCH", 2)
    claim_id = team.admit(WEB, RULES[0])
    team.reviewer.post(f"/claims/{claim_id}/retract", {"reason": "=1+1"})
    listed = team.auditor.all("/events", claim_id=claim_id)
    as_csv = team.auditor.pages.get("/ledger/export", {"claim_id": claim_id}).getvalue().decode("utf-8-sig")
    rows = list(csv.DictReader(StringIO(as_csv)))
    assert ([row["id"] for row in rows], rows[-1]["note"]) == ([event["id"] for event in listed], "'=1+1")
    lines = team.auditor.call("GET", "/events/export", claim_id=claim_id, scope=WEB, format="jsonl").getvalue()
    assert [json.loads(line) for line in lines.splitlines()] == listed
    exports = team.auditor.all("/events", action="ledger.exported")
    assert [(each["actor"], each["scope"]) for each in exports] == [("audrey", ORG), ("audrey", WEB)]


def test_the_page_counts_days_in_the_viewers_zone_in_a_fixed_number_of_queries(team, time_machine):
    auditor, _ = team.auditor, team.admit(WEB, RULES[0])
    time_machine.move_to(datetime(2040, 3, 1, 20, tzinfo=UTC))
    team.policy(ORG, promote_after=3)
    auditor.pages.cookies["zone"] = "Asia/Shanghai"

    def shown(**query):
        with CaptureQueriesContext(connection) as queries:
            rows = auditor.pages.get("/ledger", query).context["rows"]
        return len(rows), len(queries)

    many, few = shown(last_day="2040-03-01"), shown(action="claim.written")
    assert (many[0] > 10, few[0]) == (True, 1)
    assert many[1] <= few[1] + 4  # one for each kind of subject
    assert shown(first_day="2040-03-02", last_day="2040-03-02")[0] == 1
    assert auditor.pages.get("/ledger", {"last_day": "9999-12-31"}).status_code == 422


def test_sign_ins_are_events_and_so_are_failures_until_the_lockout(team):
    auditor, reader = team.auditor, team.reader

    def attempt(name, password):
        return Client().post("/sign-in", {"username": name, "password": password}).status_code

    assert attempt(reader.name, PASSWORD) == 302
    assert [attempt("nobody", "guess"), attempt(reader.name, "")] == [200, 200]
    assert [attempt(reader.name, "guess") for _ in range(7)][-1] == 429
    events = [(event["action"], event["actor"]) for event in auditor.all("/events", action="account")]
    assert events[-6:] == [("account.signed_in", "rita"), *[("account.sign_in_failed", None)] * 5]


def test_an_auditor_saves_a_checkpoint_and_verifies_against_it(team, browse, jobs, tmp_path):
    team.admit(WEB, RULES[0])
    page = browse(team.auditor, "/ledger")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(tmp_path / "saved.json")
    jobs.hold()
    page.get_by_role("button", name="Verify").click()
    page.get_by_label("Checkpoint file").set_input_files(tmp_path / "saved.json")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_text("Checking: 0% done")).to_be_visible()
    jobs.release()
    expect(page.get_by_text("The ledger continues the checkpoint")).to_be_visible()
    page.locator("summary", has_text="Technical details").first.click()
    assert serious_findings(page) == []
