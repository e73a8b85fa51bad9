from approvals.models import Candidate
from approvals.verdicts.checks import CHECKS
from tests.cast import ANA, WEB

FORM = {"scope": WEB, "type": "fact", "origin": "user", "kind": "conversation", "text": "Keep 90 <b>copies</b>."}


def tried(member, **fields):
    return member.pages.post("/try", FORM | fields)


def test_every_check_is_shown_and_nothing_is_stored(team):
    response = tried(team.reviewer, source="Keep 30 <b>copies</b>.")
    assert [check.name for check in response.context["checks"]] == list(CHECKS)
    assert "They differ in 30, 90." in response.text
    assert not Candidate.objects.exists()


def test_it_is_judged_as_an_agents_whoever_tries_it(team):
    assert tried(team.owner, scope=ANA, text="For this task, hurry.").context["candidate"].reason == "temporary"
    assert tried(team.auditor).context["candidate"].outcome == "queued"


def test_an_admin_learns_nothing_of_stored_claims(team):
    team.admit(WEB, "Keep 30 <b>copies</b>.")
    assert tried(team.reviewer).context["candidate"].outcome == "conflict"
    assert tried(team.admin).context["candidate"].outcome == "queued"
