"""Telling people what they should know, in the ways that each has chosen."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from memory.core.errors import NotFoundError
from memory.core.inputs import Input, Moment
from memory.core.jobs import enqueue
from memory.core.messages import Message
from memory.events import EventType
from memory.models import Account, Notice, Scope
from memory.notices.channels import post_to_channels
from memory.notices.mail import can_mail
from memory.notices.tasks import send_mail
from memory.scopes.tree import get_home_scope

DELIVERIES_CHANGED = EventType("account.notices_changed", gettext_lazy("Notice settings changed"))


class Deliveries(Input):
    topics: dict[Notice.Topic, Notice.Delivery]


class Seen(Input):
    until: Moment | None = None


def notify(
    people: Iterable[Account],
    topic: Notice.Topic,
    message: Message,
    path: str = "",
    *,
    occasion: str = "",
    scope: Scope | None = None,
) -> None:
    """Create a notice for each person, once per `occasion`. With a `scope`, post it to that scope's channels too."""
    if scope:
        post_to_channels(scope, topic, message, path, occasion)
    now = timezone.now()
    told = {"topic": topic, "code": message.code, "values": message.values, "path": path}
    notices = [
        Notice(recipient=person, occasion=occasion, mail_due_at=now if _wants_mail(person, topic) else None, **told)
        for person in set(people)
        if person.is_person and get_delivery(person, topic) != Notice.Delivery.OFF
    ]
    Notice.objects.bulk_create(notices, batch_size=500, ignore_conflicts=True)
    if any(notice.mail_due_at for notice in notices):
        enqueue(send_mail)


def get_delivery(person: Account, topic: Notice.Topic) -> Notice.Delivery:
    return Notice.Delivery(person.deliveries.get(topic, Notice.Delivery.MAIL))


def get_deliveries(person: Account) -> Deliveries:
    return Deliveries(topics={topic: get_delivery(person, topic) for topic in Notice.Topic})


@transaction.atomic
def choose_deliveries(chosen: Deliveries, *, actor: Account) -> None:
    """Save how the named topics reach this person. Other topics stay as they are."""
    actor.deliveries |= chosen.topics
    actor.save(update_fields=["deliveries"])
    DELIVERIES_CHANGED.record(actor=actor, scope_id=get_home_scope(actor).pk, subject_id=actor.pk, topics=chosen.topics)


def choose_language(language: str, *, actor: Account) -> None:
    """Save the language of a person's mail. This changes no right and no memory, so it writes no event."""
    actor.language = language
    actor.save(update_fields=["language"])


def find_unread(person: Account) -> QuerySet[Notice]:
    return person.notices.filter(read_at=None)


def mark_read(pk: UUID, *, actor: Account) -> Notice:
    find_unread(actor).filter(pk=pk).update(read_at=timezone.now())
    notice = actor.notices.filter(pk=pk).first()
    if notice is None:
        raise NotFoundError
    return notice


def mark_all_read(seen: Seen, *, actor: Account) -> None:
    """Mark notices as read, except those that arrived after the list was shown."""
    now = timezone.now()
    find_unread(actor).filter(created_at__lte=seen.until or now).update(read_at=now)


def _wants_mail(person: Account, topic: Notice.Topic) -> bool:
    return can_mail(person) and get_delivery(person, topic) == Notice.Delivery.MAIL
