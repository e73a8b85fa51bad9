"""My memory by link, for people who have no account."""

import logging
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from audit.ledger.verifying import find_first_fault
from tests.audit.erasure.traces import traces_of
from tests.browser import serious_findings
from tests.cast import BO, RULES, USERS, WEB, visit_link

NOOR = "user:acme/noor"


@pytest.fixture
def noor(team):
    return team.delegate.acting_for(NOOR)


def is_open(visitor):
    return visitor.get("/my-memory").status_code == 200


def test_a_person_sees_corrects_confirms_exports_and_forgets_on_a_phone(team, noor, browse, caplog, live_server):
    caplog.set_level(logging.INFO)
    team.admit(NOOR, "Noor drinks moonwort tea.")
    team.admit(NOOR, "Noor cycles to work.")
    team.agent.propose(NOOR, "Noor plays the oboe.")
    path, secret = noor.post("/links")["url"].removeprefix("http://testserver").split("#")
    page = browse(None, "/healthz", viewport={"width": 360, "height": 740}, has_touch=True)
    sent = []
    page.on("request", lambda request: sent.append(f"{request.url} {request.headers.get('referer')}"))
    page.goto(f"{path}#{secret}")
    memories = page.get_by_role("region", name="Memories")

    memories.get_by_role("group", name="cycles").get_by_role("button", name="That's right").click()
    expect(memories.get_by_role("listitem").filter(has_text="cycles")).to_contain_text("From you")
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Remember it").click()
    expect(memories).to_contain_text("oboe")
    memories.get_by_role("group", name="moonwort").get_by_role("button", name="Correct it").click()
    page.get_by_role("dialog").get_by_label("What agents should know").fill("I drink moonwort coffee.")
    page.get_by_role("dialog").get_by_label("things changed").check()
    page.get_by_role("button", name="Save correction").click()
    expect(page.get_by_text("Corrected.")).to_be_visible()
    page.get_by_text("Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Markdown").click()
    assert "moonwort coffee" in download.value.path().read_text()

    memories.get_by_role("group", name="moonwort").get_by_role("link", name="Forget").click()
    expect(page.get_by_role("region", name="What is erased")).to_contain_text("moonwort tea")
    page.get_by_role("button", name="Forget for good").click()
    page.get_by_role("button", name="Forget everything").click()
    assert traces_of("moonwort") == []
    page.get_by_label("I understand").check()
    page.get_by_role("button", name="Forget for good").click()
    expect(page.get_by_text("Nothing is remembered about you")).to_be_visible()
    page.get_by_role("button", name="End this link").click()
    expect(page.get_by_role("heading", name="This link is closed")).to_be_visible()

    assert [line for line in (*sent, page.url, caplog.text) if secret in line] == []
    assert (traces_of(secret), find_first_fault()) == ([], None)
    cleared = team.auditor.all("/events", action="scope.cleared")[0]
    assert (cleared["actor"], cleared["on_behalf_of"], "link_id" in cleared["details"]) == ("shop-app", NOOR, True)


def test_a_link_opens_one_scope_and_is_no_token(team, noor):
    others = [team.admit(BO, RULES[0]), team.admit(WEB, RULES[1])]
    link = noor.post("/links")
    visitor = visit_link(link)
    assert RULES[0] not in visitor.get("/my-memory", {"scope": BO}).text
    assert {visitor.post(f"/my-memory/{pk}/{act}").status_code for pk in others for act in ("forget", "confirm")} == {
        404
    }
    for path, fields in [("add", {"text": RULES[2]}), ("forget", {"understood": "on"})]:
        assert visitor.post(f"/my-memory/{path}", {"scope": BO, **fields}).status_code == 403
    assert visitor.get("/my-memory/export", {"scope": BO}).status_code == 403
    bearer = {"Authorization": f"Bearer {link['url'].partition('#')[2]}"}
    assert Client(headers=bearer).get("/api/v1/claims").status_code == 401


def test_a_link_opens_in_the_language_asked_for(noor):
    assert '<html lang="zh-hans">' in visit_link(noor.post("/links", {"language": "zh-hans"})).get("/my-memory").text


def test_a_link_expires(noor):
    visitor = visit_link(noor.post("/links", {"minutes": 5}))
    with time_machine.travel(timezone.now() + timedelta(minutes=4)):
        assert is_open(visitor)
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        assert "This link is closed" in visitor.get("/my-memory", follow=True).text


ENDINGS = {
    "the delegate revokes it": lambda team, link: team.delegate.acting_for(NOOR).post(f"/links/{link['id']}/revoke"),
    "an admin revokes it": lambda team, link: team.admin.post(f"/links/{team.admin.all('/links')[0]['id']}/revoke"),
    "the token is revoked": lambda team, link: team.root.post(
        f"/tokens/{team.delegate.account.tokens.get().pk}/revoke"
    ),
    "the role is revoked": lambda team, link: team.root.post(
        "/grants/revoke", {"account": "shop-app", "role": "delegate", "scope": USERS}
    ),
    "the person gets an account": lambda team, link: team.add("noor", owns=NOOR),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_open_link_closes_when(team, noor, ending):
    link = noor.post("/links")
    visitor = visit_link(link)
    assert is_open(visitor)
    ENDINGS[ending](team, link)
    assert not is_open(visitor)
    assert not is_open(visit_link(link))


def test_only_its_person_and_admins_see_a_link(team, noor):
    link = noor.post("/links")
    bo = team.delegate.acting_for(BO)
    assert (bo.all("/links"), bo.status("POST", f"/links/{link['id']}/revoke")) == ([], 404)
    assert "url" not in noor.all("/links")[0]
