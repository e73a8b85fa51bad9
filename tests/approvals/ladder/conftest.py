import pytest

from tests.cast import ORG, WEB
from tests.site.walk.route import fresh_text


class Climb:
    """The team's agent on the ladder. No write is spot-checked unless a test asks."""

    def __init__(self, team):
        self.team = team
        team.policy(ORG, spot_check_rate=0, second_review_rate=0)

    def lane(self):
        (lane,) = self.team.root.all("/lanes", writer=self.team.agent.name, type="decision")
        return lane

    def standing(self):
        lane = self.lane()
        return lane["level"], lane["streak"]

    def propose(self, scope=WEB, **fields):
        return self.team.agent.propose(scope, fresh_text(), **fields)

    def decide(self, action="approve", scope=WEB, **fields):
        return self.team.reviewer.decide(self.propose(scope), action, **fields)

    def allowlist(self, scope=WEB, **policy):
        self.team.policy(ORG, promote_after=1, **policy)
        return self.decide(scope=scope)

    def write(self, scope=WEB, **fields):
        candidate = self.propose(scope, **fields)
        assert candidate["outcome"] == "written", candidate
        return candidate["claim_id"]

    def checks(self):
        return {check["claim_id"]: check for check in self.team.reviewer.all("/spot-checks")}

    def answer(self, claim_id, verdict):
        return self.team.reviewer.post(f"/spot-checks/{self.checks()[claim_id]['id']}/verdict", {"verdict": verdict})

    def set_level(self, level, by=None):
        body = {"level": level, "reason": "a new model"}
        return (by or self.team.admin).status("POST", f"/lanes/{self.lane()['id']}/level", body)

    def retract(self, claim_id, *, wrong=True, by=None):
        (by or self.team.reviewer).post(f"/claims/{claim_id}/retract", {"reason": "checked", "wrong": wrong})

    def undo(self, decided):
        self.team.reviewer.post(f"/candidates/{decided['id']}/undo", {"version": decided["version"]})


@pytest.fixture
def climb(team):
    return Climb(team)
