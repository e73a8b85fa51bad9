"""Each figure against a history that is small enough to work out by hand."""

from uuid import UUID

import pytest

from approvals.models import Action, SecondReview
from approvals.review.blind_reviews import answer_second_review
from approvals.review.undo import undo
from audit.incidents.quarantine import NewIncident, open_incident
from audit.scorecard.funnel import has_jumped
from audit.scorecard.metrics import METRICS, compute_wilson_interval, rate_drill
from tests.audit.scorecard.reading import card, figure, records, send
from tests.cast import ANA, APP, ORG, RULES, WEB, evidence


def test_a_month_without_activity_has_no_data_and_is_not_healthy(team):
    for month in ("2026-03", "2020-01", "2030-12"):
        found = card(team.auditor, month=month)
        assert {(each["value"], each["n"], each["status"]) for each in found["metrics"].values()} == {
            (None, 0, "no_data")
        }
        assert {each["value"] for each in found["figures"].values()} == {None}


def test_a_malformed_month_is_refused_by_name(team):
    for month in ("2026-13", "2026-3", "March", "2026-03-01", "0000-01", "2026-03\n", "２０２６-03"):
        response = team.auditor.call("GET", "/scorecard", scope=ORG, month=month)
        assert (response.status_code, response.json()["detail"]) == (422, "month: Enter a month, such as 2026-04.")


def test_the_funnel_counts_what_the_gates_did_without_duplicates_and_owners_words(team):
    team.admit(WEB, "Logs are kept 30 days.")
    team.reviewer.decide(team.agent.propose(WEB, RULES[0]), "reject")
    team.agent.propose(ORG, RULES[1], evidence=[evidence(RULES[1], domain=APP)])
    assert team.agent.propose(WEB, "Logs are kept 90 days.")["outcome"] == "conflict"
    send(team.proposer, WEB, screen=1, worth=3, truth=2)
    assert team.agent.propose(WEB, "Logs are kept 30 days.")["outcome"] == "duplicate"
    team.owner.propose(ANA, RULES[2])

    found = card(team.auditor)
    assert figure(team.auditor, "pass_rate") == (0.3, 10, "healthy")
    counts = {name: share["count"] for name, share in found["funnel"].items() if share["count"]}
    assert counts == {"screen": 1, "worth": 3, "truth": 2, "conflict": 1, "queued": 3, "moved": 1}
    assert {name: len(records(team.auditor, found["funnel"][name])) for name in counts} == counts
    assert [(own["writer"], own["pass_rate"]["value"]) for own in found["writers"]] == [
        ("blind-bot", 0),
        ("scout", 0.75),
    ]
    assert len(records(team.auditor, found["writers"][0]["stages"]["worth"])) == 3
    assert figure(team.auditor, "pass_rate", APP) == (1, 1, "watch")


def test_a_reviewers_narrowing_is_not_a_move_by_the_authority_gate(team):
    team.reviewer.decide(team.agent.propose(ORG, RULES[0]), "narrow", scope=WEB)
    assert card(team.auditor)["funnel"]["moved"]["count"] == 0


@pytest.mark.parametrize(
    ("zone", "last_minute", "first_minute"),
    [("UTC", "2026-06-30T23:59", "2026-07-01T00:00"), ("Asia/Shanghai", "2026-06-30T15:59", "2026-06-30T16:20")],
)
def test_a_month_ends_at_midnight_in_the_orgs_zone(team, clock, zone, last_minute, first_minute):
    team.policy(ORG, time_zone=zone)
    clock(last_minute)
    send(team.agent, WEB, worth=1)
    clock(first_minute)
    send(team.agent, WEB, queued=2)
    assert card(team.auditor, WEB)["month"] == "2026-07"
    assert figure(team.auditor, "pass_rate", WEB, month="2026-06") == (0, 1, "watch")
    assert figure(team.auditor, "pass_rate", WEB, month="2026-07") == (1, 2, "watch")


def test_the_median_wait_counts_those_still_waiting_with_their_age(team, clock):
    clock("2026-03-30T00:00")
    first, second, third, _never = (team.agent.propose(WEB, text) for text in RULES[:4])
    send(team.agent, WEB, worth=1)
    for moment, candidate in (("2026-03-30T02:00", first), ("2026-03-30T10:00", second)):
        clock(moment)
        team.reviewer.decide(candidate, "approve")
    clock("2026-03-31T06:00")
    assert figure(team.auditor, "median_hours") == (20, 4, "healthy")  # 2, 10, 30, 30
    clock("2026-04-02T00:00")
    team.reviewer.decide(third, "reject")
    clock("2026-04-03T00:00")
    assert figure(team.auditor, "median_hours", month="2026-03") == (29, 4, "watch")  # 2, 10, 48, 48
    assert figure(team.auditor, "median_hours") == (84, 2, "watch")  # 72, 96
    assert len(records(team.auditor, card(team.auditor)["metrics"]["median_hours"])) == 2


def test_the_error_rate_goes_by_when_spot_checks_were_answered(team, clock):
    team.policy(ORG, promote_after=1, spot_check_rate=1)
    team.admit(WEB, RULES[0])
    for text in RULES[1:6]:
        team.agent.propose(WEB, text)
    answers = [("2026-03-31T23:59", "right"), *(("2026-04-01T00:00", each) for each in ("right", "flawed", "wrong"))]
    for (moment, verdict), check in zip(answers, team.reviewer.all("/spot-checks"), strict=False):
        clock(moment)
        team.reviewer.post(f"/spot-checks/{check['id']}/verdict", {"verdict": verdict})
    assert figure(team.auditor, "error_rate", month="2026-03") == (0, 1, "healthy")
    assert figure(team.auditor, "reviews_saved", month="2026-03") == (5, 6)
    april = card(team.auditor)["metrics"]["error_rate"]
    assert (april["value"], april["n"], april["status"]) == (1 / 3, 3, "watch")
    assert april["interval"] == pytest.approx([0.0615, 0.7923], abs=1e-4)
    assert april["advice"] is None  # three are too few to tell
    assert sorted(each["summary"][0] for each in records(team.auditor, april)) == ["Flawed", "Right", "Wrong"]


def test_overturns_are_counted_over_ninety_days_with_the_tasks_that_they_misled(team, clock):
    team.admit(WEB, RULES[0])  # on 2 March, which is 121 days before the end of June
    clock("2026-04-02T00:00")  # 90 days before it
    misleading, unread, outdated, _sound = (team.admit(WEB, text) for text in RULES[1:5])
    assert team.agent.propose(WEB, "Probably nobody reads footers.")["outcome"] == "hypothesis"
    for task in ("a", "a", "b", "c", None):
        assert team.agent.recall(WEB, RULES[1], task=task, limit=1) == [misleading]
    clock("2026-06-30T23:59")
    for claim_id, wrong in ((misleading, True), (unread, True), (outdated, False)):
        team.reviewer.post(f"/claims/{claim_id}/retract", {"reason": "checked", "wrong": wrong})
    clock("2026-07-01T00:00")

    assert figure(team.auditor, "overturn_rate", month="2026-05") == (0, 4, "healthy")
    assert figure(team.auditor, "overturn_rate", month="2026-06") == (0.5, 4, "watch")
    assert figure(team.auditor, "tasks_misled", month="2026-06") == (1.5, 2)
    groups = [group for way in card(team.auditor, month="2026-06")["overturns"].values() for group in way]
    assert [each["label"] for each in groups] == ["scout · Decision · Stated · Project web", "Stated", "Truth"]
    assert [(each["count"], len(records(team.auditor, each))) for each in groups] == [(2, 2)] * 3


def test_the_overturn_rate_leaves_out_hypotheses_and_undone_approvals(team):
    undone = team.reviewer.decide(team.agent.propose(WEB, RULES[0]), "approve")
    again = team.reviewer.post(f"/candidates/{undone['id']}/undo", {"version": undone["version"]})
    team.reviewer.decide(again, "approve")
    guess = team.agent.propose(WEB, "Probably nobody reads footers.")["claim_id"]
    team.reviewer.post(f"/claims/{guess}/retract", {"reason": "checked", "wrong": True})
    assert figure(team.auditor, "overturn_rate") == (0, 1, "healthy")


def test_reviewers_effort_and_agreement(team, clock):
    other = team.add("ravi", reviewer=[ORG])
    team.policy(ORG, second_review_rate=1, time_zone="Asia/Shanghai")
    for moment, text, seconds in (("T15:00", RULES[0], 8), ("T15:30", RULES[1], 12), ("T16:30", RULES[2], 40)):
        clock(f"2026-03-02{moment}")
        team.reviewer.decide(team.agent.propose(WEB, text), "approve", seconds=seconds)
    for review, action in zip(SecondReview.objects.all(), (Action.APPROVE, Action.REJECT), strict=False):
        answer_second_review(review.pk, action, actor=other.account)
    team.owner.decide(team.agent.propose(ANA, RULES[3]), "approve", seconds=500)
    undone = team.reviewer.decide(team.agent.propose(WEB, RULES[4]), "reject", seconds=500)
    undo(UUID(undone["id"]), undone["version"], actor=team.reviewer.account)

    assert figure(team.auditor, "seconds_per_decision") == (12, 3)
    assert figure(team.auditor, "cards_per_day") == (1.5, 3)
    assert figure(team.auditor, "reviewer_agreement") == (0.5, 2)
    figures = card(team.auditor)["figures"]
    for name in ("seconds_per_decision", "cards_per_day", "reviewer_agreement"):
        assert len(records(team.auditor, figures[name])) == figures[name]["n"]


def test_the_months_incidents_are_listed(team, clock):
    incident = open_incident(NewIncident(claim_id=team.admit(WEB, RULES[0]), reason="odd"), actor=team.auditor.account)
    assert card(team.admin)["incidents"] == [
        {"id": str(incident.pk), "opened": "2026-03-02", "writer": "scout", "finding": None}
    ]
    assert "Still open" in team.auditor.pages.get("/scorecard").text
    assert len(team.auditor.all("/scorecard/records", of="incidents")) == 1
    clock("2026-04-01T00:00")
    assert card(team.admin)["incidents"] == []


@pytest.mark.parametrize(
    ("name", "statuses"),
    [
        ("error_rate", {0.03: "healthy", 0.031: "alarm"}),
        ("pass_rate", {0.14: "alarm", 0.15: "watch", 0.25: "healthy", 0.35: "healthy", 0.6: "watch", 0.61: "alarm"}),
        ("median_hours", {0: "healthy", 24: "healthy", 24.1: "alarm"}),
        ("overturn_rate", {0.05: "healthy", 0.051: "alarm", 2: "alarm"}),
        ("interception_rate", {0.949: "alarm", 0.95: "healthy", 1: "healthy"}),
    ],
)
def test_healthy_bands_include_their_edges(name, statuses):
    assert {value: METRICS[name].health(value) for value in statuses} == statuses


def test_many_false_alarms_turn_a_good_drill_to_watch():
    assert [rate_drill(1, 0.15), rate_drill(1, 0.16), rate_drill(0.5, 0.16)] == ["healthy", "watch", "alarm"]


def test_ten_clean_checks_leave_a_wide_interval():
    assert compute_wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_only_a_large_rise_in_a_large_enough_week_is_a_jump():
    assert has_jumped(12, 20, 17, 100)
    assert not has_jumped(9, 9, 17, 100)  # too small a week
    assert not has_jumped(4, 10, 17, 100)  # may be luck
    assert not has_jumped(2500, 10_000, 17_000, 100_000)  # certain, but slight
    assert not has_jumped(0, 100, 500, 1000)
    assert not has_jumped(0, 100, 0, 100)
