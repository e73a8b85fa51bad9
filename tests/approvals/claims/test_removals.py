"""An ordinary agent's request to remove a memory."""

from playwright.sync_api import expect

from audit.ledger.verifying import find_first_fault
from tests.approvals.desk.acts import wait_for_card
from tests.audit.erasure.traces import traces_of
from tests.audit.incidents.steps import statuses
from tests.browser import serious_findings
from tests.cast import ANA, BO, RULES, WEB, at_once


def ask(team, claim_id, reason="Out of date."):
    return team.agent.post(f"/claims/{claim_id}/removal-requests", {"reason": reason})


def answer(member, request, word):
    return member.status("POST", f"/removal-requests/{request['id']}/answer", {"answer": word})


def test_requests_are_cards_with_their_age_and_one_key_decides_each(team, browse):
    gone, kept = (team.admit(WEB, text) for text in RULES[:2])
    requests = [ask(team, gone), ask(team, kept)]
    assert ask(team, gone) == requests[0]
    assert (team.auditor.all("/suspects"), statuses(team, gone, kept)) == ([], ["current"] * 2)

    page = browse(team.reviewer, "/")
    page.get_by_role("link", name="Removals").click()
    expect(page.locator("#card")).to_contain_text("Removal requested just now")
    expect(page.locator("#card")).to_contain_text("Out of date.")
    assert serious_findings(page) == []
    for request, key in zip(requests, "yk", strict=True):
        wait_for_card(page, request)
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="All done")).to_be_visible()
    assert statuses(team, gone, kept) == ["retracted", "current"]
    assert team.admin.all("/lanes")[0]["streak"] == 2
    assert find_first_fault() is None


def test_one_answer_counts_and_an_admin_is_asked_to_erase_a_personal_memory(team):
    admin, reviewer = team.admin, team.reviewer
    claim_id = team.admit(BO, RULES[0])
    request = ask(team, claim_id)
    assert sorted(at_once(*[lambda: answer(reviewer, request, "remove")] * 2)) == [200, 409]
    assert [notice["path"] for notice in admin.all("/notices")] == [f"/memory/{claim_id}/forget"]


def test_an_owners_own_words_are_removed_only_by_the_owner_and_then_erased(team):
    request = ask(team, team.owner.propose(ANA, "I grow adderstongue.", evidence=[])["claim_id"], "adderstongue died")
    assert (team.reviewer.all("/removal-requests"), answer(team.reviewer, request, "remove")) == ([], 403)
    assert "scout suggests that this be forgotten" in team.owner.pages.get("/my-memory").text
    team.owner.pages.post(f"/my-memory/removals/{request['id']}", {"answer": "remove"})
    assert traces_of("adderstongue") == []


def test_a_request_lapses_when_its_memory_goes_another_way(team):
    claim_id = team.admit(WEB, RULES[0])
    request = ask(team, claim_id)
    team.reviewer.post(f"/claims/{claim_id}/retract", {"reason": "Old."})
    assert (team.reviewer.all("/removal-requests"), answer(team.reviewer, request, "keep")) == ([], 409)
