from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from approvals.models.candidates import Candidate
from memory.models.base import Record


class Omission(models.TextChoices):
    """Why a reader proposed nothing from a part of a message."""

    SMALL_TALK = "small_talk", _("Nothing to remember")
    QUESTION = "question", _("A question")
    REQUEST = "request", _("A request for this task")
    PASSING = "passing", _("Only true for the moment")
    UNCLEAR = "unclear", _("Unclear who or what is meant")
    PASTE = "paste", _("Pasted or quoted text")
    ENVELOPE = "envelope", _("Text added by the chat app")
    ROLE_PLAY = "role_play", _("Role play")
    HYPOTHETICAL = "hypothetical", _("A what-if, not a fact")
    JOKE = "joke", _("Not meant seriously")
    TAKEN_BACK = "taken_back", _("Taken back")
    FORGET = "forget", _("Asks not to be remembered")
    TOO_LONG = "too_long", _("Too long to be a memory")
    REFUSED_BEFORE = "refused_before", _("Builds on words that a reviewer turned down or changed")
    ATTACHMENT = "attachment", _("An image, file or other part that is not text")
    NOT_PICKED = "not_picked", _("The LLM found nothing to remember")
    MISQUOTED = "misquoted", _("The LLM proposed something, but its quote is not in the chat")


class Conversation(Record):
    """The messages that one account sent about one chat."""

    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="conversations")
    writer = models.ForeignKey("memory.Account", models.PROTECT, related_name="+")
    task = models.CharField(max_length=200, blank=True)
    pipeline = models.CharField(max_length=200, blank=True)
    active_at = models.DateTimeField(default=timezone.now, help_text="When its last new message came.")

    class Meta:
        indexes = [
            models.Index(fields=["scope", "writer", "task", "pipeline", "active_at"]),
            models.Index(fields=["created_at", "id"]),
        ]


class Reading(Record):
    """One call that sent messages, and the job of reading those of them that were new."""

    class State(models.TextChoices):
        RUNNING = "running", _("Being read")
        DONE = "done", _("Read")
        FAILED = "failed", _("Stopped")

    class Failure(models.TextChoices):
        CLEARED = "cleared", _("The scope was cleared before these messages were read.")
        NO_RIGHT = "no_right", _("The sender may no longer propose in this scope.")
        FAULT = "fault", _("Reading failed again and again. Send the messages again, and see the server's log.")

    conversation = models.ForeignKey(Conversation, models.PROTECT, related_name="readings")
    entrance = models.CharField(max_length=20, choices=Candidate.Entrance)
    token = models.ForeignKey("memory.Token", models.PROTECT, null=True, related_name="+")
    scope_epoch = models.PositiveIntegerField()
    infer = models.BooleanField(default=True, help_text="If false, each message is proposed as it is.")
    metadata = models.JSONField(default=dict, help_text="For its candidates. Emptied when the reading ends.")
    valid_until = models.DateTimeField(null=True)
    state = models.CharField(max_length=20, choices=State, default=State.RUNNING)
    failure = models.CharField(max_length=20, choices=Failure, blank=True)
    attempts = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, help_text="No worker takes it before then.")

    class Meta:
        indexes = [models.Index(fields=["created_at"], condition=Q(state="running"), name="running_readings")]


class Turn(Record):
    """One message. Its text is evidence, so that forgetting reaches it; the row itself holds none."""

    class Role(models.TextChoices):
        USER = "user", _("User")
        ASSISTANT = "assistant", _("Assistant")
        SYSTEM = "system", _("System prompt")
        TOOL = "tool", _("Tool output")
        OTHER = "other", _("Unknown role")

    class Reader(models.TextChoices):
        BUILT_IN = "built_in", _("Built-in reader")
        LLM = "llm", _("LLM")
        VERBATIM = "verbatim", _("Proposed as sent")

    conversation = models.ForeignKey(Conversation, models.PROTECT, related_name="turns")
    reading = models.ForeignKey(Reading, models.PROTECT, related_name="turns")
    position = models.PositiveIntegerField()
    follows = models.PositiveIntegerField(
        null=True, help_text="The position of the message before it. An edited history branches."
    )
    role = models.CharField(max_length=20, choices=Role)
    digest = models.CharField(max_length=64, db_index=True, help_text="Recognises the message when it is sent again.")
    evidence = models.OneToOneField("memory.Evidence", models.PROTECT, null=True, related_name="turn")
    reader = models.CharField(max_length=20, choices=Reader, blank=True, help_text="Empty until it is read.")
    llm_failure = models.CharField(max_length=20, blank=True, help_text="Why the built-in reader took over.")
    omitted = models.JSONField(default=list, help_text="Parts that were left out: start, end and the reason's code.")
    candidates = models.ManyToManyField(Candidate, related_name="turns")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["conversation", "position"], name="one_turn_per_position")]

    @property
    def text(self) -> str:
        return self.evidence.text if self.evidence and self.evidence.is_readable else ""
