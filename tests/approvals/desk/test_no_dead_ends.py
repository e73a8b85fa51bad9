"""Wherever a reviewer's work leads in the browser, the page shows a way on."""

from playwright.sync_api import expect

from approvals.models import Decision
from memory.models import Claim
from tests.approvals.desk.acts import NINETY, THIRTY, queue_up, wait_for_card
from tests.approvals.imports.files import listed, send
from tests.browser import serious_findings
from tests.cast import ORG, PASSWORD, RULES, WEB


def served():
    return {claim.text for claim in Claim.objects.served()}


def open_card(browse, member, candidate, path="/review"):
    page = browse(member, path)
    wait_for_card(page, candidate)
    return page


def edit_to(page, text):
    page.keyboard.press("e")
    page.get_by_label("Your wording").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#edit-difference")).to_be_focused()
    return page.locator("#edit-preview")


def expect_all_done(page):
    expect(page.get_by_role("heading", name="All done")).to_be_visible()


def test_a_colleagues_rejection_shows_its_reason_and_can_be_rescued(team, colleague, browse):
    rejected = colleague.decide(queue_up(team, 1)[0], "reject", reason="Only true for EU customers")
    page = open_card(browse, team.reviewer, rejected, "/review?tab=archive")
    expect(page.locator(".card-decision")).to_contain_text("noor")
    expect(page.locator(".card-decision")).to_contain_text("Only true for EU customers")
    page.get_by_role("button", name="Rescue").click()
    page.keyboard.type("All our customers are in the EU\n")
    expect(page.get_by_role("heading", name="Nothing has been rejected")).to_be_visible()
    assert served() == {RULES[0]}


def test_an_undecided_pair_stays_on_the_desk_until_it_is_settled(team, browse):
    team.admit(WEB, THIRTY)
    conflict = team.agent.propose(WEB, NINETY)
    page = open_card(browse, team.reviewer, conflict)
    page.keyboard.press("c")
    expect(page.get_by_role("alert")).to_contain_text("stays under Conflicts")
    page.get_by_role("link", name="Conflicts 1").click()
    wait_for_card(page, conflict)
    expect(page.locator(".card-difference")).to_contain_text("30")
    page.get_by_role("button", name="Things changed").click()
    expect_all_done(page)
    assert served() == {NINETY}


def test_an_edit_that_contradicts_a_memory_is_shown_beside_it_with_the_rulings(team, browse):
    team.admit(WEB, THIRTY)
    page = open_card(browse, team.reviewer, queue_up(team, 1)[0])
    preview = edit_to(page, NINETY)
    expect(preview).to_contain_text(THIRTY)
    expect(preview.get_by_role("button")).to_contain_text(["Things changed", "was wrong", "Both are true", "tell yet"])
    assert serious_findings(page) == []
    page.keyboard.press("t")
    expect_all_done(page)
    assert served() == {NINETY}


def test_a_memory_that_arrives_during_an_edit_renews_the_preview(team, colleague, browse):
    page = open_card(browse, team.reviewer, queue_up(team, 1)[0])
    preview = edit_to(page, NINETY)
    colleague.decide(team.agent.propose(WEB, THIRTY), "approve")
    page.keyboard.press("a")
    expect(preview).to_contain_text(THIRTY)
    preview.get_by_role("button", name="Both are true").click()
    expect_all_done(page)


def test_an_edit_that_ends_a_conflict_can_be_approved(team, browse):
    team.admit(WEB, THIRTY)
    page = open_card(browse, team.reviewer, team.agent.propose(WEB, NINETY))
    expect(edit_to(page, "Access reports are kept in Oslo.").get_by_role("button")).to_have_text(["ApproveA"])
    page.keyboard.press("a")
    expect_all_done(page)
    assert served() == {THIRTY, "Access reports are kept in Oslo."}


def test_the_card_and_the_memory_show_both_texts_and_who_changed_it(team, browse):
    decided = team.reviewer.decide(queue_up(team, 1)[0], "approve", text="Invoices carry a name.")
    page = browse(team.auditor, f"/review/{decided['id']}")
    both = ["As scout proposed it", RULES[0], "As rex edited it", "Invoices carry a name."]
    expect(page.locator(".card-difference p")).to_have_text(both)
    page.get_by_role("link", name="Open the memory").click()
    expect(page.get_by_role("heading", name="rex wrote this wording")).to_be_visible()
    expect(page.locator(".card-difference p")).to_have_text(both)


def test_an_earlier_slip_is_undone_by_itself(team, browse):
    slip, *_good = [team.reviewer.decide(each, "approve") for each in queue_up(team, 3)]
    page = browse(team.reviewer, "/review")
    page.get_by_role("button", name="My recent decisions").click()
    assert serious_findings(page) == []
    page.locator("#recent li", has_text=RULES[0]).get_by_role("button", name="Undo").click()
    wait_for_card(page, slip)
    assert served() == set(RULES[1:3])


def test_a_double_press_or_click_is_one_decision(team, browse):
    first, second, third = queue_up(team, 3)
    page = open_card(browse, team.reviewer, first)
    # The second half comes as soon as the next card is there, however slow the machine.
    again = "document.addEventListener('htmx:afterSettle', () => {}, {{once: true}})"
    key = "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'a', bubbles: true}))"
    page.evaluate(again.format(key))
    page.keyboard.press("a")
    wait_for_card(page, second)
    page.evaluate(again.format("document.querySelector('.to-approve').click()"))
    page.get_by_role("button", name="Approve", exact=True).dblclick()
    wait_for_card(page, third)
    assert Decision.objects.count() == 2


def test_the_selection_holds_from_card_to_card_and_page_to_page(team, browse):
    first, second, third = queue_up(team, 3)
    page = open_card(browse, team.reviewer, first, "/review?limit=2")
    for following in (second, third):
        page.keyboard.type("xs")
        wait_for_card(page, following)
    expect(page.locator("[data-picked]")).to_have_text("2")
    page.get_by_role("button", name="Approve…").click()
    page.get_by_role("button", name="Decide 2 items").click()
    page.get_by_role("button", name="Done").click()
    expect(page.locator("[data-picked]")).to_have_text("0")
    assert served() == set(RULES[:2])


def test_signing_in_again_leads_back_to_the_card(team, browse):
    _first, second = queue_up(team, 2)
    page = open_card(browse, team.reviewer, second, f"/review/{second['id']}")
    page.context.clear_cookies(name="sessionid")
    page.keyboard.press("a")
    page.fill("[name=username]", "rex")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    wait_for_card(page, second)
    assert not Decision.objects.exists()


def test_a_decision_that_moves_a_lane_says_so_at_once(team, browse):
    team.policy(ORG, promote_after=1)
    first = team.agent.propose(WEB, THIRTY)
    page = open_card(browse, team.reviewer, first)
    expect(page.locator(".card-precedent")).to_contain_text("scout still needs review for decisions in Project web")
    page.keyboard.press("a")
    expect(page.get_by_role("alert")).to_contain_text("scout is now allowlisted for decisions in Project web")
    conflict = team.agent.propose(WEB, NINETY)
    page.reload()
    wait_for_card(page, conflict)
    page.keyboard.press("w")
    expect(page.get_by_role("alert")).to_contain_text("scout needs review again")


def test_a_projects_only_reviewer_decides_their_own_import(team, browse):
    solo = team.add("solo", proposer=[WEB], reviewer=[WEB])
    send(solo, listed(RULES[0]))
    (imported,) = solo.all("/candidates")
    page = open_card(browse, solo, imported)
    page.keyboard.press("a")
    expect_all_done(page)
    page.goto(f"/review/{imported['id']}")
    expect(page.locator(".card-decision")).to_contain_text("Self-reviewed")


def test_a_ruling_spares_the_memory_that_is_ticked_as_no_conflict(team, browse):
    team.admit(WEB, THIRTY)
    team.admit(WEB, "Carts hold 20 items.")
    both = team.agent.propose(WEB, f"{NINETY} Carts hold 50 items.")
    page = open_card(browse, team.reviewer, both)
    page.locator(".card-difference", has_text="Carts hold 20").get_by_label("keep it").check()
    page.keyboard.press("w")
    expect_all_done(page)
    assert served() == {both["text"], "Carts hold 20 items."}
