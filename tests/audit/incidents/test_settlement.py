import pytest
from django.core.management import call_command

from approvals.models import Candidate, Lane, Overturn
from memory.models import IndexEntry, Note
from tests.audit.incidents.steps import open_on, settle, statuses, two_generations
from tests.cast import APP, ORG, RULES, WEB, at_once, evidence, proposal, results


def standing():
    return Lane.objects.values_list("level", "streak").get()


@pytest.fixture
def trusted(team):
    """Three claims of one allowlisted lane."""
    team.policy(ORG, promote_after=3, spot_check_rate=0)
    return [team.admit(WEB, text) for text in RULES[:3]]


def test_clearing_restores_the_claim_and_its_lane_with_what_it_earned_meanwhile(team, trusted):
    promoted_at = Lane.objects.get().promoted_at
    incident = open_on(team, trusted[0])
    assert standing() == ("review", 0)
    team.admit(WEB, RULES[3])
    settle(team, incident, "cleared")
    assert (standing(), Lane.objects.get().promoted_at) == (("allowlisted", 4), promoted_at)
    assert trusted[0] in team.agent.recall(WEB, RULES[0])
    assert not Overturn.objects.exists()


@pytest.mark.parametrize("change", ["pinned", "rejection", "overturn", "upheld"])
def test_clearing_leaves_a_lane_that_something_else_has_changed(team, trusted, change):
    incident = open_on(team, trusted[0])
    match change:
        case "pinned":
            team.admin.post(f"/lanes/{Lane.objects.get().pk}/level", {"level": "pinned", "reason": "careful"})
        case "rejection":
            team.reviewer.decide(team.agent.propose(WEB, RULES[3]), "reject")
        case "overturn":
            team.reviewer.post(f"/claims/{trusted[0]}/retract", {"reason": "false", "wrong": True})
        case "upheld":
            settle(team, open_on(team, trusted[1]), "honest_error")
    settle(team, incident, "cleared")
    assert standing() == ("pinned" if change == "pinned" else "review", 0)
    assert statuses(team, trusted[0]) == ["retracted" if change == "overturn" else "current"]


@pytest.mark.parametrize(("verdict", "level"), [("right", "allowlisted"), ("flawed", "review")])
def test_clearing_leaves_a_lane_that_proved_too_flawed_meanwhile(team, trusted, verdict, level):
    team.agent.propose(WEB, RULES[3])
    incident = open_on(team, trusted[0])
    (check,) = team.reviewer.all("/spot-checks")
    team.reviewer.post(f"/spot-checks/{check['id']}/verdict", {"verdict": verdict})
    settle(team, incident, "cleared")
    assert standing()[0] == level


@pytest.mark.parametrize("order", [1, -1])
def test_a_lane_and_a_claim_that_two_incidents_hold_come_back_with_the_last(team, trusted, order):
    first, last = [open_on(team, claim_id, claim_ids=[trusted[2]]) for claim_id in trusted[:2]][::order]
    settle(team, first, "cleared")
    assert (standing(), statuses(team, trusted[2])) == (("review", 0), ["quarantined"])
    settle(team, last, "cleared")
    assert (standing(), statuses(team, trusted[2])) == (("allowlisted", 3), ["current"])


def test_an_honest_error_purges_all_that_is_held_and_blames_nobody(team):
    bad, child, grandchild = two_generations(team)
    settled = settle(team, open_on(team, bad, claim_ids=[child]), "honest_error", note="Misread the mail.")
    assert (settled["finding"], settled["note"]) == ("honest_error", "Misread the mail.")
    assert statuses(team, bad, child, grandchild) == ["retracted", "retracted", "current"]
    assert {str(pk) for pk in Overturn.objects.filter(cause="incident").values_list("claim", flat=True)} == {bad, child}
    candidates = Candidate.objects.filter(claim__in=[bad, child]).values_list("pk", flat=True)
    assert not IndexEntry.objects.filter(item_id__in=[bad, child, *candidates]).exists()
    assert team.agent.propose(WEB, RULES[0].upper())["reason"] == "barred"
    assert team.admin.all("/rules") == team.admin.all("/suspended-writers") == []
    call_command("verify_ledger")


def test_an_injection_marks_its_sources_for_the_org_until_an_admin_lifts_the_mark(team):
    def verdict(source_id):
        return results(team.agent.check(APP, RULES[5], evidence=[evidence(RULES[5], source_id=source_id)]))["injection"]

    settle(team, open_on(team, two_generations(team)[0]), "injection")
    assert (verdict("mail-9"), verdict("mail-90")) == ("doubt", "pass")
    [rule] = team.admin.all("/rules")
    assert (rule["kind"], rule["value"], rule["scope"], team.outsider.all("/rules")) == ("source", "mail-9", ORG, [])
    team.admin.post(f"/rules/{rule['id']}/lift")
    assert (verdict("mail-9"), team.admin.all("/rules")) == ("pass", [])
    assert team.admin.status("POST", f"/rules/{rule['id']}/lift") == 409


def test_an_incident_names_no_marked_source_of_a_claim_that_its_reader_cannot_see(team):
    hidden = team.admit(APP, RULES[5], evidence=[evidence(RULES[5], source_id="merger-memo")])
    incident = settle(team, open_on(team, two_generations(team)[0], claim_ids=[hidden]), "injection")

    def marked(member):
        return {rule["value"] for rule in member.get(f"/incidents/{incident['id']}/report")["rules"]}

    assert marked(team.auditor) == {"mail-9", "merger-memo"}
    assert marked(team.add("lou", auditor=[WEB])) == {"mail-9"}


def test_poisoning_suspends_the_first_writer_alone_and_holds_its_candidates(team):
    misled = team.add("second", "agent", proposer=[ORG])
    bad = two_generations(team)[0]
    child = team.admit(WEB, RULES[3], by=misled, task="t1")
    waiting = team.agent.propose(WEB, RULES[4])
    incident = settle(team, open_on(team, bad, claim_ids=[child]), "poisoning")
    assert [each.status("POST", "/candidates", proposal(WEB, RULES[5])) < 300 for each in (team.agent, misled)] == [
        False,
        True,
    ]
    assert team.reviewer.try_to_decide(waiting, "approve").status_code == 409
    assert [writer["name"] for writer in team.admin.all("/suspended-writers")] == ["scout"]
    spread = team.auditor.get(f"/incidents/{incident['id']}/report")["spread"]
    assert {each["scope"]: (each["claims"], each["tasks"]) for each in spread} == {WEB: (3, 1), APP: (1, 1)}
    team.admin.pages.post("/safeguards/writers/scout/reinstate")
    assert team.reviewer.decide(waiting, "approve")["outcome"] == "written"


def test_naming_a_speaker_spares_the_writer_and_that_speaker_is_no_ground(team):
    incident = open_on(team, two_generations(team)[0])
    path = f"/incidents/{incident['id']}/settle"
    assert team.auditor.status("POST", path, {"finding": "poisoning", "speaker": "Nobody"}) == 422
    assert team.auditor.status("POST", path, {"finding": "injection", "speaker": "Mallory"}) == 422
    settle(team, incident, "poisoning", speaker="Mallory")
    hers, his = (evidence(RULES[5], speaker=name) for name in (" MALLORY", "Jonas"))
    verdicts = [results(team.agent.check(APP, RULES[5], evidence=cited)) for cited in ([hers], [hers, his], [his])]
    assert [verdict["origin"] for verdict in verdicts] == ["fail", "doubt", "pass"]
    assert team.agent.propose(APP, RULES[5], evidence=[hers, his], grade="behavioral")["reason"] == "single_observation"


def test_one_finding_counts_and_a_settled_incident_takes_no_more_claims(team, trusted):
    path = f"/incidents/{open_on(team, trusted[0])['id']}"
    auditor, findings = team.auditor, ("cleared", "honest_error")
    answers = at_once(
        *(lambda each=each: auditor.status("POST", f"{path}/settle", {"finding": each}) for each in findings)
    )
    assert sorted(answers) == [200, 409]
    assert statuses(team, trusted[0]) == ["current" if answers[0] == 200 else "retracted"]
    assert auditor.status("POST", f"{path}/quarantine", {"claim_ids": trusted[1:]}) == 409


def test_forgetting_the_claim_erases_every_reason_and_the_incident_can_still_be_settled(team):
    bad = two_generations(team)[0]
    team.reader.post(f"/claims/{bad}/report", {"reason": RULES[0]})
    incident = open_on(team, bad, reason=RULES[0])
    team.admin.post(f"/claims/{bad}/forget")
    settle(team, incident, "injection", note=RULES[0])
    assert not Note.objects.filter(text=RULES[0]).exists()
    for suffix in ("", "/report", "/report.json"):
        page = team.auditor.pages.get(f"/incidents/{incident['id']}{suffix}")
        assert (page.status_code, RULES[0] in page.text) == (200, False)
    assert team.reader.status("POST", f"/claims/{bad}/report", {"reason": RULES[0]}) == 409
    call_command("verify_ledger")
