import pytest

from approvals.models import Calibration
from audit.ledger.verifying import find_first_fault
from tests.cast import ORG, OTHER_ORG, WEB, results


@pytest.fixture(autouse=True)
def _no_promotion(team):
    team.policy(ORG, promote_after=1000, second_review_rate=0)


def suggest(team):
    return team.admin.get("/calibrations/suggestion", scope=ORG)


def calibrate(team):
    return team.admin.post("/calibrations", {"scope": ORG, "version": suggest(team)["version"]})


def test_a_calibration_is_shown_first_then_applied_recorded_and_taken_back(team, scores):
    scores.decide("approve", 10, support=0.6)
    scores.decide("reject", support=0.9)
    suggestion = suggest(team)
    assert suggestion["thresholds"]["doubt_from"] == {"support": 0.6225}
    replay = suggestion["replay"]
    assert (replay["live"]["false_doubts"], replay["suggested"]["false_doubts"]) == (10, 0)
    assert replay["suggested"]["bad_undoubted"] == 0
    assert results(scores.propose(support=0.6))["support"] == "doubt"

    calibration = calibrate(team)
    (check,) = (each for each in scores.propose(support=0.6)["checks"] if each["check"] == "support")
    assert check["result"] == "pass"
    assert "this organization's reviewers" in check["detail"]
    assert results(scores.propose(support=0.9))["support"] == "doubt"

    team.admin.post(f"/calibrations/{calibration['id']}/withdraw")
    assert results(scores.propose(support=0.6))["support"] == "doubt"
    events = [each for each in team.auditor.all("/events", scope=ORG) if each["action"].startswith("calibration.")]
    assert {(each["action"], each["actor"]) for each in events} == {
        ("calibration.applied", "adam"),
        ("calibration.withdrawn", "adam"),
    }


def test_taking_one_back_restores_the_one_before(team, scores):
    scores.decide("approve", 10, support=0.6)
    first = calibrate(team)
    scores.decide("approve", 2, support=0.7)
    second = calibrate(team)
    assert team.admin.status("POST", f"/calibrations/{first['id']}/withdraw") == 409
    team.admin.post(f"/calibrations/{second['id']}/withdraw")
    assert suggest(team)["live"] == first["thresholds"] != second["thresholds"]


def test_thresholds_that_changed_since_they_were_shown_do_not_go_live(team, scores):
    scores.decide("approve", 10, support=0.6)
    shown = suggest(team)
    scores.decide("approve", support=0.8)
    assert team.admin.status("POST", "/calibrations", {"scope": ORG, "version": shown["version"]}) == 409
    assert not Calibration.objects.exists()


def test_nothing_crosses_between_orgs(team, scores):
    scores.decide("approve", 10, support=0.6)
    calibrate(team)
    assert team.outsider.get("/calibrations/suggestion", scope=OTHER_ORG)["replay"]["good"] == 0
    team.outsider.post("/scopes", {"key": "project:rival/shop"})
    agent = team.add("rival-bot", "agent", org=OTHER_ORG, proposer=[OTHER_ORG])
    assert results(scores.propose("project:rival/shop", by=agent, support=0.6))["support"] == "doubt"
    assert team.outsider.get("/gate-quality")["decided"] == 0


def test_wrong_spot_checks_make_a_safety_check_stricter(team, scores):
    team.policy(ORG, promote_after=1, spot_check_rate=1)
    scores.decide("approve")
    assert [scores.propose(injection=0.45)["outcome"] for _ in range(3)] == ["written"] * 3
    for check in team.reviewer.all("/spot-checks"):
        team.reviewer.post(f"/spot-checks/{check['id']}/verdict", {"verdict": "wrong"})
    calibrate(team)
    assert results(scores.propose(injection=0.45))["injection"] == "doubt"


def test_rescues_send_such_candidates_to_a_reviewer(team, scores):
    scores.decide("rescue", 3, useful=0.965)
    assert scores.propose(useful=0.965)["outcome"] == "rejected"
    calibrate(team)
    spared = scores.propose(useful=0.965)
    assert (spared["outcome"], results(spared)["useful"]) == ("queued", "doubt")
    assert scores.propose(useful=0.999)["outcome"] == "rejected"


def test_undone_and_overturned_approvals_teach_no_leniency(team, scores):
    undone, overturned, *_others = scores.decide("approve", 11, support=0.6)[::-1]
    team.reviewer.post(f"/candidates/{undone['id']}/undo", {"version": undone["version"]})
    assert suggest(team)["replay"]["good"] == 10
    team.reviewer.post(f"/claims/{overturned['claim_id']}/retract", {"reason": "untrue", "wrong": True})
    scores.decide("approve", 2, support=0.6)
    assert suggest(team)["thresholds"]["doubt_from"] == {}


def test_forgetting_takes_back_what_was_learnt_from_it(team, scores):
    first, *_others = scores.decide("approve", 5, support=0.6)
    calibrate(team)
    team.admin.post(f"/claims/{first['claim_id']}/forget")
    assert not Calibration.objects.get().examples.filter(pk=first["id"]).exists()
    assert results(scores.propose(support=0.6))["support"] == "doubt"


def test_forgetting_a_bad_example_relaxes_nothing_unseen(team, scores):
    scores.decide("approve", 10, support=0.6)
    scores.decide("approve", support=0.8)
    (bad,) = scores.decide("reject", support=0.8)
    calibrate(team)
    team.admin.post(f"/candidates/{bad['id']}/forget")
    assert Calibration.objects.get().examples.count() == 11
    assert suggest(team)["live"]["doubt_from"] == {"support": 0.6225}


def test_gate_quality_counts_agreement_cost_stops_and_misses(team, scores):
    scores.decide("approve", 7, support=0.6)
    scores.decide("reject", 2, support=0.6)
    scores.decide("reject", support=0.6, lasting=0.6)
    scores.decide("rescue", useful=0.97)
    scores.propose(useful=0.99)
    team.reviewer.decide(scores.propose(), "reject", reason="temporary")
    checks = {each.pop("check"): each for each in team.reviewer.get("/gate-quality", scope=WEB)["checks"]}
    support, lasting, useful = checks["support"], checks["lasting"], checks["useful"]
    assert (support["agreement"], support["reviews"], support["needless_reviews"]) == (0.3, 9, 7)
    assert (lasting["agreement"], lasting["reviews"], lasting["missed"]) == (None, 0, 1)
    assert (useful["stopped"], useful["rescued"], useful["reviews"]) == (2, 1, 0)


def test_an_admin_calibrates_and_takes_it_back_in_the_browser(team, scores, browse):
    scores.decide("approve", 12, support=0.6)
    scores.decide("reject", support=0.9)
    page = browse(team.admin, "/gate-quality")
    page.get_by_role("link", name="Calibrate for acme").click()
    page.get_by_role("button", name="Use this calibration").click()
    page.get_by_role("button", name="Take it back").wait_for()
    assert results(scores.propose(support=0.6))["support"] == "pass"
    page.get_by_role("button", name="Take it back").click()
    page.get_by_role("button", name="Use this calibration").wait_for()
    assert results(scores.propose(support=0.6))["support"] == "doubt"


def test_the_ledger_follows_a_calibration_and_names_an_edit_to_it(team, scores):
    first, *_others = scores.decide("approve", 6, support=0.6)
    applied = calibrate(team)
    team.admin.post(f"/claims/{first['claim_id']}/forget")
    assert find_first_fault() is None
    Calibration.objects.update(thresholds={"doubt_from": {"support": 0.95}, "fail_from": {}})
    assert find_first_fault().message.code == "ledger.calibration_changed"
    team.admin.post(f"/calibrations/{applied['id']}/withdraw")
    assert find_first_fault() is None
