"""The set-up guide. Each admin acts in their own org, so the stops bring the outsider's to the step in question."""

from harocue_site.first_run import create_setup_link
from tests.cast import WEB
from tests.site.walk.route import ANYONE, Stop, fresh

PROJECT = "project:rival/app"
ONLY_OUTSIDER = {"outsider"}


def before_workspace(team):
    team.agent.recall(WEB, "servedword")  # which ends the guide in acme
    assert team.outsider
    return {"body": {"project": "app", "agent": fresh()}}


def before_candidate(team):
    team.outsider.pages.post("/setup/workspace", before_workspace(team)["body"])
    return {"body": {"text": "Parcels go by rail."}}


def before_recall(team):
    body = before_candidate(team)["body"]
    team.outsider.pages.post("/setup/candidate", body)
    team.outsider.decide(team.outsider.all("/candidates", scope=PROJECT)[0], "approve")
    return {"body": {"query": "parcels"}}


STOPS = [
    Stop("GET", "forgot-password", ANYONE),
    Stop("POST", "forgot-password", ANYONE, lambda team: {"body": {"name": "rita"}}),
    # The team has its first admin, so the link is dead.
    Stop("GET", "setup/<code>", set(), lambda team: {"code": create_setup_link("").rpartition("/")[2]}),
    Stop("POST", "setup/workspace", ONLY_OUTSIDER, before_workspace),
    Stop("POST", "setup/candidate", ONLY_OUTSIDER, before_candidate),
    Stop("POST", "setup/recall", ONLY_OUTSIDER, before_recall),
]
