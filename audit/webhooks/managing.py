"""What an admin does with webhooks."""

from typing import Annotated
from uuid import UUID

import httpx
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import StringConstraints

from audit.ledger.sealing import current_head
from audit.models import Delivery, Webhook
from audit.webhooks.delivering import deliver_webhooks
from audit.webhooks.targets import PrivateTargetError, addresses_of
from memory.access import Access, Right
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Key
from memory.core.jobs import enqueue
from memory.events import EventType
from memory.models import Account
from memory.scopes.tree import get_scope, made, within

WEBHOOK_ADDED = EventType("webhook.added", gettext_lazy("Webhook added"))
WEBHOOK_REMOVED = EventType("webhook.removed", gettext_lazy("Webhook removed"))
DELIVERY_RETRIED = EventType("webhook.retried", gettext_lazy("Delivery retried"))


class NewWebhook(Input):
    scope: Key
    url: Annotated[str, StringConstraints(max_length=2000, strip_whitespace=True)]


def find_webhooks(access: Access, scope: str | None) -> QuerySet[Webhook]:
    return within(access.restrict(Webhook.objects.select_related("scope"), Right.MANAGE), access, scope)


def get_webhook(access: Access, webhook_id: UUID) -> Webhook:
    return access.get(Webhook.objects.all(), webhook_id, Right.MANAGE)


def deliveries_of(webhook: Webhook) -> QuerySet[Delivery]:
    return webhook.deliveries.select_related("event__scope")


def add_webhook(new: NewWebhook, *, actor: Account) -> Webhook:
    scope = get_scope(Access(actor), new.scope, Right.MANAGE)
    _check_address(new.url)
    with transaction.atomic():
        webhook = Webhook.objects.create(scope=made(scope, actor=actor), url=new.url, position=current_head().size)
        WEBHOOK_ADDED.record(actor=actor, scope_id=webhook.scope_id, subject_id=webhook.pk)
    return webhook


@transaction.atomic
def remove_webhook(webhook_id: UUID, *, actor: Account) -> None:
    webhook = get_webhook(Access(actor), webhook_id)
    WEBHOOK_REMOVED.record(actor=actor, scope_id=webhook.scope_id, subject_id=webhook.pk)
    webhook.delete()


@transaction.atomic
def retry(webhook_id: UUID, delivery_id: UUID | None = None, *, actor: Account) -> int:
    """One delivery, or all that have not gone through."""
    webhook = get_webhook(Access(actor), webhook_id)
    chosen = webhook.deliveries.filter(pk=delivery_id) if delivery_id else webhook.deliveries.exclude(failure="")
    count = chosen.update(due_at=timezone.now())
    DELIVERY_RETRIED.record(actor=actor, scope_id=webhook.scope_id, subject_id=webhook.pk, count=count)
    enqueue(deliver_webhooks)
    return count


def _check_address(written: str) -> None:
    try:
        url = httpx.URL(written)
        if url.scheme not in ("http", "https") or not url.host or url.userinfo or not 0 < (url.port or 80) < 2**16:
            raise httpx.InvalidURL(written)
        addresses_of(url)
    except (httpx.InvalidURL, UnicodeError):
        raise InvalidError("url", _("It must be an http or https address, with no password in it.")) from None
    except OSError:
        raise InvalidError("url", _("Its host name is unknown.")) from None
    except PrivateTargetError:
        raise InvalidError("url", _("It is a private address, which takes HAROCUE_WEBHOOKS_ALLOW_PRIVATE.")) from None
