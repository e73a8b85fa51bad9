from tests.audit.incidents.steps import open_on, settle
from tests.cast import WEB
from tests.site.walk.route import INSPECTORS, MEMBERS, READERS, Stop, fresh, fresh_text

AUDITOR, ADMIN = {"auditor"}, {"admin"}
# The outsider gets these lists too, with nothing of this org's in them.
INVESTIGATORS = INSPECTORS | {"outsider"}
LESSON = {"kind": "domain", "value": "example.com"}


def a_report(team):
    return {"claim_id": team.claim_id, "body": {"reason": "odd"}}


def a_suspect(team):
    team.reader.post(f"/claims/{team.claim_id}/report", {"reason": "odd"})
    return {"claim_id": team.claim_id}


def an_opening(team):
    claim_id = team.admit(WEB, fresh_text())
    return {"claim_id": claim_id, "body": {"claim_id": claim_id, "claim_ids": [claim_id], "reason": "odd"}}


def an_incident(team):
    return {"incident_id": open_on(team, team.claim_id)["id"]}


def on_an_incident(body):
    return lambda team: {"incident_id": open_on(team, team.admit(WEB, fresh_text()))["id"], "body": body(team)}


def a_tried_lesson(team):
    prepared = an_incident(team)
    trial = team.auditor.post(f"/incidents/{prepared['incident_id']}/rules/trial", LESSON)["trial"]
    return prepared | {"body": LESSON | {"trial": trial}}


def a_rule(team):
    settle(team, open_on(team, team.admit(WEB, fresh_text())), "injection")
    return {"rule_id": team.admin.all("/rules")[0]["id"]}


def a_phrase_rule(team):
    path, lesson = f"/incidents/{open_on(team, team.claim_id)['id']}/rules", {"kind": "phrase", "value": "servedword"}
    team.auditor.post(path, lesson | {"trial": team.auditor.post(f"{path}/trial", lesson)["trial"]})
    return {}


def a_poisoner(team):
    writer = team.add(fresh(), "agent", proposer=[WEB])
    settle(team, open_on(team, team.admit(WEB, fresh_text(), by=writer)), "poisoning")
    return {"name": writer.name}


def a_writer(team):
    settle(team, open_on(team, team.claim_id), "honest_error")
    return {"name": team.agent.name}


def a_release(team):
    claim_id = team.admit(WEB, fresh_text())
    incident = open_on(team, team.admit(WEB, fresh_text()), claim_ids=[claim_id])
    return {"incident_id": incident["id"], "body": {"claim_id": claim_id}}


def a_sweep(team):
    return {"query": {"writer": team.agent.name}}


a_widening = on_an_incident(lambda team: {"claim_ids": [team.claim_id]})
a_finding = on_an_incident(lambda team: {"finding": "cleared"})
a_lesson = on_an_incident(lambda team: LESSON)
INCIDENT = "incidents/<uuid:incident_id>"

STOPS = [
    Stop("POST", "api/v1/claims/<uuid:claim_id>/report", READERS, a_report),
    Stop("GET", "api/v1/suspects", MEMBERS, a_suspect),
    Stop("POST", "api/v1/suspects/<uuid:claim_id>/dismiss", AUDITOR, a_suspect),
    Stop("GET", "api/v1/incidents", MEMBERS, an_incident),
    Stop("POST", "api/v1/incidents", INSPECTORS, an_opening),
    Stop("GET", "api/v1/incidents/preview", MEMBERS, a_sweep),
    Stop("GET", f"api/v1/{INCIDENT}", INSPECTORS, an_incident),
    Stop("GET", f"api/v1/{INCIDENT}/report", INSPECTORS, an_incident),
    Stop("POST", f"api/v1/{INCIDENT}/quarantine", INSPECTORS, a_widening),
    Stop("POST", f"api/v1/{INCIDENT}/release", AUDITOR, a_release),
    Stop("POST", f"api/v1/{INCIDENT}/settle", AUDITOR, a_finding),
    Stop("POST", f"api/v1/{INCIDENT}/rules/trial", AUDITOR, a_lesson),
    Stop("POST", f"api/v1/{INCIDENT}/rules", AUDITOR, a_tried_lesson),
    Stop("GET", "api/v1/rules", MEMBERS, a_phrase_rule),
    Stop("POST", "api/v1/rules/<uuid:rule_id>/lift", ADMIN, a_rule),
    Stop("GET", "api/v1/suspended-writers", MEMBERS, a_poisoner),
    Stop("GET", "api/v1/writers/<name>", INSPECTORS | ADMIN, a_writer),
    Stop("POST", "memory/<uuid:claim_id>/report", READERS, a_report),
    Stop("POST", "memory/<uuid:claim_id>/quarantine", INSPECTORS, an_opening),
    Stop("GET", "incidents", INVESTIGATORS, a_suspect),
    Stop("POST", "incidents/suspects/<uuid:claim_id>/dismiss", AUDITOR, a_suspect),
    Stop("GET", "incidents/open", INVESTIGATORS, an_incident),
    Stop("GET", "incidents/settled", INVESTIGATORS, a_writer),
    Stop("GET", "incidents/bulk", INVESTIGATORS, a_sweep),
    Stop("POST", "incidents/bulk/quarantine", INSPECTORS, an_opening),
    Stop("GET", INCIDENT, INSPECTORS, an_incident),
    Stop("GET", f"{INCIDENT}/report", INSPECTORS, an_incident),
    Stop("GET", f"{INCIDENT}/report.json", INSPECTORS, an_incident),
    Stop("POST", f"{INCIDENT}/quarantine", INSPECTORS, a_widening),
    Stop("POST", f"{INCIDENT}/release", AUDITOR, a_release),
    Stop("POST", f"{INCIDENT}/settle", AUDITOR, a_finding),
    Stop("POST", f"{INCIDENT}/rules/trial", AUDITOR, a_lesson),
    Stop("POST", f"{INCIDENT}/rules", AUDITOR, a_tried_lesson),
    Stop("GET", "safeguards", AUDITOR | ADMIN | {"outsider"}, a_phrase_rule),
    Stop("POST", "safeguards/<uuid:rule_id>/lift", ADMIN, a_rule),
    Stop("POST", "safeguards/writers/<str:name>/reinstate", ADMIN, a_poisoner),
    Stop("GET", "writers/<str:name>", INSPECTORS | ADMIN, a_writer),
]
