from uuid import UUID

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from memory.models.base import Record
from memory.models.signatures import SignatureField

# The counterexample check finds a piece of evidence by how it opens.
INDEXED_CHARACTERS = 2_000


class Evidence(Record):
    """Original text. It is erased or expires, and is never edited."""

    class Kind(models.TextChoices):
        APPLICATION = "application", _("Application")
        CONVERSATION = "conversation", _("Conversation")
        DOCUMENT = "document", _("Document")
        USER_INPUT = "user_input", _("Typed in")

    class Origin(models.TextChoices):
        USER = "user", _("The user")
        AGENT = "agent", _("The agent")
        EXTERNAL = "external", _("External")
        MEMORY = "memory", _("A recalled memory")
        SYSTEM = "system", _("The system")

    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="evidence")
    kind = models.CharField(max_length=20, choices=Kind)
    origin = models.CharField(max_length=20, choices=Origin)
    source_id = models.CharField(max_length=200, db_index=True)
    speaker = models.CharField(max_length=200, blank=True)
    domain = models.CharField(max_length=300, blank=True)
    costly = models.BooleanField(default=False)
    text = models.TextField(blank=True)
    observed_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)
    erased_at = models.DateTimeField(null=True)
    recorder = models.ForeignKey(
        "memory.Account", models.PROTECT, null=True, related_name="+", help_text="Null if it came with a proposal."
    )
    relayed = models.BooleanField(default=False, db_default=False, help_text="Its recorder was the person's delegate.")
    excerpt_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="excerpts")
    signature = SignatureField(
        covers=[
            *("scope_id", "kind", "origin", "source_id", "speaker", "domain", "costly"),
            *("created_at", "observed_at", "expires_at", "recorder_id", "relayed"),
        ]
    )
    text_signature = SignatureField(covers=["text", "erased_at"])  # erased with the text

    @property
    def is_ground(self) -> bool:
        return self.origin in (self.Origin.USER, self.Origin.AGENT)

    @property
    def is_readable(self) -> bool:
        return self.erased_at is None and (self.expires_at is None or self.expires_at > timezone.now())

    def span(self, start: int, end: int) -> str:
        return self.text.encode()[start:end].decode()

    def characters(self, start: int, end: int) -> tuple[int, int]:
        """A span of bytes, as a span of characters."""
        return len(self.span(0, start)), len(self.span(0, end))

    def is_recorded_for(self, writer_id: UUID) -> bool:
        """What a writer stored for itself is still its own report, unless it relayed a chat as a delegate."""
        return self.relayed or self.recorder_id not in (None, writer_id)

    def excerpt(self, quote: str, scope_id: UUID) -> "Evidence":
        """An unsaved copy that holds the quote alone, which is all that goes along to another scope."""
        carried = ("kind", "origin", "source_id", "speaker", "domain", "costly", "expires_at")
        return Evidence(
            **{name: getattr(self, name) for name in carried},
            scope_id=scope_id,
            text=quote,
            observed_at=self.observed_at if self._state.adding else self.observed_at or self.created_at,
            erased_at=self.erased_at,
            recorder_id=self.recorder_id,
            relayed=self.relayed,
            excerpt_of=None if self._state.adding else self,
        )
