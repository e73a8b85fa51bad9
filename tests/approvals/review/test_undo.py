from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from approvals.models import Exhibit, LanePause, Overturn, SpotCheck
from memory.models import Claim, Event, Relation
from tests.approvals.desk.acts import HTMX, NINETY, SIXTY, THIRTY, look, queue_up, shown, standing, try_to_undo, undo
from tests.cast import ANA, APP, ORG, RULES, WEB, evidence


def refusal(member, candidate):
    response = try_to_undo(member, candidate)
    assert response.status_code == 409, response.text
    return response.json()["detail"]


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("approve", {}),
        ("approve", {"text": "Invoices carry a name."}),
        ("reject", {}),
        ("hypothesis", {}),
        ("lower_confidence", {"confidence": 0.6}),
    ],
)
def test_an_undo_puts_the_candidate_and_the_streak_back(team, action, fields):
    team.admit(WEB, RULES[5])
    (candidate,) = queue_up(team, 1)
    decided = team.reviewer.decide(candidate, action, **fields)
    events = list(Event.objects.order_by("pk").values())
    back = undo(team.reviewer, decided)
    assert back == candidate | {"version": 3}
    assert standing() == ("review", 1)
    assert [claim.text for claim in Claim.objects.served()] == [RULES[5]]
    assert list(Event.objects.order_by("pk").values())[: len(events)] == events
    assert Event.objects.latest("pk").action == "candidate.undone"
    assert team.agent.propose(WEB, RULES[0])["outcome"] == "duplicate"
    assert team.reviewer.decide(back, "approve")["outcome"] == "written"
    assert standing() == ("review", 2)


def test_undoing_the_approval_that_promoted_a_lane_ends_the_promotion(team):
    team.policy(ORG, promote_after=1)
    decided = team.reviewer.decide(queue_up(team, 1)[0], "approve")
    assert standing() == ("allowlisted", 1)
    undo(team.reviewer, decided)
    assert standing() == ("review", 0)


@pytest.mark.parametrize("ruling", ["supersede", "correct", "coexist", "undecided"])
def test_undoing_a_ruling_serves_the_old_claim_alone_and_costs_its_lane_nothing(team, ruling):
    team.policy(ORG, promote_after=1, spot_check_rate=0)
    old = team.admit(WEB, THIRTY)
    assert team.agent.propose(WEB, RULES[0])["outcome"] == "written"
    back = undo(team.reviewer, team.reviewer.decide(team.agent.propose(WEB, NINETY), ruling))
    assert (back["outcome"], back["conflicts_with"]) == ("conflict", [old])
    assert {claim.text for claim in Claim.objects.served()} == {THIRTY, RULES[0]}
    assert standing() == ("allowlisted", 1)
    assert not any(model.objects.exists() for model in (Overturn, Relation, SpotCheck))
    kept = [model._base_manager.count() for model in (Relation, Overturn, SpotCheck)]
    assert kept == [1, ruling == "correct", ruling == "correct"]


def test_undoing_a_correction_leaves_a_lane_demoted_that_has_gone_wrong_since(team):
    team.policy(ORG, promote_after=1)
    team.admit(WEB, THIRTY)
    automatic = team.agent.propose(WEB, RULES[0])["claim_id"]
    corrected = team.reviewer.decide(team.agent.propose(WEB, NINETY), "correct")
    team.reviewer.post(f"/claims/{automatic}/retract", {"reason": "Untrue.", "wrong": True})
    undo(team.reviewer, corrected)
    assert standing() == ("review", 0)


def test_an_owner_who_undoes_a_correction_lifts_the_pause(team):
    team.owner.get("/scopes")
    team.admit(ANA, THIRTY)
    undo(team.owner, team.owner.decide(team.agent.propose(ANA, NINETY), "correct"))
    assert LanePause.objects.get().lifted_at is not None


def test_undoing_a_narrowing_brings_back_the_scope_and_the_whole_source(team):
    candidate = team.agent.propose(ORG, RULES[0], evidence=[evidence(f"Well. {RULES[0]}", quote=RULES[0])])
    assert undo(team.reviewer, team.reviewer.decide(candidate, "narrow", scope=APP))["scope"] == ORG
    exhibit = Exhibit.objects.get()
    assert (exhibit.quote, exhibit.evidence.text) == (RULES[0], f"Well. {RULES[0]}")


@pytest.mark.parametrize("action", ["rescue", "reject"])
def test_a_hypothesis_is_one_again_after_an_undo(team, action):
    held = team.agent.propose(WEB, RULES[0], grade="inferential")
    assert undo(team.reviewer, team.reviewer.decide(held, action)) == held | {"version": 3}
    assert team.reviewer.claim(held["claim_id"])["status"] == "hypothesis"


def test_decisions_are_undone_last_first_when_one_rests_on_another(team):
    first = team.reviewer.decide(team.agent.propose(WEB, THIRTY), "approve")
    second = team.reviewer.decide(team.agent.propose(WEB, NINETY), "supersede")
    assert "has changed since (Superseded)" in refusal(team.reviewer, first)
    undo(team.reviewer, second)
    undo(team.reviewer, first)
    assert not Claim.objects.served().exists()


def test_an_old_claim_does_not_come_back_beside_one_that_it_never_met(team):
    team.admit(WEB, THIRTY)
    ruled = team.reviewer.decide(team.agent.propose(WEB, NINETY), "supersede")
    coexisting = team.reviewer.decide(team.agent.propose(WEB, SIXTY), "coexist")
    assert "a later ruling rests on" in refusal(team.reviewer, ruled)
    undo(team.reviewer, coexisting)
    team.admit(WEB, "Audit logs are kept in Oslo.")
    assert "never compared" in refusal(team.reviewer, ruled)


def test_what_was_forgotten_cannot_be_undone_and_what_was_undone_is_forgotten_too(team):
    back = undo(team.reviewer, team.reviewer.decide(queue_up(team, 1)[0], "approve", text="Invoices carry a name."))
    again = team.reviewer.decide(back, "approve")
    team.admin.post(f"/claims/{again['claim_id']}/forget")
    assert "forgotten" in refusal(team.reviewer, team.reviewer.get(f"/candidates/{again['id']}"))
    assert set(Claim.objects.values_list("text", flat=True)) == {""}


def test_only_its_maker_undoes_a_decision_once_and_within_the_hour(team, colleague):
    decided = team.reviewer.decide(queue_up(team, 1)[0], "approve")
    assert try_to_undo(colleague, decided).status_code == 403
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        assert "for an hour" in refusal(team.reviewer, decided)
        assert look(team.reviewer).context["recent"] == []
    undo(team.reviewer, decided)
    assert "no decision to undo" in refusal(team.reviewer, decided)


def test_undo_stays_in_sight_and_brings_the_card_back(team):
    first, _second = queue_up(team, 2)
    team.reviewer.decide(first, "approve")
    assert f"/review/{first['id']}/undo" in look(team.reviewer, "/review?tab=spot-checks").text
    response = team.reviewer.pages.post(f"/review/{first['id']}/undo?tab=spot-checks", {"version": 2}, headers=HTMX)
    assert shown(response) == first["id"]


def test_a_correction_stands_once_a_spot_check_has_found_the_old_claim_wrong(team):
    team.owner.get("/scopes")
    team.admit(ANA, THIRTY)
    corrected = team.owner.decide(team.agent.propose(ANA, NINETY), "correct")
    (check,) = team.reviewer.all("/spot-checks")
    team.reviewer.post(f"/spot-checks/{check['id']}/verdict", {"verdict": "wrong"})
    assert "has changed since (Spot check)" in refusal(team.owner, corrected)


def test_forgetting_the_claim_of_an_undone_decision_reaches_its_candidate(team):
    decided = team.reviewer.decide(queue_up(team, 1)[0], "approve")
    undo(team.reviewer, decided)
    team.admin.post(f"/claims/{decided['claim_id']}/forget")
    assert team.reviewer.get(f"/candidates/{decided['id']}")["text"] is None
