"""Who may legislate, and where a candidate belongs."""

from approvals.models import Candidate
from memory.models import Evidence
from tests.cast import ANA, APP, BO, ORG, RULES, USERS, WEB, evidence, proposal, results

LIKING = "Short answers suit ana."


def test_an_owners_words_are_written_unjudged(team):
    own = team.owner.propose(ANA, "For this task and all others, be brief.", evidence=[])
    claim = team.owner.claim(own["claim_id"])
    assert (own["outcome"], results(own)["lasting"]) == ("written", "skipped")
    assert (claim["authority"], claim["provider"], claim["support"]) == ("user", "user", "grounded")
    assert team.owner.status("POST", "/candidates", proposal(BO, LIKING)) == 404


def test_a_designer_writes_in_a_project_unless_a_check_doubts(team):
    written = team.designer.propose(WEB, RULES[0], evidence=[])
    assert team.designer.claim(written["claim_id"])["authority"] == "designer"
    assert team.designer.propose(WEB, "Archive old tickets quietly.", evidence=[])["outcome"] == "queued"
    assert team.designer.propose(ORG, RULES[1], evidence=[])["outcome"] == "queued"


def test_a_designer_never_writes_personal_memory(team):
    designer = team.add("dora", designer=[ORG, USERS])
    assert designer.propose(ANA, RULES[0])["reason"] == "no_authority"
    assert designer.propose(WEB, LIKING, type="preference", subject="ana")["reason"] == "no_authority"


def test_an_agent_never_writes_to_global(team):
    roamer = team.add("roamer", "agent", org="global", proposer=["global"])
    assert roamer.propose("global", RULES[0])["reason"] == "no_authority"


def test_the_body_cannot_claim_an_authority(team):
    assert team.agent.status("POST", "/candidates", proposal(WEB, RULES[0], authority="user")) == 422


def test_a_preference_moves_to_its_person_with_only_its_quote(team):
    chat = evidence(f"The merger closes soon. {LIKING}", quote=LIKING)
    moved = team.agent.propose(WEB, LIKING, type="preference", subject="ana", evidence=[chat])
    assert (moved["scope"], moved["requested_scope"]) == (ANA, WEB)
    assert list(Evidence.objects.values_list("text", flat=True)) == [LIKING]
    assert team.add("pat", reviewer=[ORG]).status("GET", f"/candidates/{moved['id']}") == 404


def test_a_moved_preference_is_served_only_with_its_project_and_only_when_named(team):
    claim_id = team.admit(WEB, LIKING, type="preference", subject="ana")
    assert team.agent.recall(WEB, "answers", user=ANA) == [claim_id]
    assert team.agent.recall(APP, "answers", user=ANA) == team.agent.recall(WEB, "answers") == []


def test_a_preference_that_the_writer_may_not_place_is_not_kept(team):
    refused = team.proposer.propose(WEB, LIKING, type="preference", subject="ana")
    assert (refused["reason"], refused["text"]) == ("no_authority", None)
    assert (Candidate.objects.get().text, Evidence.objects.count()) == ("", 0)


def test_one_projects_evidence_moves_an_org_candidate_there(team):
    assert team.agent.propose(ORG, RULES[0], evidence=[evidence(RULES[0], domain=APP)])["scope"] == APP


def test_nobody_decides_their_own_candidate(team):
    both = team.add("bea", proposer=[WEB], reviewer=[WEB])
    assert both.try_to_decide(both.propose(WEB, RULES[0]), "approve").status_code == 403


def test_a_subject_may_be_given_as_the_key_of_its_scope(team):
    assert team.agent.propose(WEB, LIKING, type="preference", subject=ANA)["scope"] == ANA


def test_a_designers_words_are_not_narrowed_into_a_personal_scope(team):
    preset = team.designer.propose(ORG, RULES[0], evidence=[])
    assert team.reviewer.try_to_decide(preset, "narrow", scope=ANA).status_code == 422
    claim_id = team.reviewer.decide(preset, "approve")["claim_id"]
    assert team.reviewer.status("POST", f"/claims/{claim_id}/narrow", {"scope": ANA}) == 422
