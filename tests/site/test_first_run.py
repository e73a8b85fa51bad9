"""From an empty installation to a recalled memory."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from harocue_site.first_run import create_setup_link
from memory.access import Access, Right
from memory.models import Account, Scope, Token
from tests.browser import serious_findings
from tests.cast import PASSWORD, WEB

FIRST_ADMIN = {"name": "Mei", "password": PASSWORD, "again": PASSWORD}


def test_one_person_reaches_a_recalled_memory_in_five_steps(browse):
    page = browse(None, create_setup_link(""))
    page.get_by_label("Your name").fill("Mei")
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("The same again").fill(PASSWORD)
    assert serious_findings(page) == []
    page.get_by_role("button", name="Create my account").click()

    page.get_by_label("Organization", exact=True).fill("Acme Corp.")
    page.get_by_label("Project", exact=True).fill("网店")
    page.get_by_label("Agent", exact=True).fill("my agent")
    page.get_by_role("button", name="Create").click()
    expect(page.locator(".field", has=page.get_by_label("Agent", exact=True))).to_contain_text("no spaces")
    assert serious_findings(page) == []
    page.get_by_label("Agent", exact=True).fill("scout")
    page.get_by_role("button", name="Create").click()

    page.get_by_role("button", name="Propose it").click()

    page.get_by_role("link", name="Open the card").click()
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("button", name="Approve").first.click(delay=600)
    page.get_by_role("link", name="Then go on to the last step").click()

    page.get_by_role("button", name="Recall", exact=True).click()
    expect(page.get_by_role("heading", name="Your agent remembers")).to_be_visible()
    expect(page.get_by_text("Release notes always list breaking changes first.")).to_be_visible()
    assert Scope.objects.get(key="project:acme-corp/网店").org.label == "Organization Acme Corp."
    assert Access(Account.objects.get(name="scout")).may(Right.PROPOSE, Scope.objects.get(key="users:acme-corp"))
    assert not Token.objects.filter(revoked_at=None).exists()

    page.get_by_role("button", name="Create a token for scout").click()
    expect(page.locator("#secret")).to_contain_text("hc_")
    page.goto("/")
    expect(page.get_by_text("Your first memory")).to_have_count(0)


def test_the_link_makes_one_admin(db, client):
    link, another = create_setup_link(""), create_setup_link("")
    assert "Nobody has an account yet" in client.get("/sign-in").text
    assert client.post(link[:-1], FIRST_ADMIN).status_code == 404
    weak = client.post(link, FIRST_ADMIN | {"password": "1234567890", "again": "1234567890"})
    assert (weak.status_code, "too common" in weak.text, 'value="Mei"' in weak.text) == (422, True, True)
    assert client.post(link, FIRST_ADMIN).status_code == 302
    assert [client.post(each, FIRST_ADMIN | {"name": "eve"}).status_code for each in (link, another)] == [404, 404]
    assert Account.objects.get().name == "Mei"


def test_the_link_lasts_a_day(db, client, time_machine):
    link = create_setup_link("")
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    assert client.post(link, FIRST_ADMIN).status_code == 404


def test_the_guide_shows_no_memory_to_an_admin_who_may_not_read(team):
    team.admit(WEB, "The servedword ships on Tuesdays.")
    assert "I will review myself" in team.admin.pages.get("/").text
    assert team.admin.pages.post("/setup/recall", {"query": "servedword"}).status_code == 403
