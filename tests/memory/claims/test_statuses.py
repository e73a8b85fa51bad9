"""Two clocks, and the four rulings on a conflict."""

import random
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone

from approvals.models import Overturn
from audit import erasure
from memory.claims import changes
from memory.models import Claim, Mark
from tests.cast import ANA, ORG, RULES, WEB, evidence

OLD, NEW = "Audit logs are kept for 30 days.", "Audit logs are kept for 90 days."


def in_days(days):
    return (timezone.now() + timedelta(days=days)).isoformat()


def ruled(team, action, **fields):
    old = team.admit(WEB, OLD)
    before = in_days(0)
    return old, team.reviewer.decide(team.agent.propose(WEB, NEW, **fields), action)["claim_id"], before


@pytest.mark.parametrize(
    ("action", "old_now", "old_for_before", "served"),
    [
        ("supersede", "superseded", "current", {"new"}),
        ("correct", "retracted", "retracted", {"new"}),
        ("coexist", "current", "current", {"old", "new"}),
        ("undecided", "conflict", "conflict", set()),
    ],
)
def test_each_ruling_leaves_its_own_history(team, action, old_now, old_for_before, served):
    old, new, before = ruled(team, action)
    clocks = [{}, {"valid_at": before}, {"valid_at": before, "known_at": before}]
    assert [team.reviewer.claim(old, **times)["status"] for times in clocks] == [old_now, old_for_before, "current"]
    assert team.reviewer.status("GET", f"/claims/{new}", known_at=before) == 404
    assert {{old: "old", new: "new"}[each] for each in team.agent.recall(WEB, OLD)} == served
    assert Overturn.objects.filter(claim=old).exists() == (action == "correct")
    assert team.reader.claim(old, **clocks[-1])["text"] == (OLD if old_now in ("current", "superseded") else None)


def test_a_change_announced_for_later_takes_effect_at_that_instant(team):
    start = in_days(10)
    old, new, _before = ruled(team, "supersede", valid_from=start)
    assert team.agent.recall(WEB, OLD) == [old]
    assert team.reviewer.status("POST", f"/claims/{old}/lower", {"confidence": 0.5}) == 409
    with time_machine.travel(datetime.fromisoformat(start), tick=False):
        assert team.agent.recall(WEB, OLD) == [new]


def test_an_open_conflict_can_later_be_ruled_to_coexist(team):
    old, new, _before = ruled(team, "undecided")
    during, unrelated = in_days(0), team.admit(WEB, RULES[0])
    assert team.reviewer.status("POST", f"/claims/{old}/coexist", {"claim_id": unrelated}) == 409
    assert team.reviewer.post(f"/claims/{old}/coexist", {"claim_id": new})["status"] == "current"
    assert set(team.agent.recall(WEB, OLD, limit=2)) == {old, new}
    assert team.reviewer.claim(new, known_at=during)["status"] == "conflict"


def test_a_ruling_takes_rank_and_the_role_on_every_claim_that_it_changes(team):
    team.designer.propose(WEB, OLD, evidence=[])
    against_a_designer = team.agent.propose(WEB, NEW)
    team.admit(ORG, "Receipts are kept for 5 years.")
    against_the_org = team.agent.propose(WEB, "Receipts are kept for 7 years.")
    local = team.add("lou", reviewer=[WEB])
    for action in ("supersede", "correct", "undecided"):
        assert team.reviewer.try_to_decide(against_a_designer, action).status_code == 403
    for action in ("correct", "undecided"):  # to supersede is to make an exception in the project alone
        assert local.try_to_decide(against_the_org, action).status_code == 403
    assert team.add("both", reviewer=[WEB], designer=[WEB]).decide(against_a_designer, "supersede")["claim_id"]


def test_claims_for_times_that_do_not_overlap_do_not_conflict(team):
    change = in_days(5)
    team.admit(WEB, OLD, valid_until=change)
    assert team.agent.propose(WEB, NEW, valid_from=change)["outcome"] == "queued"


def test_a_code_freeze_until_30_april_is_expired_on_2_may(team):
    with time_machine.travel(datetime(2031, 4, 20, tzinfo=UTC)):
        claim_id = team.admit(WEB, "Code freeze until 30 April", valid_until="2031-05-01T00:00:00Z")
        assert team.agent.recall(WEB, "code freeze") == [claim_id]
    with time_machine.travel(datetime(2031, 5, 2, tzinfo=UTC)):
        assert team.agent.recall(WEB, "code freeze") == []
        assert team.reviewer.claim(claim_id)["status"] == "expired"
        assert "held only until" in team.reader.pages.get(f"/memory/{claim_id}").text
        assert "freeze" not in team.reviewer.pages.get("/export", {"scope": WEB}).getvalue().decode()


def test_chinese_is_found_by_a_word_of_two_characters(team):
    team.admit(WEB, RULES[0])
    claim_id = team.admit(WEB, "项目统一使用蓝绿部署")
    assert [each["id"] for each in team.reader.all("/claims", q="部署")] == [claim_id]
    assert team.reader.recall(WEB, "部署")[0] == claim_id


@pytest.mark.real_models
def test_two_roles_of_one_person_do_not_conflict(team):
    ana = team.owner
    ids = [
        ana.propose(ANA, text, type="fact", evidence=[])["claim_id"]
        for text in ("Tomas is the finance lead", "Tomas looks after the wiki")
    ]
    assert sorted(ana.recall(ANA, "Tomas")) == sorted(ids)


def test_an_agents_wish_to_remove_twelve_confirmed_memories_waits_for_their_owner(team):
    ana = team.owner
    mine = [ana.propose(ANA, text, evidence=[])["claim_id"] for text in RULES]
    for claim_id in mine:
        assert team.agent.status("POST", f"/claims/{claim_id}/forget") == 403
        team.agent.post(f"/claims/{claim_id}/report", {"reason": "Remove this."})
    replacement = team.agent.propose(ANA, "That rule is void.", replaces=mine[0])
    assert team.reviewer.try_to_decide(replacement, "supersede").status_code == 403
    assert team.reviewer.status("POST", f"/claims/{mine[0]}/retract", {"reason": "asked"}) == 403
    assert sorted(ana.recall(ANA, "rules", limit=20)) == sorted(mine)
    assert ana.pages.get("/my-memory").text.count("doubts this memory") == 12
    ana.decide(replacement, "supersede")
    assert mine[0] not in ana.recall(ANA, "rules", limit=20)


@dataclass
class Life:
    """The reference model: one claim's history as a plain log, replayed for each question. Times are days."""

    written: int
    valid_from: int
    valid_until: int | None
    evidence_ends: int | None
    log: list = field(default_factory=list)

    def status(self, known, valid):
        if known < self.written:
            return None
        if any(what == "forget" for _day, what, _value in self.log):
            return "forgotten"
        state = {what: value for day, what, value in self.log if day <= known}
        for status, holds in [
            ("retracted", state.get("retract")),
            ("quarantined", state.get("quarantine")),
            ("superseded", valid >= state.get("supersede", valid + 1)),
            ("expired", self.valid_until is not None and valid >= self.valid_until),
            ("future", valid < self.valid_from),
            ("conflict", state.get("conflict")),
            ("hypothesis", state.get("hypothesis")),
        ]:
            if holds:
                return status
        return "current"

    def is_served(self, today):
        return self.status(today, today) == "current" and (self.evidence_ends is None or today < self.evidence_ends)


class History:
    START = datetime(2031, 1, 1, tzinfo=UTC)

    def __init__(self, team, seed):
        self.team, self.chance, self.lives, self.rivals = team, random.Random(seed), {}, {}

    def at(self, day):
        return None if day is None else self.START + timedelta(days=day)

    def write(self, today, text):
        start = self.chance.choice([today, today, today - 4, today + 4])
        end, evidence_ends = (
            self.chance.choice([None, None, max(start, today) + self.chance.randint(1, 12)]) for _ in "ab"
        )
        guess = self.chance.random() < 0.2
        said = evidence(text, expires_at=self.at(evidence_ends))
        candidate = self.team.agent.propose(
            WEB, text, valid_from=self.at(start), valid_until=self.at(end), evidence=[said]
        )
        claim_id = self.team.reviewer.decide(candidate, "hypothesis" if guess else "approve")["claim_id"]
        self.lives[Claim.objects.get(pk=claim_id)] = Life(
            today, start, end, evidence_ends, [(today, "hypothesis", guess)]
        )

    @transaction.atomic
    def change(self, today):
        claim, other = self.chance.sample(list(self.lives), 2)
        life, actor = self.lives[claim], self.team.admin.account
        what = self.chance.choices(["supersede", "retract", "quarantine", "conflict", "forget"], [3, 2, 5, 4, 1])[0]
        state = {name: value for _day, name, value in life.log}
        if what == "quarantine":
            if state.get(what):
                changes.lift_marks(claim.marks.filter(kind=Mark.Kind.QUARANTINED), actor=actor)
            else:
                changes.mark_claim(claim, Mark.Kind.QUARANTINED, actor=actor)
            life.log.append((today, what, not state.get(what)))
        elif what == "supersede" and what not in state:
            changes.supersede(claim, other, actor=actor)
            life.log.append((today, what, self.lives[other].valid_from))
        elif what == "conflict" and not {claim, other} & set(self.rivals):
            changes.open_conflict(claim, other, actor=actor, cause_id=claim.pk)
            self.rivals |= {claim: other, other: claim}
            for each in (claim, other):
                self.lives[each].log.append((today, what, True))
        elif what in ("retract", "forget") and "forget" not in state:
            changes.retract(claim, actor=actor) if what == "retract" else erasure.forget_claim(claim.pk, actor=actor)
            life.log.append((today, what, True))
            for each in (claim, self.rivals[claim]) if claim in self.rivals else ():
                self.lives[each].log.append((today, "conflict", False))
                del self.rivals[each]


@pytest.mark.parametrize("seed", range(4))
def test_status_matches_a_reference_model_over_random_histories(team, seed):
    history, seen = History(team, seed), set()
    for today in range(26):
        with time_machine.travel(history.at(today), tick=False):
            history.write(today, RULES[today]) if today < 10 else None
            history.change(today) if today > 2 else None
            assert set(Claim.objects.served()) == {
                each for each, life in history.lives.items() if life.is_served(today)
            }
    for _ in range(120):
        known, valid = history.chance.randint(-1, 28), history.chance.randint(-5, 28)
        found = {each: each.status for each in Claim.objects.with_status(history.at(known), history.at(valid))}
        assert found == {each: told for each, life in history.lives.items() if (told := life.status(known, valid))}
        seen |= set(found.values())
    assert len(seen) >= 6
