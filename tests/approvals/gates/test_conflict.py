from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone

from approvals.verdicts.findings import Result
from tests import scripted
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


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Old branches go with git branch -D.", "Old branches go with git branch -d."),
        ("The uplink carries 100 MB.", "The uplink carries 100 Mb."),
        ("Builds live in /tmp/out.", "Builds live in / tmp/out."),
    ],
)
def test_a_difference_in_case_or_spacing_goes_to_a_person(team, old, new):
    assert team.agent.propose(WEB, old)["outcome"] == "queued"
    second = team.agent.propose(WEB, new)
    assert (second["outcome"], results(second)["duplicate"]) == ("queued", "doubt")


def test_the_same_words_about_another_subject_are_no_duplicate(team):
    team.admit(WEB, "Needs a parking space.", type="fact", subject="delivery van")
    assert team.agent.check(WEB, "Needs a parking space.", type="fact", subject="forklift")["outcome"] == "queued"


def test_lasting_evidence_is_not_lost_to_a_twin_that_will_expire(team):
    def until(hours):
        return [evidence(RULES[0], expires_at=(timezone.now() + timedelta(hours=hours)).isoformat())]

    brief = team.agent.propose(WEB, RULES[0], evidence=until(2))
    assert team.agent.check(WEB, RULES[0])["outcome"] == "queued"
    team.reviewer.decide(brief, "approve")
    assert team.agent.check(WEB, RULES[0], evidence=until(1))["outcome"] == "duplicate"
    lasting = team.reviewer.decide(team.agent.propose(WEB, RULES[0]), "approve")
    assert team.agent.recall(WEB, RULES[0]) == [lasting["claim_id"]]


def test_nothing_is_a_duplicate_of_a_claim_whose_successor_is_due(team):
    team.admit(WEB, OLD)
    team.reviewer.decide(team.agent.propose(WEB, NEW, valid_from="2090-01-01T00:00:00Z"), "supersede")
    assert team.agent.check(WEB, OLD)["outcome"] == "conflict"


def test_an_org_candidate_meets_the_claims_of_every_project_and_repeats_none(team):
    rivals = {team.admit(scope, OLD) for scope in (WEB, APP)}
    assert team.agent.check(ORG, OLD)["outcome"] == "queued"
    wide = team.agent.propose(ORG, NEW)
    assert set(wide["conflicts_with"]) == rivals
    new = team.reviewer.decide(wide, "supersede")["claim_id"]
    assert team.agent.recall(WEB, OLD) == team.agent.recall(APP, OLD) == [new]


def test_one_part_of_a_long_text_conflicts_whichever_came_first(team):
    long = " ".join([*RULES[:6], OLD, *RULES[6:]])
    for scope, stored, proposed in ((WEB, long, NEW), (APP, NEW, long)):
        claim_id = team.admit(scope, stored)
        assert team.agent.check(scope, proposed)["conflicts_with"] == [claim_id]
    assert team.agent.check(WEB, OLD)["outcome"] == "queued"


def test_a_long_claim_is_found_behind_closer_short_ones(team):
    for place in ("Oslo", "Lima", "Kyiv", "Rome", "Bern"):
        team.admit(WEB, f"Receipts from {place} are kept on paper.")
    claim_id = team.admit(WEB, " ".join([*RULES, OLD]))
    assert team.agent.check(WEB, NEW)["conflicts_with"] == [claim_id]


@pytest.fixture
def cosines(monkeypatch):
    """Sets how near each stored text is to any other."""
    known = {}

    def embed(texts):
        vectors = np.zeros((len(texts), 384), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            vector[0] = cosine = known.get(text, 1)
            vector[1 + list(known).index(text) if text in known else 383] = (1 - cosine**2) ** 0.5
        return vectors

    monkeypatch.setattr(scripted, "embed", embed)
    return known


@pytest.mark.parametrize(
    ("cosine", "crowd", "found", "result"),
    [
        (0.5, 0, "doubt", "doubt"),
        (0.5, 4, "doubt", "pass"),
        (0.5, 4, "fail", "fail"),
        (0.65, 4, "doubt", "doubt"),
    ],
)
def test_a_claim_that_is_only_the_nearest_of_many_counts_if_the_judge_is_sure(
    team, monkeypatch, cosines, cosine, crowd, found, result
):
    cosines.update({OLD: cosine} | dict.fromkeys(RULES[:crowd], 0.48))
    for text in cosines:
        team.admit(WEB, text)
    clash = replace(scripted.clash(OLD, NEW), result=Result(found))
    monkeypatch.setattr(scripted, "clash", lambda text, other: clash if other == OLD else scripted.FINE)
    assert results(team.agent.propose(WEB, "Shred till slips weekly."))["contradiction"] == result


def test_a_rival_that_the_vectors_miss_is_found_by_its_words(team, cosines):
    cosines.update({OLD: 0.3} | dict.fromkeys(RULES[:5], 0.5))
    claim_id, *_others = (team.admit(WEB, text) for text in cosines)
    assert team.agent.propose(WEB, NEW)["conflicts_with"] == [claim_id]
