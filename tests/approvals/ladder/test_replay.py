from datetime import timedelta

from django.utils import timezone

from tests.cast import ORG, WEB


def tally(**counts):
    names = ("reviews", "automatic", "spot_checks", "faults_let_in", "promotions", "demotions")
    return dict.fromkeys(names, 0) | counts


def replay(team, scope=ORG, **thresholds):
    return team.admin.get("/lanes/replay", scope=scope, **thresholds)


def test_a_lower_bar_shows_the_rejected_candidate_that_it_would_have_let_in(team, climb):
    for action in ("approve", "approve", "approve", "reject", "approve"):
        climb.decide(action)
    unchecked = replay(team, promote_after=2)
    assert (unchecked["candidates"], unchecked["current"]) == (5, tally(reviews=5))
    assert unchecked["proposed"] == tally(reviews=2, automatic=3, faults_let_in=1, promotions=1)
    checked = replay(team, promote_after=2, spot_check_rate=1)["proposed"]
    assert checked == tally(reviews=3, automatic=2, spot_checks=2, faults_let_in=1, promotions=1, demotions=1)
    assert (climb.standing(), team.admin.get("/policy", scope=ORG)["promote_after"]) == (("review", 1), 10)


def test_the_saved_policy_replays_as_things_really_went(team, climb):
    climb.allowlist(spot_check_rate=1, max_flawed_rate=0.4)
    for verdict in ("right", "flawed"):
        climb.answer(climb.write(), verdict)
    climb.decide()
    climb.retract(climb.write())
    result = replay(team, max_flawed_rate=0.5, promote_after=1)
    assert result["current"] == tally(reviews=2, automatic=3, spot_checks=3, faults_let_in=2, promotions=2, demotions=2)
    assert result["proposed"] == tally(
        reviews=1, automatic=4, spot_checks=4, faults_let_in=2, promotions=1, demotions=1
    )


def test_a_lane_starts_from_the_level_that_it_had_ninety_days_ago(team, climb, time_machine):
    climb.allowlist()
    time_machine.move_to(timezone.now() + timedelta(days=91))
    climb.write()
    result = replay(team, promote_after=50)
    assert (result["unexamined"], result["proposed"]) == (1, tally(automatic=1))


def test_a_projects_own_threshold_stands_unless_the_form_leaves_it_blank(team, climb):
    for _ in range(2):
        climb.decide()
    team.policy(ORG, promote_after=1)
    team.policy(WEB, promote_after=5)
    assert replay(team, promote_after=1)["proposed"] == tally(reviews=2)
    inherited = team.admin.pages.get("/ladder/preview", {"scope": WEB, "initial-promote_after": "5"})
    assert inherited.context["replay"].proposed.automatic == 1


def test_a_threshold_out_of_range_is_named(team):
    assert "spot_check_rate" in team.admin.call("GET", "/lanes/replay", scope=ORG, spot_check_rate=2).json()["detail"]
    assert "Enter a whole number" in team.admin.pages.get("/ladder/preview", {"scope": ORG, "promote_after": "x"}).text
