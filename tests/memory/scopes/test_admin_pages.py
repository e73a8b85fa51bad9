"""Names, the archive, roles and policy, as an admin uses them."""

import re

from playwright.sync_api import expect

from tests.browser import serious_findings
from tests.cast import ANA, APP, ORG, RULES, WEB, proposal

PHONE = {"width": 360, "height": 740}
COVERED_BY_TOAST = """() => {
    const toast = document.querySelector(".toast").getBoundingClientRect();
    const overlaps = (box) => box.width && box.top < toast.bottom && box.bottom > toast.top;
    return [...document.querySelectorAll("button")].filter((each) => overlaps(each.getBoundingClientRect()));
}"""


def test_a_name_shows_on_the_pages_and_the_key_stays(team):
    team.admit(WEB, RULES[0])
    assert team.admin.ok("PATCH", "/scopes", {"scope": WEB, "name": " Web  shop "})["name"] == "Web shop"
    assert f'title="{WEB}">Project <b>Web shop</b>' in team.reader.pages.get("/").text
    assert "Web shop" not in team.outsider.pages.get("/", {"scope": WEB}).text
    assert team.admin.status("PATCH", "/scopes", {"scope": ANA, "name": "Ana"}) == 422


def test_an_archived_scope_is_read_but_takes_nothing_new_until_restored(team):
    claim_id = team.admit(WEB, RULES[0])
    team.admin.ok("PATCH", "/scopes", {"scope": WEB, "archived": True})
    assert "archived" in team.agent.call("POST", "/candidates", proposal(WEB, RULES[1])).json()["detail"]
    assert team.agent.recall(WEB, RULES[0]) == [claim_id]
    assert "Project <b>web</b></span></a>" not in team.reviewer.pages.get("/glossary").text
    assert team.agent.propose(APP, RULES[1])["outcome"] == "queued"
    team.admin.pages.post("/scopes/archive", {"scope": WEB, "archived": "false"})
    assert team.agent.propose(WEB, RULES[2])["outcome"] == "queued"


def test_archiving_an_org_covers_its_projects_and_people(team):
    team.admin.ok("PATCH", "/scopes", {"scope": ORG, "archived": True})
    assert {team.agent.status("POST", "/candidates", proposal(key, RULES[0])) for key in (ORG, WEB, ANA)} == {409}


def test_two_admins_who_save_the_policy_keep_each_others_changes(team, browse):
    team.policy(ORG, spot_check_rate=0.07)
    team.policy(WEB, promote_after=3)
    first, second = (
        browse(admin, f"/scopes/policy?scope={ORG}") for admin in (team.admin, team.add("al", admin=[ORG]))
    )
    expect(first.get_by_role("listitem").filter(has_text=re.compile(r"^Project web: 3$"))).to_be_visible()
    expect(first.get_by_label(re.compile("^Spot checks"))).to_have_value("7")

    first.get_by_label("Automatic approval").select_option("No")
    first.get_by_label(re.compile("^Spot checks")).fill("12.5")
    first.get_by_role("button", name="Save the policy").click()
    expect(first.get_by_text("The policy is saved.")).to_be_visible()

    second.get_by_label("Approvals needed for trust").fill("0")
    second.get_by_role("button", name="Save the policy").click()
    expect(second.locator(".field", has_text="Approvals needed")).to_contain_text("Enter a number from 1 up.")
    with second.expect_response(re.compile("preview.*promote_after=5")):
        second.get_by_label("Approvals needed for trust").fill("5")
    assert serious_findings(second) == []
    second.get_by_role("button", name="Save the policy").click()
    expect(second.get_by_text("The policy is saved.")).to_be_visible()

    saved = team.admin.get("/policy", scope=ORG)
    assert (saved["automatic_writes"], saved["spot_check_rate"], saved["promote_after"]) == (False, 0.125, 5)
    assert team.admin.all("/policy/overrides", scope=ORG) == [{"key": WEB, "policy": {"promote_after": 3}}]

    second.get_by_label(re.compile("^Spot checks")).fill("")
    with second.expect_navigation():
        second.get_by_role("button", name="Save the policy").click()
    assert team.admin.get("/policy", scope=ORG)["spot_check_rate"] == 0.1


def test_a_term_is_explained_by_keyboard_and_the_next_one_takes_its_place(team, browse):
    page = browse(team.admin, "/ladder")
    page.get_by_role("button", name="lane", exact=True).press("Enter")
    expect(page.locator("#term")).to_contain_text("earns its own trust")
    allowlist = page.get_by_role("button", name="allowlist")
    allowlist.click()
    expect(page.locator("#term")).to_be_visible()
    expect(page.locator("#term")).to_contain_text("skip review")
    assert 0 < page.locator("#term").bounding_box()["y"] - allowlist.bounding_box()["y"] < 50
    page.keyboard.press("Escape")
    expect(page.locator("#term")).to_be_hidden()


def test_a_refusal_that_names_no_field_covers_no_button(team, browse):
    page = browse(team.admin, f"/scopes?scope={ORG}", viewport=PHONE)
    page.on("dialog", lambda question: question.accept())
    page.get_by_label("Take the role Admin in Organization acme from adam?").click()
    expect(page.locator(".toast.error")).to_contain_text("last admin")
    assert page.evaluate(COVERED_BY_TOAST) == []


def test_an_admin_grants_a_role_on_a_phone(team, browse):
    assert team.reviewer
    page = browse(team.admin, f"/scopes?scope={ORG}", viewport=PHONE, has_touch=True)
    page.get_by_role("button", name="scope", exact=True).tap()
    expect(page.locator("#term")).to_contain_text("Where a memory belongs")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Grant a role").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Person or agent").fill("rax")
    dialog.get_by_label("Role").select_option("auditor")
    dialog.get_by_role("button", name="Grant", exact=True).click()
    expect(dialog.locator(".field", has_text="Person or agent")).to_contain_text("does not exist")
    dialog.get_by_label("Person or agent").fill("rex")
    dialog.get_by_role("button", name="Grant", exact=True).click()

    expect(page.get_by_label("Take the role Auditor in Organization acme from rex?")).to_be_visible()
    assert page.locator(".role-grid").bounding_box()["width"] < PHONE["width"]
    assert page.evaluate(COVERED_BY_TOAST) == []
    assert serious_findings(page) == []
