"""Which events are sent, and in what words. The format is Standard Webhooks."""

import base64
from typing import Any

from django.db.models import Q
from django.utils import timezone
from pydantic_core import to_json
from standardwebhooks import Webhook as Signer

from approvals.ladder.levels import LEVEL_CHANGED
from approvals.models import Lane
from audit.models import Delivery, Webhook
from memory.claims.changes import MARK_LIFTED
from memory.core.digests import digest
from memory.models import Event, Mark

ABOUT_CLAIMS = (
    "written",
    "superseded",
    "retracted",
    "quarantined",
    "conflict",
    "support_lost",
    "forgotten",
)
# A flag changes nothing that is served, and one incident can lift thousands.
IS_SENT = (
    Q(action__in=[f"claim.{change}" for change in ABOUT_CLAIMS])
    | Q(action=MARK_LIFTED.action, details__kind__in=[kind for kind in Mark.Kind.values if kind != Mark.Kind.FLAGGED])
    | Q(action__in=["incident.opened", "incident.settled"])
    | Q(action=LEVEL_CHANGED.action, details__before=Lane.Level.ALLOWLISTED)
)


def type_of(event: Event) -> str:
    return "lane.demoted" if event.action == LEVEL_CHANGED.action else event.action


def secret_of(webhook: Webhook) -> str:
    return "whsec_" + base64.b64encode(bytes.fromhex(digest("webhook", webhook.pk))).decode()


def signed(delivery: Delivery) -> tuple[str, dict[str, str]]:
    """The body and its headers. The id is the same at each attempt, so a receiver can drop a repeat."""
    event, now, message_id = delivery.event, timezone.now(), f"msg_{delivery.pk.hex}"
    kind = event.action.partition(".")[0]
    data: dict[str, Any] = {
        "scope": event.scope.key,
        f"{kind}_id": event.claim_id if kind == "claim" else event.subject_id,
    }
    body = to_json({"type": type_of(event), "timestamp": event.created_at, "data": data}).decode()
    return body, {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(secret_of(delivery.webhook)).sign(message_id, now, body),
    }
