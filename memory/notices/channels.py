"""Chat channels that get a scope's notices: adding, testing and removing them, and posting to them."""

from base64 import urlsafe_b64encode
from typing import Annotated
from urllib.parse import urljoin
from uuid import UUID

from celery import shared_task
from cryptography.fernet import Fernet
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field, StringConstraints

from memory.access import Access, Right
from memory.core.digests import digest
from memory.core.inputs import Input, Key, Name
from memory.core.jobs import enqueue
from memory.core.messages import Message
from memory.events import EventType
from memory.models import Account, Channel, ChannelPost, Notice, Scope
from memory.models.notices import word_notice
from memory.notices.chat_services import check_service, send_text
from memory.notices.mail import DEFAULT_URL, GIVE_UP_AFTER, RETRY_AFTER, SLICE
from memory.scopes.tree import ensure_saved, filter_within, get_scope, list_lineage_keys

CHANNEL_ADDED = EventType("channel.added", gettext_lazy("Chat channel added"))
CHANNEL_REMOVED = EventType("channel.removed", gettext_lazy("Chat channel removed"))


class NewChannel(Input):
    scope: Key
    name: Name
    url: Annotated[str, StringConstraints(max_length=2000, strip_whitespace=True)] = Field(
        description="The service's incoming-webhook address, or its Apprise URL. It is never shown again."
    )
    topics: list[Notice.Topic] = Field(list(Notice.Topic), min_length=1)


def find_channels(access: Access, scope: str | None) -> QuerySet[Channel]:
    access.require_anywhere(Right.MANAGE)
    return filter_within(access.restrict(Channel.objects.select_related("scope"), Right.MANAGE), access, scope)


def add_channel(new: NewChannel, *, actor: Account) -> Channel:
    """The channel is written to in the language of this request."""
    scope, service = get_scope(Access(actor), new.scope, Right.MANAGE), check_service(new.url)
    with transaction.atomic():
        channel = Channel.objects.create(
            scope=ensure_saved(scope, actor=actor),
            name=new.name,
            service=service,
            sealed_url=_make_cipher().encrypt(new.url.encode()).decode(),
            topics=sorted(set(new.topics)),
            language=translation.get_language(),
        )
        CHANNEL_ADDED.record(actor=actor, scope_id=channel.scope_id, subject_id=channel.pk, topics=channel.topics)
    return channel


@transaction.atomic
def remove_channel(pk: UUID, *, actor: Account) -> None:
    channel = Access(actor).get(Channel.objects.all(), pk, Right.MANAGE)
    CHANNEL_REMOVED.record(actor=actor, scope_id=channel.scope_id, subject_id=channel.pk)
    channel.delete()


def send_test_post(pk: UUID, *, actor: Account) -> bool:
    channel = Access(actor).get(Channel.objects.all(), pk, Right.MANAGE)
    with translation.override(channel.language):
        return _send(
            channel, _("This is a test. Notices about %(scope)s will arrive here.") % {"scope": channel.scope.label}
        )


def post_to_channels(scope: Scope, topic: Notice.Topic, message: Message, path: str, occasion: str) -> None:
    """Queue a notice for the channels of this scope and of those above it."""
    for channel in Channel.objects.filter(scope__key__in=list_lineage_keys(scope.key)):
        queue_post(channel, topic, message, path, occasion)


def queue_post(channel: Channel, topic: Notice.Topic, message: Message, path: str, occasion: str = "") -> None:
    """Queue a notice if the channel takes its topic, and has not had this `occasion`."""
    if topic in channel.topics:
        post = ChannelPost(channel=channel, code=message.code, values=message.values, path=path, occasion=occasion)
        ChannelPost.objects.bulk_create([post], ignore_conflicts=True)
        enqueue(send_posts)


@shared_task
def send_posts() -> None:
    now = timezone.now()
    ChannelPost.objects.filter(created_at__lt=now - GIVE_UP_AFTER).delete()
    due = ChannelPost.objects.filter(due_at__lte=now).select_related("channel")
    for post in due.order_by("due_at", "created_at")[:SLICE]:
        # Moving the time keeps other workers off the row, and brings it back if this one fails.
        if not due.filter(pk=post.pk).update(due_at=now + RETRY_AFTER):
            continue
        with translation.override(post.channel.language):
            is_sent = _send(post.channel, word_notice(Message(post.code, post.values)), post.path)
        if is_sent:
            ChannelPost.objects.filter(pk=post.pk).update(due_at=None)
        else:
            due.filter(channel=post.channel).update(due_at=now + RETRY_AFTER)


def _send(channel: Channel, text: str, path: str = "") -> bool:
    url = _make_cipher().decrypt(channel.sealed_url).decode()
    is_sent = send_text(url, text, urljoin(settings.HAROCUE_URL or DEFAULT_URL, path))
    Channel.objects.filter(pk=channel.pk).update(tried_at=timezone.now(), is_failing=not is_sent)
    return is_sent


def _make_cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(bytes.fromhex(digest("channel"))))
