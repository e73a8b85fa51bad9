"""Two contradicting claims are never both served without a ruling, whatever way the candidate took to its card."""

from functools import partial

import pytest

from memory.models import Claim
from tests.approvals.desk.acts import NINETY, SIXTY, THIRTY, undo
from tests.cast import APP, ORG, RULES, WEB, at_once


def served():
    return {claim.text for claim in Claim.objects.served()}


def refused(team, candidate, action):
    """The candidate as the refusal leaves it."""
    assert team.reviewer.try_to_decide(candidate, action).status_code == 409
    return team.reviewer.get(f"/candidates/{candidate['id']}")


@pytest.mark.parametrize("held_by", ["gate", "reviewer"])
@pytest.mark.parametrize("rival_came", ["before", "after"])
def test_a_rescue_that_meets_a_contradiction_takes_a_ruling(team, held_by, rival_came):
    def hold():
        if held_by == "reviewer":
            return team.reviewer.decide(team.agent.propose(WEB, NINETY), "hypothesis")
        return team.agent.propose(WEB, NINETY, grade="inferential")

    if rival_came == "before":
        rival, held = team.admit(WEB, THIRTY), hold()
    else:
        held, rival = hold(), team.admit(WEB, THIRTY)
    waiting = refused(team, held, "rescue")
    assert (waiting["outcome"], waiting["conflicts_with"], served()) == ("conflict", [rival], {THIRTY})
    team.reviewer.decide(waiting, "supersede")
    assert served() == {NINETY}
    assert team.reviewer.all("/claims", status="hypothesis") == []


def test_a_rival_that_an_undo_brings_back_is_compared_again(team):
    rival = team.admit(WEB, THIRTY)
    sixty, ninety = (team.agent.propose(WEB, text) for text in (SIXTY, NINETY))
    ruled = team.reviewer.decide(ninety, "supersede")
    sixty = refused(team, sixty, "supersede")
    undo(team.reviewer, ruled)
    sixty = refused(team, sixty, "supersede")
    assert (sixty["outcome"], sixty["conflicts_with"]) == ("conflict", [rival])


def test_undoing_a_hypothesis_that_has_met_a_rival_opens_no_way_round_the_ruling(team):
    kept = team.reviewer.decide(team.agent.propose(WEB, NINETY), "hypothesis")
    team.admit(WEB, THIRTY)
    back = undo(team.reviewer, refused(team, kept, "rescue"))
    assert refused(team, back, "approve")["outcome"] == "conflict"


ROUGHLY = "Audit logs are kept for roughly 90 days."


def preview(team, candidate, text):
    body = {"action": "approve", "version": candidate["version"], "text": text}
    return team.reviewer.post(f"/candidates/{candidate['id']}/preview", body)


def test_a_doubt_that_arose_while_the_card_waited_is_shown_before_approval(team):
    first, second = (team.agent.propose(WEB, text) for text in (THIRTY, ROUGHLY))
    team.reviewer.decide(first, "approve")
    team.reviewer.decide(refused(team, second, "approve"), "supersede")
    assert served() == {ROUGHLY}


def test_a_narrowing_that_meets_a_new_rival_brings_it_to_the_card(team):
    wide = team.agent.propose(ORG, NINETY)
    rival = team.admit(APP, THIRTY)
    assert team.reviewer.try_to_decide(wide, "narrow", scope=APP).status_code == 409
    assert team.reviewer.get(f"/candidates/{wide['id']}")["conflicts_with"] == [rival]


@pytest.mark.parametrize(("text", "result"), [(ROUGHLY, "doubt"), (NINETY, "fail")])
def test_an_edit_gets_the_warning_that_a_proposal_would(team, text, result):
    rival, card = team.admit(WEB, THIRTY), team.agent.propose(WEB, RULES[0])
    for action in ("approve", "supersede"):
        assert team.reviewer.try_to_decide(card, action, text=text).status_code == 409
    shown = preview(team, card, text)
    assert [(each["check"], each["result"]) for each in shown["warnings"]] == [("contradiction", result)]
    assert (shown["conflicts_with"], "approve" in shown["actions"]) == ([rival], result == "doubt")
    decided = team.reviewer.decide(card, "supersede", text=text, seen=shown["seen"])
    assert served() == {text}
    undo(team.reviewer, decided)
    assert served() == {THIRTY}


@pytest.mark.parametrize("replaces", [False, True])
def test_a_conflict_is_judged_on_the_edited_text(team, replaces):
    rival = team.admit(WEB, THIRTY)
    card = team.agent.propose(WEB, NINETY, replaces=rival if replaces else None)
    assert team.reviewer.try_to_decide(card, "supersede", text=RULES[0]).status_code == 409
    decided = team.reviewer.decide(card, "approve", text=RULES[0])
    assert (served(), decided["conflicts_with"]) == ({THIRTY, RULES[0]}, [])
    assert (decided["proposed_text"], team.reader.claim(decided["claim_id"])["edited_by"]) == (NINETY, "rex")


def test_an_edit_is_ruled_against_its_own_rival_and_not_the_cards(team):
    team.admit(WEB, THIRTY)
    team.admit(WEB, "Carts hold 20 items.")
    card, text = team.agent.propose(WEB, NINETY), "Carts hold 50 items."
    team.reviewer.decide(card, "supersede", text=text, seen=preview(team, card, text)["seen"])
    assert served() == {THIRTY, text}


def test_a_publication_cannot_be_edited_into_something_that_loses_its_original(team, colleague):
    request = team.reviewer.post(f"/claims/{team.admit(WEB, THIRTY)}/publish", {"scope": ORG})
    assert colleague.try_to_decide(request, "approve", text=RULES[0]).status_code == 422


def test_a_rescue_keeps_the_wording_that_the_hypothesis_was_given(team):
    kept = team.reviewer.decide(team.agent.propose(WEB, RULES[0]), "hypothesis", text="Invoices carry a name.")
    team.reviewer.decide(kept, "rescue")
    assert served() == {"Invoices carry a name."}


def test_an_orgs_approval_and_a_projects_automatic_write_never_pass_each_other(team):
    team.policy(ORG, promote_after=1)
    team.admit(WEB, RULES[0])
    for subject in ("Receipts", "Backups", "Photos", "Contracts"):
        wide = team.agent.propose(ORG, f"{subject} last 30 days.")
        at_once(
            partial(team.reviewer.try_to_decide, wide, "approve"),
            partial(team.agent.propose, WEB, f"{subject} last 90 days."),
        )
        assert len([text for text in served() if subject in text]) == 1
