"""Delivering webhooks at least once: a delivery is a row, marked done only after its receiver has answered."""

import time
from datetime import timedelta
from uuid import UUID

import httpx
from celery import shared_task
from django.db import transaction
from django.utils import timezone

from audit.ledger.sealing import current_head
from audit.models import Delivery, Webhook
from audit.webhooks.messages import IS_SENT, sign_delivery
from memory.core import addresses
from memory.models import Event, Scope

BACK_OFF = [timedelta(minutes=minutes) for minutes in (0.1, 1, 5, 30, 120, 300, 600, 840, 1200, 1440)]
LEASE = timedelta(minutes=2)
LOG_KEPT = timedelta(days=30)
EVENTS_A_TURN = 20_000
TURN_SECONDS = 4


@shared_task
def deliver_webhooks() -> None:
    head = current_head().size
    for webhook_id in Webhook.objects.filter(position__lt=head).values_list("pk", flat=True):
        _queue_deliveries(webhook_id, head)
    owed = Delivery.objects.filter(due_at__lte=timezone.now()).select_related("webhook", "event__scope")
    for webhook_id in list(owed.values_list("webhook", flat=True).distinct()):
        # A failure ends a webhook's turn, so that one dead receiver does not hold up the others.
        turn_ends = time.monotonic() + TURN_SECONDS
        while delivery := owed.filter(webhook=webhook_id).order_by("due_at", "event").first():
            if not _attempt_delivery(delivery) or time.monotonic() > turn_ends:
                break


@shared_task
def prune_deliveries() -> None:
    Delivery.objects.filter(delivered_at__lt=timezone.now() - LOG_KEPT).delete()


@transaction.atomic
def _queue_deliveries(webhook_id: UUID, head: int) -> None:
    """Create deliveries for newly sealed events. Event ids commit out of order; seal positions do not."""
    for webhook in Webhook.objects.select_for_update(no_key=True).filter(pk=webhook_id, position__lt=head):
        reached, now = min(head, webhook.position + EVENTS_A_TURN), timezone.now()
        events = Event.objects.filter(
            IS_SENT,
            seal__position__range=(webhook.position + 1, reached),
            scope__in=Scope.objects.filter(webhook.scope.subtree()),
            created_at__gte=webhook.created_at,
        )
        Delivery.objects.bulk_create(
            Delivery(webhook=webhook, event_id=pk, created_at=at, due_at=now)
            for pk, at in events.values_list("pk", "created_at")
        )
        webhook.position = reached
        webhook.save(update_fields=["position"])


def _attempt_delivery(delivery: Delivery) -> bool:
    row, attempts = Delivery.objects.filter(pk=delivery.pk), delivery.attempts + 1
    if not row.filter(attempts=delivery.attempts).update(due_at=timezone.now() + LEASE, attempts=attempts):
        return False  # another worker has it
    status_code, failure = send_message(delivery.webhook, *sign_delivery(delivery))
    now = timezone.now()
    due_at = now + BACK_OFF[attempts - 1] if failure and attempts <= len(BACK_OFF) else None
    row.update(status_code=status_code, failure=failure, due_at=due_at, delivered_at=None if failure else now)
    return not failure


def send_message(webhook: Webhook, body: str, headers: dict[str, str]) -> tuple[int | None, str]:
    """Return the status code, and the kind of failure if any."""
    try:
        status_code = addresses.post(httpx.URL(webhook.url), body, headers)
    except addresses.PrivateTargetError:
        return None, Delivery.Failure.PRIVATE
    except (OSError, httpx.HTTPError, httpx.InvalidURL):
        return None, Delivery.Failure.UNREACHABLE
    return status_code, "" if httpx.codes.is_success(status_code) else Delivery.Failure.STATUS
