from tests.cast import APP, ORG, RULES, WEB, evidence, results

OLD, NEW = "Receipts are kept for 30 days.", "Receipts are kept for 90 days."


def test_a_repeat_is_a_sighting_that_changes_nothing(team):
    claim_id = team.admit(WEB, RULES[0])
    before = team.reviewer.claim(claim_id)
    repeat = team.agent.propose(WEB, f"Really, {RULES[0].lower()}")
    assert (repeat["outcome"], repeat["claim_id"]) == ("duplicate", claim_id)
    assert team.reviewer.claim(claim_id) == before


def test_a_repeat_of_a_waiting_candidate_makes_no_second_card(team):
    assert [team.agent.propose(WEB, RULES[0])["outcome"] for _ in range(2)] == ["queued", "duplicate"]


def test_a_contradicted_claim_is_served_until_a_person_rules(team):
    claim_id = team.admit(WEB, OLD)
    rival = team.agent.propose(WEB, NEW)
    assert (rival["outcome"], rival["conflicts_with"]) == ("conflict", [claim_id])
    assert team.agent.recall(WEB, OLD) == [claim_id]


def test_a_project_is_held_to_its_org_and_not_to_its_sibling(team):
    team.admit(APP, OLD)
    assert team.agent.check(WEB, NEW)["outcome"] == "queued"
    team.admit(ORG, OLD)
    assert team.agent.check(WEB, NEW)["outcome"] == "conflict"


def test_claims_for_times_that_do_not_overlap_do_not_conflict(team):
    team.admit(WEB, OLD, valid_until="2090-01-01T00:00:00Z")
    assert team.agent.propose(WEB, NEW, valid_from="2090-01-01T00:00:00Z")["outcome"] == "queued"


def test_a_wish_to_replace_a_claim_is_a_conflict(team):
    claim_id = team.admit(WEB, RULES[0])
    wish = team.agent.propose(WEB, RULES[1], replaces=claim_id)
    assert (wish["outcome"], wish["conflicts_with"]) == ("conflict", [claim_id])


def test_what_a_person_rejected_needs_new_evidence(team):
    same = [evidence(RULES[0], source_id="standup")]
    team.reviewer.decide(team.agent.propose(WEB, RULES[0], evidence=same), "reject")
    assert team.agent.propose(WEB, RULES[0], evidence=same)["reason"] == "barred"
    assert team.agent.propose(WEB, RULES[0])["outcome"] == "queued"


def test_recorded_evidence_against_a_rule_is_a_counterexample(team):
    team.recorder.post("/evidence", evidence("Parcels do not need a customs form.", scope=WEB, origin="agent"))
    rule = team.agent.propose(WEB, "Parcels do need a customs form.")
    assert (rule["outcome"], rule["reason"]) == ("conflict", "counterexample")


def test_a_proposer_who_is_no_reader_learns_nothing_of_stored_claims(team):
    claim_id = team.admit(WEB, OLD)
    rival, repeat = team.proposer.propose(WEB, NEW), team.proposer.propose(WEB, OLD)
    assert (rival["outcome"], repeat["outcome"]) == ("conflict", "duplicate")
    assert claim_id not in str([rival, repeat])
    assert "30" not in str([rival["message"], rival["checks"]])
    assert results(team.proposer.check(WEB, NEW))["contradiction"] == "skipped"
