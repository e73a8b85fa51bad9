from django.test import Client

from audit.models import Webhook
from memory.scopes.tree import find_scope
from tests.cast import WEB
from tests.site.walk.route import MEMBERS, READERS, Stop, fresh_text

APP = {"app_id": "web"}


def a_webhook(team):
    return {"webhook_id": Webhook.objects.create(scope=find_scope(WEB), url="https://example.test", position=0).pk}


def a_new_webhook(team):
    return {"body": {"scope": WEB, "url": "http://127.0.0.1/never-called"}}


def the_claim(team):
    return {"claim_id": team.claim_id}


def the_proposers_event(team):
    body = {"messages": [{"role": "user", "content": fresh_text()}], **APP}
    client = Client(headers={"Authorization": f"Token {team.proposer.token}"})
    return {"event_id": client.post("/mem0/v3/memories/add/", body, "application/json").json()["event_id"]}


def the_readers_feedback(team):
    team.reader.recall(WEB, "Tuesdays")
    return {"body": {"memory_id": team.claim_id, "feedback": "NEGATIVE"}}


STOPS = [
    Stop("GET", "connect", MEMBERS),
    Stop("GET", "webhooks", {"admin", "outsider"}),
    Stop("GET", "webhooks/<uuid:webhook_id>", {"admin"}, a_webhook),
    Stop("POST", "webhooks/<uuid:webhook_id>/retry", {"admin"}, a_webhook),
    Stop("POST", "webhooks/<uuid:webhook_id>/remove", {"admin"}, a_webhook),
    Stop("GET", "api/v1/webhooks", MEMBERS),
    Stop("POST", "api/v1/webhooks", {"admin"}, a_new_webhook),
    Stop("DELETE", "api/v1/webhooks/<uuid:webhook_id>", {"admin"}, a_webhook),
    Stop("GET", "api/v1/webhooks/<uuid:webhook_id>/deliveries", {"admin"}, a_webhook),
    Stop("POST", "api/v1/webhooks/<uuid:webhook_id>/retry", {"admin"}, a_webhook),
    Stop("GET", "mem0/", set()),
    Stop("GET", "mem0/v1/ping/", MEMBERS),
    Stop(
        "POST",
        "mem0/v3/memories/add/",
        {"proposer", "designer"},
        lambda team: {"body": {"messages": [{"role": "user", "content": fresh_text()}], **APP}},
    ),
    Stop("GET", "mem0/v1/event/<uuid:event_id>/", {"proposer"}, the_proposers_event),
    Stop(
        "POST",
        "mem0/v1/memories/",
        {"proposer", "designer"},
        lambda team: {"body": {"messages": [{"role": "user", "content": fresh_text()}], **APP}},
    ),
    *(
        Stop(
            "POST", f"mem0/v{n}/memories/search/", READERS, lambda team: {"body": {"query": "Tuesdays", "filters": APP}}
        )
        for n in (1, 2, 3)
    ),
    *(Stop("POST", f"mem0/v{n}/memories/", READERS, lambda team: {"body": {"filters": APP}}) for n in (2, 3)),
    *(
        Stop("DELETE", f"mem0/v{n}/entities/<kind>/<path:name>/", READERS, lambda team: {"kind": "app", "name": "web"})
        for n in (1, 2)
    ),
    Stop("GET", "mem0/v1/memories/", READERS, lambda team: {"query": APP}),
    Stop("GET", "mem0/v1/entities/", MEMBERS),
    Stop("GET", "mem0/<path:route>", set(), lambda team: {"route": "v1/summary/"}),
    Stop(
        "PUT",
        "mem0/v1/batch/",
        {"designer"},
        lambda team: {"body": {"memories": [{"memory_id": team.claim_id, "text": "New."}]}},
    ),
    Stop("DELETE", "mem0/v1/batch/", READERS, lambda team: {"body": {"memories": [{"memory_id": team.claim_id}]}}),
    Stop("DELETE", "mem0/v1/memories/", READERS, lambda team: {"query": APP}),
    Stop("GET", "mem0/v1/memories/<uuid:claim_id>/", READERS, the_claim),
    Stop("DELETE", "mem0/v1/memories/<uuid:claim_id>/", READERS, the_claim),
    Stop(
        "PUT",
        "mem0/v1/memories/<uuid:claim_id>/",
        {"designer"},
        lambda team: the_claim(team) | {"body": {"text": "New."}},
    ),
    Stop("GET", "mem0/v1/memories/<uuid:claim_id>/history/", READERS, the_claim),
    Stop("POST", "mem0/v1/feedback/", {"reader"}, the_readers_feedback),
]
