"""What takes minutes or days at the desk, on a moved clock."""

from datetime import timedelta

from django.utils import timezone
from django.utils.module_loading import import_string

from harocue_site.settings import CELERY_BEAT_SCHEDULE
from tests.approvals.desk.acts import look, press, queue_up, shown
from tests.cast import ORG, RULES, WEB


def test_a_card_whose_lease_ran_out_goes_to_a_colleague_and_the_first_reviewer_is_told(team, colleague, time_machine):
    (candidate,) = queue_up(team, 1)
    assert (shown(look(team.reviewer)), shown(look(colleague))) == (candidate["id"], None)
    time_machine.move_to(timezone.now() + timedelta(minutes=5, seconds=1))
    assert (shown(look(colleague)), shown(look(team.reviewer))) == (candidate["id"], None)
    press(colleague, candidate, "reject", reason="temporary")
    assert "noor has decided this already" in press(team.reviewer, candidate, "approve").text


def test_the_scheduled_digest_tells_a_reviewer_once_a_day_until_the_queue_is_clear(team, time_machine):
    (job,) = (each["task"] for each in CELERY_BEAT_SCHEDULE.values() if "digests" in each["task"])
    (candidate,), reviewer = queue_up(team, 1), team.reviewer
    told = []
    for day in range(4):
        for _run in range(2):
            import_string(job)()
        told.append(reviewer.account.notices.filter(topic="digest").count())
        if day == 2:
            reviewer.decide(candidate, "approve")
        time_machine.move_to(timezone.now() + timedelta(days=1, seconds=1))
    assert told == [0, 1, 2, 2]


def test_the_card_says_that_overdue_spot_checks_paused_its_lane(team, time_machine):
    team.policy(ORG, promote_after=1, spot_check_rate=1)
    team.admit(WEB, RULES[0])
    assert team.agent.propose(WEB, RULES[1])["outcome"] == "written"
    time_machine.move_to(timezone.now() + timedelta(days=8))
    assert team.agent.propose(WEB, RULES[2])["outcome"] == "queued"
    assert "paused until you answer the spot checks" in look(team.reviewer).text
    check_id = shown(look(team.reviewer, "/review?tab=spot-checks"))
    team.reviewer.pages.post(f"/review/spot-checks/{check_id}/answer", {"verdict": "right"})
    assert team.agent.propose(WEB, RULES[3])["outcome"] == "written"
