"""Which events are sent, and their bodies and signatures, in the Standard Webhooks format."""

import base64
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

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

ROTATION_OVERLAP = timedelta(hours=24)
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


def get_message_type(event: Event) -> str:
    return "lane.demoted" if event.action == LEVEL_CHANGED.action else event.action


def derive_secret(webhook: Webhook, version: int | None = None) -> str:
    """Return the signing secret, by default the current one."""
    version = webhook.secret_version if version is None else version
    key = digest("webhook", webhook.pk, version) if version else digest("webhook", webhook.pk)
    return "whsec_" + base64.b64encode(bytes.fromhex(key)).decode()


def sign_delivery(delivery: Delivery) -> tuple[str, dict[str, str]]:
    """Return the body and its headers. The id is the same at each attempt, so a receiver can drop a repeat."""
    event = delivery.event
    kind = event.action.partition(".")[0]
    data = {"scope": event.scope.key, f"{kind}_id": event.claim_id if kind == "claim" else event.subject_id}
    return _sign(
        delivery.webhook, delivery.pk, {"type": get_message_type(event), "timestamp": event.created_at, "data": data}
    )


def sign_test(webhook: Webhook) -> tuple[str, dict[str, str]]:
    message = {"type": "webhook.test", "timestamp": timezone.now(), "data": {"scope": webhook.scope.key}}
    return _sign(webhook, uuid4(), message)


def _sign(webhook: Webhook, pk: UUID, message: dict[str, Any]) -> tuple[str, dict[str, str]]:
    body, now, message_id = to_json(message).decode(), timezone.now(), f"msg_{pk.hex}"
    secrets = [derive_secret(webhook)]
    if webhook.rotated_at and now < webhook.rotated_at + ROTATION_OVERLAP:
        secrets.append(derive_secret(webhook, webhook.secret_version - 1))
    return body, {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(Signer(secret).sign(message_id, now, body) for secret in secrets),
    }
