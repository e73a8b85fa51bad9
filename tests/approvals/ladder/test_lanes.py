from math import comb

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from approvals.ladder.statistics import compute_error_bound
from approvals.models import Lane
from tests.browser import serious_findings
from tests.cast import APP, ORG, WEB


@pytest.mark.parametrize(("faults", "sample"), [(0, 10), (1, 10), (3, 100), (9, 10)])
def test_at_the_bound_so_few_faults_have_a_chance_of_five_percent(faults, sample):
    rate = compute_error_bound(faults, sample)
    chance = sum(comb(sample, k) * rate**k * (1 - rate) ** (sample - k) for k in range(faults + 1))
    assert chance == pytest.approx(0.05)


def test_no_sample_or_only_faults_bound_nothing():
    assert compute_error_bound(0, 0) == compute_error_bound(4, 4) == 1


def test_the_record_counts_each_examined_candidate_once(climb):
    climb.decide("reject")
    overturned = climb.decide()["claim_id"]
    climb.retract(overturned)
    climb.allowlist(spot_check_rate=1, max_flawed_rate=1)
    climb.write()
    for verdict in ("right", "flawed", "wrong"):
        climb.answer(climb.write(), verdict)
    climb.propose()
    counts = {"clean": 1, "setbacks": 1, "right": 1, "flawed": 1, "overturned": 2, "sample": 6, "automatic": 4}
    assert climb.lane()["record"] == counts | {"error_bound": compute_error_bound(4, 6), "waiting": 1, "open_checks": 1}


def test_an_admin_sets_any_level_and_a_reviewer_only_demotes(team, climb):
    climb.decide()
    assert [climb.set_level(level, team.reviewer) for level in ("allowlisted", "pinned")] == [403, 403]
    assert climb.set_level("allowlisted") == 200
    unchecked = climb.write()
    assert (climb.set_level("review", team.reviewer), climb.standing()) == (200, ("review", 0))
    assert list(climb.checks()) == [unchecked]
    climb.set_level("pinned")
    assert climb.set_level("review", team.reviewer) == 403
    assert team.admin.status("POST", f"/lanes/{climb.lane()['id']}/level", {"level": "review", "reason": " "}) == 422

    def history(member):
        return [(step["level"], step["note"]) for step in member.get(f"/lanes/{climb.lane()['id']}")["history"]]

    assert history(team.reviewer) == [(level, "a new model") for level in ("pinned", "review", "allowlisted")]
    assert history(team.admin)[1] == ("review", None), "a reviewer's reason may repeat a memory"


def test_a_pinned_lane_neither_rises_nor_is_unpinned_by_an_overturn(climb):
    approved = climb.allowlist()
    climb.set_level("pinned")
    climb.decide()
    assert climb.standing() == ("pinned", 1)
    climb.retract(approved["claim_id"])
    assert climb.standing() == ("pinned", 0)


def test_an_inferential_lane_is_never_promoted(team, climb):
    climb.propose()
    Lane.objects.update(grade="inferential")
    assert climb.set_level("allowlisted") == 422


def test_lanes_are_listed_in_a_fixed_number_of_queries_and_only_where_a_role_reaches(team, climb):
    def queries():
        with CaptureQueriesContext(connection) as made:
            team.admin.pages.get("/ladder")
        return len(made)

    climb.propose()
    queries()
    with_one = queries()
    for kind in ("fact", "commitment"):
        climb.propose(APP, type=kind)
    assert queries() == with_one
    assert team.outsider.all("/lanes") == team.agent.all("/lanes") == []
    assert [lane["area"] for lane in team.add("wes", reviewer=[WEB]).all("/lanes", scope=ORG)] == [WEB]


def test_an_admin_promotes_a_lane_from_its_page(team, climb, browse):
    climb.decide()
    page = browse(team.admin, "/ladder")
    expect(page.get_by_text("1 of 10 approvals so far")).to_be_visible()
    assert serious_findings(page) == []
    page.get_by_role("link", name=team.agent.name).click()
    page.get_by_role("button", name="Promote", exact=True).click()
    page.locator("#promote").get_by_label("Reason").fill("Ran <b>well</b> in staging")
    page.get_by_role("button", name="Promote the lane").click()
    expect(page.get_by_text("Ran <b>well</b> in staging", exact=True)).to_be_visible()
    assert (serious_findings(page), climb.lane()["level"]) == ([], "allowlisted")
