from datetime import timedelta

from django.utils import timezone

from approvals.claims.revisions import lower_claim
from approvals.ladder import levels
from approvals.models import Overturn, SpotCheck
from memory.models import Claim
from tests.cast import ANA, BO, ORG, WEB, at_once
from tests.site.walk.route import fresh_text


def verdict_path(check):
    return f"/spot-checks/{check['id']}/verdict"


def test_the_rate_decides_which_automatic_writes_are_checked(climb, monkeypatch):
    climb.allowlist(spot_check_rate=0.1)
    monkeypatch.setattr(levels.chance, "random", iter([0.5, 0.09, 0.1]).__next__)
    written = [climb.write() for _ in range(3)]
    assert list(climb.checks()) == [written[1]]


def test_wrong_retracts_demotes_and_puts_the_latest_unchecked_writes_up(team, climb, monkeypatch):
    monkeypatch.setattr(levels, "CHECKED_ON_DEMOTION", 2)
    climb.allowlist()
    unchecked = [climb.write() for _ in range(3)]
    team.policy(ORG, spot_check_rate=1)
    wrong = climb.write()
    climb.answer(wrong, "wrong")
    assert team.reviewer.claim(wrong)["status"] == "retracted"
    assert Overturn.objects.get(claim=wrong).cause == "spot_check"
    assert climb.standing() == ("review", 0)
    assert {claim: check["kind"] for claim, check in climb.checks().items()} == dict.fromkeys(unchecked[1:], "demotion")
    assert climb.propose()["outcome"] == "queued"


def test_only_a_flawed_share_above_the_limit_demotes_and_a_new_promotion_starts_afresh(team, climb):
    climb.allowlist(spot_check_rate=1, max_flawed_rate=0.5)
    for verdict in ("right", "flawed"):
        climb.answer(climb.write(), verdict)
    assert climb.standing() == ("allowlisted", 1)
    flawed = climb.write()
    climb.answer(flawed, "flawed")
    assert (climb.standing(), team.reviewer.claim(flawed)["status"]) == (("review", 0), "current")
    climb.decide()
    for verdict in ("right", "flawed"):
        climb.answer(climb.write(), verdict)
    assert climb.standing() == ("allowlisted", 1)


def test_one_answer_counts_and_the_other_reviewer_learns_whose(team, climb):
    climb.allowlist(spot_check_rate=1)
    claim_id = climb.write()
    path, other = verdict_path(climb.checks()[claim_id]), team.add("ria", reviewer=[ORG])
    answers = at_once(
        lambda: team.reviewer.call("POST", path, {"verdict": "right"}),
        lambda: other.call("POST", path, {"verdict": "wrong"}),
    )
    won, lost = sorted(answers, key=lambda answer: answer.status_code)
    assert (won.status_code, lost.status_code) == (200, 409)
    assert SpotCheck.objects.get().reviewer.name in lost.json()["detail"]
    assert Overturn.objects.exists() == (won.json()["verdict"] == "wrong")


def test_a_check_a_week_overdue_pauses_the_lane_until_it_is_answered(climb, time_machine):
    climb.allowlist(spot_check_rate=1)
    first = climb.write()
    time_machine.move_to(timezone.now() + timedelta(days=6, hours=23))
    climb.write()
    time_machine.shift(timedelta(hours=2))
    assert (climb.propose()["outcome"], list(climb.lane()["paused"])) == ("queued", ["overdue"])
    climb.answer(first, "right")
    climb.write()


def test_checks_lapse_with_a_claim_that_is_retracted_or_forgotten(team, climb, time_machine):
    climb.allowlist(spot_check_rate=1)
    retracted, forgotten = climb.write(), climb.write()
    checks = climb.checks()
    climb.retract(retracted, wrong=False)
    team.admin.post(f"/claims/{forgotten}/forget")
    assert climb.checks() == {}
    assert {team.reviewer.status("POST", verdict_path(each), {"verdict": "wrong"}) for each in checks.values()} == {409}
    time_machine.move_to(timezone.now() + timedelta(days=8))
    climb.write()


def test_an_owners_overturn_pauses_their_scope_until_a_reviewer_has_seen_each(team, climb):
    owner = team.owner
    climb.allowlist(BO)
    first, second = climb.write(ANA), climb.write(ANA)
    for claim_id in (first, second):
        climb.retract(claim_id, by=owner)
    assert (climb.standing(), list(climb.lane()["paused"])) == (("allowlisted", 1), ["owner"])
    climb.write(BO)
    assert owner.all("/spot-checks") == []
    assert owner.status("POST", verdict_path(climb.checks()[first]), {"verdict": "wrong"}) == 403
    assert team.admin.status("POST", f"/lanes/{climb.lane()['id']}/resume", {"reason": "hurry"}) == 409
    climb.answer(first, "right")
    assert climb.propose(ANA)["outcome"] == "queued"
    climb.answer(second, "right")
    climb.write(ANA)
    assert team.reviewer.claim(first)["status"] == "retracted"


def test_a_reviewer_who_agrees_with_the_owner_demotes_the_lane_for_all(team, climb):
    owner = team.owner
    climb.allowlist(BO)
    claim_id = climb.write(ANA)
    climb.retract(claim_id, by=owner)
    climb.answer(claim_id, "wrong")
    assert (climb.standing(), climb.propose(BO)["outcome"]) == (("review", 0), "queued")
    assert Claim.objects.get(pk=claim_id).marks.count() == 1


def test_a_pause_outlives_its_forgotten_claim_until_an_admin_lifts_it(team, climb):
    owner = team.owner
    climb.allowlist(BO)
    claim_id = climb.write(ANA)
    climb.retract(claim_id, by=owner)
    owner.post(f"/claims/{claim_id}/forget")
    assert climb.propose(ANA)["outcome"] == "queued"
    assert team.admin.post(f"/lanes/{climb.lane()['id']}/resume", {"reason": "asked them"})["paused"] == {}
    climb.write(ANA)


def test_an_owners_overturn_of_what_they_had_approved_goes_to_a_reviewer_too(team, climb):
    owner = team.owner
    climb.allowlist(BO)
    claim_id = owner.decide(climb.propose(ANA, pipeline="v2"), "approve")["claim_id"]
    climb.retract(claim_id, by=owner)
    assert (owner.all("/spot-checks"), list(climb.checks())) == ([], [claim_id])
    climb.answer(claim_id, "wrong")
    assert climb.standing() == ("review", 0)


def test_wrong_also_retracts_the_same_words_at_a_lower_confidence(team, climb):
    climb.allowlist(spot_check_rate=1)
    claim_id = climb.write()
    lowered = lower_claim(claim_id, 0.5, actor=team.reviewer.account).claim_id
    climb.answer(claim_id, "wrong")
    assert team.reviewer.claim(lowered)["status"] == "retracted"


def test_nobody_checks_what_they_wrote_themselves(team, climb):
    both = team.add("pat", proposer=[WEB], reviewer=[WEB])
    theirs = team.admit(WEB, fresh_text(), by=both)
    SpotCheck.objects.create(claim_id=theirs, kind=SpotCheck.Kind.PURITY)
    assert both.all("/spot-checks") == []
    assert both.status("POST", verdict_path(climb.checks()[theirs]), {"verdict": "right"}) == 403
