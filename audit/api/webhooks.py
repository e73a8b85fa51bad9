from datetime import datetime
from typing import Literal
from uuid import UUID

from ninja import Query, Router, Status

from audit.models import Delivery, Webhook
from audit.webhooks import managing
from audit.webhooks.messages import derive_secret, get_message_type
from memory.api.base import ApiRequest, Listing, Output, Paging, ScopedPaging
from memory.core.inputs import Input

router = Router(tags=["Webhooks"])


class WebhookOut(Output):
    id: UUID
    scope: str
    url: str
    disabled_at: datetime | None

    @classmethod
    def of(cls, webhook: Webhook) -> "WebhookOut":
        return cls(id=webhook.pk, scope=webhook.scope.key, url=webhook.url, disabled_at=webhook.disabled_at)


class NewWebhookOut(WebhookOut):
    secret: str


class DeliveryOut(Output):
    id: UUID
    type: str
    state: Literal["owed", "delivered", "failed"]
    attempts: int
    status_code: int | None
    failure: Delivery.Failure | None
    created_at: datetime
    due_at: datetime | None

    @classmethod
    def of(cls, delivery: Delivery) -> "DeliveryOut":
        plain = {name: getattr(delivery, name) for name in cls.model_fields.keys() - {"type", "failure"}}
        return cls(**plain, type=get_message_type(delivery.event), failure=delivery.failure or None)


class Retry(Input):
    delivery_id: UUID | None = None


class WebhookTest(Output):
    status_code: int | None
    failure: Delivery.Failure | None


class Retried(Output):
    retried: int


@router.post("/webhooks", response={201: NewWebhookOut})
def add_webhook(request: ApiRequest, body: managing.NewWebhook) -> Status[NewWebhookOut]:
    """The signing secret is shown this once."""
    webhook = managing.add_webhook(body, actor=request.auth.account)
    return Status(201, NewWebhookOut(**WebhookOut.of(webhook).model_dump(), secret=derive_secret(webhook)))


@router.get("/webhooks", response=Listing[WebhookOut])
def list_webhooks(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[WebhookOut]:
    return Listing.of(managing.find_webhooks(request.access, query.scope), query, WebhookOut.of)


@router.put("/webhooks/{uuid:webhook_id}", response=WebhookOut)
def change_webhook(request: ApiRequest, webhook_id: UUID, body: managing.NewWebhook) -> WebhookOut:
    """The secret stays the same."""
    return WebhookOut.of(managing.change_webhook(webhook_id, body, actor=request.auth.account))


@router.post("/webhooks/{uuid:webhook_id}/rotate", response=NewWebhookOut)
def rotate_webhook_secret(request: ApiRequest, webhook_id: UUID) -> NewWebhookOut:
    """The new secret is shown this once. For 24 hours, messages carry the old one's signature too."""
    webhook = managing.rotate_secret(webhook_id, actor=request.auth.account)
    return NewWebhookOut(**WebhookOut.of(webhook).model_dump(), secret=derive_secret(webhook))


@router.post("/webhooks/{uuid:webhook_id}/test", response=WebhookTest)
def try_webhook(request: ApiRequest, webhook_id: UUID) -> WebhookTest:
    """Sends a signed `webhook.test` message now, and does not retry it."""
    answer = managing.send_test(webhook_id, actor=request.auth.account)
    failure = Delivery.Failure(answer.failure) if answer.failure else None
    return WebhookTest(status_code=answer.status_code, failure=failure)


@router.delete("/webhooks/{uuid:webhook_id}", response={204: None})
def remove_webhook(request: ApiRequest, webhook_id: UUID) -> Status[None]:
    managing.remove_webhook(webhook_id, actor=request.auth.account)
    return Status(204, None)


@router.get("/webhooks/{uuid:webhook_id}/deliveries", response=Listing[DeliveryOut])
def list_deliveries(request: ApiRequest, webhook_id: UUID, query: Query[Paging]) -> Listing[DeliveryOut]:
    """Newest first."""
    deliveries = managing.find_deliveries(managing.get_webhook(request.access, webhook_id))
    return Listing.of(deliveries, query, DeliveryOut.of, newest_first=True)


@router.post("/webhooks/{uuid:webhook_id}/retry", response=Retried)
def retry_deliveries(request: ApiRequest, webhook_id: UUID, body: Retry) -> Retried:
    """One delivery, or with no `delivery_id` all that have failed."""
    return Retried(retried=managing.retry_deliveries(webhook_id, body.delivery_id, actor=request.auth.account))
