"""What a claim's page and a card show, the API gives too."""

from tests.cast import RULES, WEB, evidence

ABOUT = {"subject": "billing", "mechanism": "Tax law asks.", "entities": ["Invoices"], "metadata": {"ticket": 7}}


def test_a_claims_particulars_are_read_back_for_as_long_as_its_text_is(team):
    def particulars(member):
        return {name: value for name, value in member.claim(claim_id).items() if name in ABOUT}

    claim_id = team.admit(WEB, RULES[0], **ABOUT)
    assert particulars(team.reader) == ABOUT
    team.reviewer.post(f"/claims/{claim_id}/retract", {"reason": "Out of date."})
    assert particulars(team.reviewer) == ABOUT
    assert particulars(team.reader) == {"subject": None, "mechanism": None, "entities": [], "metadata": {}}


def test_a_reviewer_reads_each_quote_in_its_source_until_it_is_erased(team):
    said = evidence(f"好的。{RULES[0]}", speaker="cfo")
    cited = {"id": team.recorder.post("/evidence", said | {"scope": WEB})["id"], "quote": RULES[0]}
    candidate = team.agent.propose(WEB, RULES[0], evidence=[cited])
    claim_id = team.reviewer.decide(candidate, "approve")["claim_id"]
    paths = [f"/candidates/{candidate['id']}/evidence", f"/claims/{claim_id}/evidence"]
    for path in paths:
        (source,) = team.reviewer.all(path)
        assert source.items() >= (said | cited | {"recorded": True, "start": 9}).items()
        assert team.agent.status("GET", path) == 403

    team.admin.ok("DELETE", f"/evidence/{cited['id']}")
    assert [(each["text"], each["quote"]) for path in paths for each in team.reviewer.all(path)] == [(None, None)] * 2
