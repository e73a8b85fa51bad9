"""A lane is driven at random beside a model of the rules that shares no code with the ladder."""

import random

import pytest

from memory.models import Event
from tests.cast import ORG

PROMOTE_AFTER = 2
STEPS = 70


class Walk:
    def __init__(self, climb, seed):
        self.climb, self.team, self.chance = climb, climb.team, random.Random(seed)
        self.level, self.run, self.earned_by = "review", [], []
        self.queued, self.decided, self.written, self.pipelines = [], [], [], {}
        self.automatic = 0

    @property
    def streak(self):
        """`run` holds the decisions since the last overturn or demotion."""
        actions = "".join(action[0] for _id, action in self.run)
        return len(actions.rpartition("r")[2])

    def take(self, items):
        return items.pop(self.chance.randrange(len(items)))

    def fall(self):
        self.run = []
        self.level = "review" if self.level == "allowlisted" else self.level

    def propose(self):
        pipeline = self.chance.choice(["v1", "v1", "v2"])
        candidate = self.climb.propose(pipeline=pipeline)
        is_trusted = self.level == "allowlisted" and pipeline in self.pipelines.values()
        assert candidate["outcome"] == ("written" if is_trusted else "queued")
        self.automatic += is_trusted
        self.written.append(candidate["claim_id"]) if is_trusted else self.queued.append((candidate, pipeline))

    def decide(self):
        (candidate, pipeline), action = self.take(self.queued), self.chance.choice(["approve"] * 5 + ["reject"])
        self.decided.append(self.team.reviewer.decide(candidate, action))
        self.run.append((candidate["id"], action))
        if action == "approve":
            self.pipelines[candidate["id"]] = pipeline
            if self.level == "review" and self.streak >= PROMOTE_AFTER:
                self.level, self.earned_by = "allowlisted", self.run[-self.streak :]

    def undo(self):
        decided = self.take(self.decided)
        self.climb.undo(decided)
        self.run = [step for step in self.run if step[0] != decided["id"]]
        self.pipelines.pop(decided["id"], None)
        if (decided["id"], "approve") in self.earned_by:
            self.earned_by.remove((decided["id"], "approve"))
            if self.level == "allowlisted" and len(self.earned_by) < PROMOTE_AFTER:
                self.level = "review"

    def retract(self):
        wrong = self.chance.random() < 0.5
        self.climb.retract(self.take(self.written), wrong=wrong)
        if wrong:
            self.fall()

    def spot_check(self):
        verdict = self.chance.choice(["right", "wrong"])
        self.climb.answer(self.take(self.written), verdict)
        if verdict == "wrong":
            self.fall()

    def set_level(self):
        level = self.chance.choice(["review", "review", "allowlisted", "pinned"])
        assert self.climb.set_level(level) == 200
        if level != self.level:
            if self.level == "allowlisted":
                self.fall()
            self.level, self.earned_by = level, []

    def step(self):
        moves = {self.propose: 7, self.set_level: 1}
        moves |= {self.decide: 8 * bool(self.queued), self.undo: bool(self.decided)}
        moves |= dict.fromkeys([self.retract, self.spot_check], bool(self.written))
        self.chance.choices(list(moves), list(moves.values()))[0]()


@pytest.mark.parametrize("seed", range(3))
def test_no_order_of_events_writes_automatically_in_a_lane_that_is_not_allowlisted(team, climb, seed):
    team.policy(ORG, promote_after=PROMOTE_AFTER, spot_check_rate=1)
    walk = Walk(climb, seed)
    walk.propose()
    for _ in range(STEPS):
        walk.step()
        assert climb.standing() == (walk.level, walk.streak)
    assert walk.automatic, "the walk never got far enough to test anything"
    assert Event.objects.filter(action="claim.written", actor=None).count() == walk.automatic
