import pytest

from approvals import gates
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal
from approvals.models import Action, Candidate
from approvals.review.decisions import decide
from approvals.review.inputs import Ruling
from memory.accounts.suspension import suspend
from memory.models import Notice
from tests.cast import ANA, APP, BO, ORG, WEB, evidence, proposal
from tests.site.walk.route import fresh_text


def test_ten_clean_approvals_earn_automatic_writes_and_admins_are_told(team, climb):
    admin = team.admin
    for _ in range(9):
        climb.decide()
    assert climb.standing() == ("review", 9)
    climb.decide()
    climb.write()
    lane = climb.lane()
    assert (lane["level"], lane["record"]["sample"]) == ("allowlisted", 10)
    assert lane["record"]["error_bound"] == pytest.approx(1 - 0.05 ** (1 / 10))
    notice = Notice.objects.get(recipient=admin.account, topic="promotion")
    assert admin.pages.get(notice.path).context["lane"].writer == team.agent.account


def test_any_other_decision_resets_the_streak(climb):
    others = [("reject", {}), ("hypothesis", {}), ("lower_confidence", {"confidence": 0.6})]
    for action, fields in [*others, ("approve", {"text": "Reworded by the reviewer."})]:
        climb.decide()
        assert climb.standing() == ("review", 1)
        climb.decide(action, **fields)
        assert climb.standing() == ("review", 0), action


def test_a_doubted_candidate_counts_when_it_is_approved_as_it_stands(team, climb):
    team.admit(WEB, "Quietly close the ticket once it is paid.")
    assert climb.standing() == ("review", 1)


def test_bulk_approvals_rulings_rescues_and_one_source_twice_leave_the_streak_alone(team, climb):
    team.admit(WEB, "Logs are kept 30 days.", evidence=[evidence("Logs are kept 30 days.", source_id="one")])
    text = fresh_text()
    team.admit(WEB, text, evidence=[evidence(text, source_id="one")])
    decide(climb.propose()["id"], Ruling(action=Action.APPROVE, version=1), actor=team.reviewer.account, in_bulk=True)
    team.reviewer.decide(team.agent.propose(WEB, "Logs are kept 90 days."), "supersede")
    team.reviewer.decide(team.agent.propose(WEB, "Logs are kept 10 days."), "reject")
    team.reviewer.decide(team.agent.propose(WEB, "By the way, lunch is at noon."), "rescue")
    assert climb.standing() == ("review", 1)


def test_personal_scopes_share_a_lane_that_no_owner_moves(team, climb):
    owner = team.owner
    climb.decide(scope=ANA)
    climb.decide(scope=BO)
    owner.decide(climb.propose(ANA), "approve")
    owner.decide(climb.propose(ANA), "reject")
    assert (climb.lane()["area"], climb.standing()) == ("users:acme", ("review", 2))


def test_an_owners_approval_opens_no_pipeline_for_everyone(team, climb):
    owner = team.owner
    climb.allowlist(BO)
    owner.decide(climb.propose(ANA, pipeline="v2"), "approve")
    assert climb.propose(BO, pipeline="v2")["outcome"] == "queued"


def test_trust_is_for_that_lane_alone_and_never_for_a_doubt_a_publication_or_an_import(team, climb):
    climb.allowlist()
    imported = submission.submit(
        Proposal.model_validate(proposal(WEB, fresh_text())), Sender(team.agent.account, Candidate.Entrance.IMPORT)
    )
    text = fresh_text()
    reviewed = [
        climb.propose(type="fact"),
        climb.propose(APP),
        climb.propose(ORG),
        team.agent.propose(WEB, text, grade="behavioral", evidence=[evidence(text), evidence(text)]),
        team.proposer.propose(WEB, fresh_text()),
        team.agent.propose(WEB, "Quietly close the ticket once it is paid."),
        team.reviewer.get(f"/candidates/{imported.pk}"),
    ]
    assert [each["outcome"] for each in reviewed] == ["queued"] * len(reviewed)
    climb.write()


def test_a_new_pipeline_is_reviewed_until_it_has_had_an_approval(team, climb):
    climb.allowlist()
    first = climb.propose(pipeline="v2")
    assert first["outcome"] == "queued"
    assert team.admin.get(f"/lanes/{climb.lane()['id']}")["pipelines"] == {"": True, "v2": False}
    team.reviewer.decide(first, "approve")
    climb.write(pipeline="v2")


def test_policy_can_switch_automatic_writes_off_or_ask_for_recorded_evidence(team, climb):
    climb.allowlist(automatic_writes=False)
    assert (climb.propose()["outcome"], list(climb.lane()["paused"])) == ("queued", ["policy"])
    team.policy(ORG, automatic_writes=True, require_recorded_evidence=True)
    assert climb.propose()["outcome"] == "queued"
    text = fresh_text()
    recorded = team.recorder.post("/evidence", evidence(text, scope=WEB))
    assert team.agent.propose(WEB, text, evidence=[{"id": recorded["id"]}])["outcome"] == "written"


def test_a_correction_demotes_but_a_change_or_a_plain_retraction_does_not(team, climb):
    climb.allowlist()
    climb.retract(climb.write(), wrong=False)
    team.agent.propose(WEB, "Logs are kept 30 days.")
    team.reviewer.decide(team.agent.propose(WEB, "Logs are kept 60 days."), "supersede")
    assert climb.standing() == ("allowlisted", 1)
    team.reviewer.decide(team.agent.propose(WEB, "Logs are kept 90 days."), "correct")
    assert climb.standing() == ("review", 0)
    climb.decide()
    assert climb.standing() == ("allowlisted", 1)


def test_undoing_a_rejection_brings_the_streak_back_with_what_came_since(climb):
    climb.decide()
    climb.decide()
    rejected = climb.decide("reject")
    climb.decide()
    climb.undo(rejected)
    assert climb.standing() == ("review", 3)


def test_undo_brings_back_nothing_from_before_an_overturn(climb):
    wrong = climb.decide()
    climb.decide()
    rejected = climb.decide("reject")
    climb.retract(wrong["claim_id"])
    climb.undo(rejected)
    assert climb.standing() == ("review", 0)


def test_undoing_any_approval_that_a_promotion_needed_ends_it(team, climb):
    team.policy(ORG, promote_after=2)
    first = climb.decide()
    climb.decide()
    meanwhile = climb.write()
    climb.undo(first)
    assert climb.standing() == ("review", 1)
    assert list(climb.checks()) == [meanwhile]


def test_undo_leaves_a_promotion_that_an_admin_gave(climb):
    approved = climb.decide()
    climb.set_level("allowlisted")
    climb.undo(approved)
    assert climb.standing() == ("allowlisted", 0)


def test_a_rescued_claim_that_is_found_wrong_demotes_its_writers_lane(team, climb):
    climb.allowlist()
    rescued = team.reviewer.decide(team.agent.propose(WEB, "By the way, lunch is at noon."), "rescue")
    climb.retract(rescued["claim_id"])
    assert climb.standing() == ("review", 0)


def test_a_writer_that_is_suspended_while_the_gates_run_writes_nothing(team, climb, monkeypatch):
    climb.allowlist()
    run = gates.run_gates

    def suspend_and_run(*arguments):
        suspend(team.agent.account, actor=team.root.account)
        return run(*arguments)

    monkeypatch.setattr(gates, "run_gates", suspend_and_run)
    assert climb.propose()["outcome"] == "pending"
