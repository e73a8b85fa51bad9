"""Chat channels, and the webhook stops that send something."""

from contextlib import ExitStack
from functools import cache

from tests.cast import WEB
from tests.receiver import run_receiver
from tests.site.walk.route import Stop

ADMIN, ADMINS = {"admin"}, {"admin", "outsider"}
_until_exit = ExitStack()


@cache
def receiver():
    return _until_exit.enter_context(run_receiver())


def a_new_channel(team):
    return {"body": {"scope": WEB, "name": "alerts", "url": receiver().chat_url, "topics": ["incident"]}}


def a_channel(team):
    return {"channel_id": team.root.post("/channels", a_new_channel(team)["body"])["id"]}


def a_webhook(team):
    body = {"scope": WEB, "url": receiver().url}
    return {"webhook_id": team.root.post("/webhooks", body)["id"], "body": body}


STOPS = [
    Stop("GET", "channels", ADMINS),
    Stop("POST", "channels/new", ADMIN, a_new_channel),
    Stop("POST", "channels/<uuid:channel_id>/test", ADMIN, a_channel),
    Stop("POST", "channels/<uuid:channel_id>/remove", ADMIN, a_channel),
    Stop("GET", "api/v1/channels", ADMINS),
    Stop("POST", "api/v1/channels", ADMIN, a_new_channel),
    Stop("POST", "api/v1/channels/<uuid:channel_id>/test", ADMIN, a_channel),
    Stop("DELETE", "api/v1/channels/<uuid:channel_id>", ADMIN, a_channel),
    *(Stop("POST", f"webhooks/<uuid:webhook_id>/{verb}", ADMIN, a_webhook) for verb in ("change", "rotate", "test")),
    *(Stop("POST", f"api/v1/webhooks/<uuid:webhook_id>/{verb}", ADMIN, a_webhook) for verb in ("rotate", "test")),
    Stop("PUT", "api/v1/webhooks/<uuid:webhook_id>", ADMIN, a_webhook),
]
