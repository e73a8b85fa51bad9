"""Adding, editing, testing and removing webhooks, and rotating their secrets."""

from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy
from pydantic import StringConstraints

from audit.ledger.sealing import get_head
from audit.models import Delivery, Webhook
from audit.webhooks.delivering import ReceiverAnswer, deliver_webhooks, send_message
from audit.webhooks.messages import sign_test
from memory.access import Access, Right
from memory.core.addresses import check_address
from memory.core.inputs import Input, Key
from memory.core.jobs import enqueue
from memory.events import EventType
from memory.models import Account, Scope
from memory.scopes.tree import ensure_saved, filter_within, get_scope

WEBHOOK_ADDED = EventType("webhook.added", gettext_lazy("Webhook added"))
WEBHOOK_REMOVED = EventType("webhook.removed", gettext_lazy("Webhook removed"))
WEBHOOK_CHANGED = EventType("webhook.changed", gettext_lazy("Webhook changed"))
SECRET_ROTATED = EventType("webhook.secret_rotated", gettext_lazy("Webhook secret replaced"))
DELIVERY_RETRIED = EventType("webhook.retried", gettext_lazy("Delivery retried"))


class NewWebhook(Input):
    scope: Key
    url: Annotated[str, StringConstraints(max_length=2000, strip_whitespace=True)]


def find_webhooks(access: Access, scope: str | None) -> QuerySet[Webhook]:
    return filter_within(access.restrict(Webhook.objects.select_related("scope"), Right.MANAGE), access, scope)


def get_webhook(access: Access, webhook_id: UUID) -> Webhook:
    return access.get(Webhook.objects.all(), webhook_id, Right.MANAGE)


def find_deliveries(webhook: Webhook) -> QuerySet[Delivery]:
    return webhook.deliveries.select_related("event__scope")


def add_webhook(new: NewWebhook, *, actor: Account) -> Webhook:
    scope = get_scope(Access(actor), new.scope, Right.MANAGE)
    check_address(new.url)
    with transaction.atomic():
        webhook = Webhook.objects.create(scope=ensure_saved(scope, actor=actor), url=new.url, position=get_head().size)
        WEBHOOK_ADDED.record(actor=actor, scope_id=webhook.scope_id, subject_id=webhook.pk)
    return webhook


def change_webhook(webhook_id: UUID, new: NewWebhook, *, actor: Account) -> Webhook:
    """Change the address or the scope. The secret stays, and deliveries that are owed go to the new address."""
    access = Access(actor)
    webhook, scope = get_webhook(access, webhook_id), get_scope(access, new.scope, Right.MANAGE)
    check_address(new.url)
    with transaction.atomic():
        if not scope.contains(webhook.scope):
            # The new scope's admins will read the log, and may not know of other scopes.
            webhook.deliveries.exclude(event__scope__in=Scope.objects.filter(scope.subtree())).delete()
        webhook.scope, webhook.url = ensure_saved(scope, actor=actor), new.url
        webhook.save(update_fields=["scope", "url"])
        _resume_deliveries(webhook)
        WEBHOOK_CHANGED.record(actor=actor, scope_id=webhook.scope_id, subject_id=webhook.pk)
    return webhook


@transaction.atomic
def rotate_secret(webhook_id: UUID, *, actor: Account) -> Webhook:
    rows = Webhook.objects.select_for_update(no_key=True, of=["self"])
    webhook = Access(actor).get(rows, webhook_id, Right.MANAGE)
    webhook.secret_version, webhook.rotated_at = webhook.secret_version + 1, timezone.now()
    webhook.save(update_fields=["secret_version", "rotated_at"])
    SECRET_ROTATED.record(actor=actor, scope_id=webhook.scope_id, subject_id=webhook.pk)
    return webhook


def send_test(webhook_id: UUID, *, actor: Account) -> ReceiverAnswer:
    """Send a `webhook.test` message now."""
    webhook = get_webhook(Access(actor), webhook_id)
    return send_message(webhook, *sign_test(webhook))


@transaction.atomic
def remove_webhook(webhook_id: UUID, *, actor: Account) -> None:
    webhook = get_webhook(Access(actor), webhook_id)
    WEBHOOK_REMOVED.record(actor=actor, scope_id=webhook.scope_id, subject_id=webhook.pk)
    webhook.delete()


@transaction.atomic
def retry_deliveries(webhook_id: UUID, delivery_id: UUID | None = None, *, actor: Account) -> int:
    """Send one delivery again, or all that have failed, and return their number."""
    webhook = get_webhook(Access(actor), webhook_id)
    chosen = webhook.deliveries.filter(pk=delivery_id) if delivery_id else webhook.deliveries.exclude(failure="")
    count = chosen.update(due_at=timezone.now())
    _resume_deliveries(webhook)
    DELIVERY_RETRIED.record(actor=actor, scope_id=webhook.scope_id, subject_id=webhook.pk, count=count)
    enqueue(deliver_webhooks)
    return count


def _resume_deliveries(webhook: Webhook) -> None:
    webhook.disabled_at = webhook.paused_until = None
    webhook.save(update_fields=["disabled_at", "paused_until"])
