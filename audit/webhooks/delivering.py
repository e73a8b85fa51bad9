"""Delivering webhooks at least once: a delivery is a row, marked done only after its receiver has answered."""

import time
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

import httpx
from celery import shared_task
from django.db import transaction
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from audit.ledger.sealing import get_head
from audit.models import Delivery, Webhook
from audit.webhooks.messages import IS_SENT, sign_delivery
from memory.core import addresses
from memory.models import Event, Scope

BACK_OFF = [timedelta(minutes=minutes) for minutes in (0.1, 1, 5, 30, 120, 300, 600, 840, 1200, 1440)]
LEASE = timedelta(minutes=2)
LOG_KEPT = timedelta(days=30)
EVENTS_A_TURN = 20_000
TURN_SECONDS = 4
LONGEST_PAUSE = timedelta(days=1)


@dataclass(frozen=True)
class ReceiverAnswer:
    status_code: int | None
    failure: str  # a `Delivery.Failure`, or empty
    retry_after: timedelta | None = None


@shared_task
def deliver_webhooks() -> None:
    head = get_head().size
    listening = Webhook.objects.filter(disabled_at=None).exclude(paused_until__gt=timezone.now())
    for webhook_id in listening.filter(position__lt=head).values_list("pk", flat=True):
        _queue_deliveries(webhook_id, head)
    owed = Delivery.objects.filter(due_at__lte=timezone.now()).select_related("webhook", "event__scope")
    for webhook_id in list(owed.filter(webhook__in=listening).values_list("webhook", flat=True).distinct()):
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
    answer = send_message(delivery.webhook, *sign_delivery(delivery))
    now, failure, webhook = timezone.now(), answer.failure, Webhook.objects.filter(pk=delivery.webhook_id)
    if answer.status_code == httpx.codes.GONE:
        webhook.filter(url=delivery.webhook.url).update(disabled_at=now)
    elif failure and answer.retry_after:
        webhook.update(paused_until=now + answer.retry_after)
    due_at = now + BACK_OFF[attempts - 1] if failure and attempts <= len(BACK_OFF) else None
    row.update(status_code=answer.status_code, failure=failure, due_at=due_at, delivered_at=None if failure else now)
    return not failure


def send_message(webhook: Webhook, body: str, headers: dict[str, str]) -> ReceiverAnswer:
    try:
        response = addresses.post(httpx.URL(webhook.url), body, headers)
    except addresses.PrivateTargetError:
        return ReceiverAnswer(None, Delivery.Failure.PRIVATE)
    except (OSError, httpx.HTTPError, httpx.InvalidURL):
        return ReceiverAnswer(None, Delivery.Failure.UNREACHABLE)
    failure = "" if response.is_success else Delivery.Failure.STATUS
    return ReceiverAnswer(response.status_code, failure, _parse_retry_after(response.headers.get("Retry-After", "")))


def _parse_retry_after(header: str) -> timedelta | None:
    """The header holds seconds or a date."""
    seconds = float(header) if header.isdecimal() else (parse_http_date_safe(header) or 0) - time.time()
    return timedelta(seconds=min(seconds, LONGEST_PAUSE.total_seconds())) if seconds > 0 else None
