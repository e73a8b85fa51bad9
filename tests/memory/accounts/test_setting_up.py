"""An admin sets up an org from nothing, in the browser."""

import json
import re

from django.test import Client
from playwright.sync_api import expect

from memory.accounts.lifecycle import bootstrap
from tests.browser import serious_findings
from tests.cast import ORG, PASSWORD, WEB, Member


def test_an_admin_sets_up_an_org_from_nothing(browse):
    admin = Member(bootstrap())
    admin.account.set_password(PASSWORD)
    admin.account.save()
    page = browse(admin)

    def submit(label, words):
        page.get_by_label(label).fill(words)
        page.keyboard.press("Enter")

    submit("Name of the org", "acme corp")
    expect(page.get_by_role("alert")).to_contain_text("letters")
    submit("Name of the org", "acme")
    submit("Name of the project", "web")
    submit("Name of the agent", "scout")
    token, request = page.locator("#secret").inner_text(), page.locator("#first-proposal").inner_text()
    assert serious_findings(page) == []
    page.get_by_role("link", name="Done").click()
    submit("Name of the reviewer", "rex")
    link = page.locator("#secret").inner_text()
    page.get_by_role("link", name="Done").click()
    expect(page.get_by_text("4 of 5 done")).to_be_visible()
    assert token not in page.content()

    body = json.loads(re.search(r"-d '(.*)'", request, re.DOTALL)[1])
    agent = Client(headers={"Authorization": f"Bearer {token}"})
    assert agent.post("/api/v1/candidates", body, "application/json").json()["outcome"] == "queued"
    page.reload()
    expect(page.get_by_text("Set up HaroCue")).to_have_count(0)

    page.get_by_role("link", name="Scopes and access").click()
    page.get_by_role("link", name=ORG).last.click()
    page.get_by_role("button", name="Grant a role").click()
    page.get_by_label("Person or agent").fill("rex")
    page.get_by_role("dialog").get_by_label("Role").select_option("admin")
    page.get_by_role("button", name="Grant", exact=True).click()
    expect(page.get_by_label(f"Revoke admin on {ORG} from rex")).to_be_visible()
    assert serious_findings(page) == []

    page.get_by_role("link", name="Policy").click()
    with page.expect_response(re.compile("preview.*promote_after=5")):
        page.get_by_label("Clean approvals to promote").fill("5")
    expect(page.get_by_text("The last 90 days, replayed")).to_be_visible()
    assert serious_findings(page) == []
    page.get_by_role("button", name="Save the policy").click()
    expect(page.get_by_text("Set here", exact=True)).to_be_visible()
    assert admin.get("/policy", scope=WEB)["promote_after"] == 5

    page.goto(link)
    page.get_by_label("New password").fill(PASSWORD)
    submit("The same again", PASSWORD)
    expect(page.get_by_role("link", name="rex", exact=True)).to_be_visible()
    page.goto("/review")
    expect(page.get_by_text(body["text"]).first).to_be_visible()
