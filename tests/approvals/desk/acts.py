"""What a reviewer does at the desk, and what they then see."""

from playwright.sync_api import expect

from approvals.models import Lane
from tests.cast import RULES, WEB

THIRTY, NINETY, SIXTY = (f"Audit logs are kept for {days} days." for days in (30, 90, 60))
HTMX = {"HX-Request": "true"}


def queue_up(team, count, **fields):
    return [team.agent.propose(WEB, text, **fields) for text in RULES[:count]]


def look(member, path="/review"):
    response = member.pages.get(path, headers=HTMX)
    assert response.status_code == 200, response.text
    return response


def press(member, candidate, action, query="", **fields):
    sent = {"action": action, "version": candidate["version"], **fields}
    return member.pages.post(f"/review/{candidate['id']}/decide{query}", sent, headers=HTMX)


def wait_for_card(page, candidate):
    """And a moment more, since a decision that comes at once is taken for a double press."""
    expect(page.locator(f"#card[data-id='{candidate['id']}']")).to_be_focused()
    page.wait_for_timeout(470)


def shown(response):
    card = response.context["card"]
    return card and str(card.id)


def address(response):
    return response.get("HX-Push-Url") or response["HX-Replace-Url"]


def offered(response):
    return [choice.value for choice in response.context["card"].choices]


def try_to_undo(member, candidate):
    return member.call("POST", f"/candidates/{candidate['id']}/undo", {"version": candidate["version"]})


def undo(member, candidate):
    response = try_to_undo(member, candidate)
    assert response.status_code == 200, response.text
    return response.json()


def standing():
    lane = Lane.objects.get(type="decision", area__key=WEB)
    return lane.level, lane.streak
