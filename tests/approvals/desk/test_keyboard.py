from playwright.sync_api import expect

from approvals.models import Candidate, Decision
from tests.approvals.desk.acts import queue_up, wait_for_card
from tests.browser import serious_findings
from tests.cast import APP, ORG, RULES, WEB, evidence

OVERFLOW = """() => [document.documentElement, document.querySelector('.card-body')]
    .map((box) => Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth))"""
CHATTER = "We went over this at some length after the last release, and nobody could recall what had been agreed. "
LIMITS = ["Audit logs last {} days.", "Carts hold {} items.", "Uploads stop at {} megabytes.", "Trials run {} weeks."]


def twenty_mixed_cards(team):
    """Each with the keys that clear it, and the action that they stand for."""

    def propose(scope, text, hedge=""):
        said = evidence(f"{CHATTER * 2}{hedge}{text} {CHATTER * 2}", quote=hedge + text)
        return team.agent.propose(scope, text, evidence=[said])

    team.policy(ORG, promote_after=100)
    for limit in LIMITS:
        team.admit(WEB, limit.format(30))
    team.recorder.post("/evidence", evidence("Couriers do not ring twice.", scope=WEB))
    rulings = {"t": "supersede", "w": "correct", "b": "coexist", "c": "undecided"}
    plain = [("a", "approve"), ("r2", "reject"), ("h", "hypothesis"), ("l6", "lower_confidence")] * 3
    return [
        *((propose(WEB, limit.format(90), "Maybe "), *how) for limit, how in zip(LIMITS, rulings.items(), strict=True)),
        *((propose(WEB, text), *how) for text, how in zip(RULES, plain, strict=True)),
        (propose(WEB, "Couriers do ring twice."), "r7", "reject"),
        (propose(ORG, "Order numbers are never reused."), "n1", "narrow"),
        (propose(APP, "推送通知只能在早上九点到晚上九点之间发送。", "Maybe "), "a", "approve"),
        (propose(APP, "Refunds go back to the card that paid, " * 5 + "always."), "a", "approve"),
    ]


def test_twenty_mixed_cards_are_cleared_by_keyboard_alone_with_no_scrolling(team, browse):
    cards = twenty_mixed_cards(team)
    page = browse(team.reviewer, "/review")
    for position, (candidate, keys, _action) in enumerate(cards):
        wait_for_card(page, candidate)
        assert page.evaluate(OVERFLOW) == [0, 0], candidate["text"]
        *opening, last = keys
        for key in opening:
            page.keyboard.press(key)
        if position in (1, 16, 18):
            page.emulate_media(color_scheme="dark" if position == 18 else "light")
            assert serious_findings(page) == []
        page.keyboard.press(last)
    expect(page.get_by_role("heading", name="All done")).to_be_visible()
    decisions = Decision.objects.filter(seconds__gte=0).order_by("created_at")
    assert [(str(each.candidate_id), each.action) for each in decisions] == [(c["id"], act) for c, _keys, act in cards]
    assert {each.reason for each in decisions if each.action == "reject"} == {"temporary", "contradiction"}
    assert {each.claim.confidence for each in decisions if each.action == "lower_confidence"} == {0.6}
    assert decisions.get(action="narrow").claim.scope.key == APP


def test_keys_decide_only_the_card_that_was_shown_and_only_when_meant(team, browse):
    first, second, third = queue_up(team, 3)
    page = browse(team.reviewer, "/review")
    wait_for_card(page, first)

    # The approve key is held down on a slow link, and other keys are pressed meanwhile.
    held = []
    page.route("**/decide*", lambda route: held.append(route))
    for key in "aaa":
        page.keyboard.down(key)
    page.keyboard.type("hs")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    wait_for_card(page, second)
    page.keyboard.down("a")
    page.keyboard.up("a")

    page.locator("#card").dispatch_event("keydown", {"key": "a", "isComposing": True})
    page.keyboard.press("Control+a")
    page.keyboard.type("/ah")
    expect(page.get_by_role("searchbox")).to_have_value("ah")
    page.locator("#card").focus()
    page.keyboard.type("?a")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("s")
    wait_for_card(page, third)
    assert (len(held), Decision.objects.count()) == (1, 1)
    page.unroute("**/decide*")

    page.keyboard.press("u")
    wait_for_card(page, first)
    page.keyboard.press("e")
    page.keyboard.press("Control+a")
    page.keyboard.type("Invoices carry a name.\n")
    expect(page.locator("#edit-difference")).to_be_focused()
    expect(page.locator("#edit-difference .memory-text").last).to_have_text("Invoices carry a name.")
    page.keyboard.press("a")
    wait_for_card(page, second)
    assert Candidate.objects.get(pk=first["id"]).claim.text == "Invoices carry a name."

    page.reload()
    wait_for_card(page, second)
    page.get_by_label("Select all on this page").check()
    page.get_by_role("button", name="Approve…").click()
    page.get_by_role("button", name="Decide 2 items").click()
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("heading", name="All done")).to_be_visible()
