from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from memory.core.messages import Message
from memory.models.base import Record
from memory.models.scopes import Scope


def word_notice(message: Message) -> str:
    """Put a notice into words, with names such as "Project shop" in place of its scopes' keys."""
    names = {
        name: Scope.objects.for_display(key).label for name, key in message.values.items() if name in ("scope", "area")
    }
    return str(Message(message.code, message.values | names))


class Mailable(Record):
    mail_due_at = models.DateTimeField(null=True, db_index=True, help_text="Null unless an e-mail is owed.")

    class Meta:
        abstract = True


class Notice(Mailable):
    """Something that a person is told. It names accounts and scopes, never memory text."""

    class Topic(models.TextChoices):
        ACCESS = "access", _("Changes of access")
        PROMOTION = "promotion", _("An agent earns trust")
        DEMOTION = "demotion", _("An agent loses trust")
        DIGEST = "digest", _("Daily reminder of candidates that have waited too long")
        INCIDENT = "incident", _("Incidents")
        SCORECARD = "scorecard", _("The monthly scorecard")
        JUDGING = "judging", _("Candidates that cannot be checked")

    class Delivery(models.TextChoices):
        MAIL = "mail", _("Here and by e-mail")
        PAGE = "page", _("Here only")
        OFF = "off", _("Off")

    recipient = models.ForeignKey("memory.Account", models.PROTECT, related_name="notices")
    topic = models.CharField(max_length=20, choices=Topic)
    code = models.CharField(max_length=100)
    values = models.JSONField(default=dict)
    path = models.CharField(max_length=1000, blank=True, help_text="The page to open.")
    occasion = models.CharField(max_length=200, blank=True, help_text="If given, nobody is told of it twice.")
    read_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["recipient", "created_at"]),
            models.Index(fields=["recipient"], condition=models.Q(read_at=None), name="unread_notices"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["occasion", "recipient"], condition=~models.Q(occasion=""), name="one_notice_per_occasion"
            )
        ]

    @property
    def message(self) -> Message:
        return Message(self.code, self.values)

    @property
    def text(self) -> str:
        return word_notice(self.message)


class Channel(Record):
    """A team chat that gets the notices about a scope and the scopes below it."""

    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="channels")
    name = models.CharField(max_length=200)
    service = models.CharField(max_length=100)
    sealed_url = models.TextField(help_text="Encrypted, since it lets anyone post there.")
    topics = models.JSONField()
    language = models.CharField(max_length=20)
    tried_at = models.DateTimeField(null=True)
    is_failing = models.BooleanField(default=False)

    @property
    def topic_labels(self) -> list[str]:
        return [str(topic.label) for topic in Notice.Topic if topic in self.topics]


class ChannelPost(Record):
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="posts")
    code = models.CharField(max_length=100)
    values = models.JSONField()
    path = models.CharField(max_length=1000, blank=True)
    occasion = models.CharField(max_length=200, blank=True)
    due_at = models.DateTimeField(null=True, default=timezone.now, help_text="Null once it is sent.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["occasion", "channel"], condition=~models.Q(occasion=""), name="one_post_per_occasion"
            )
        ]
