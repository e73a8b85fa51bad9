from django.db import models
from django.utils.translation import gettext_lazy as _

from memory.models.base import Record


class Import(Record):
    """One file on its way through intake. Once it has started, the file itself is not stored."""

    class State(models.TextChoices):
        READING = "reading", _("Being read")
        PREVIEW = "preview", _("Not started")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Stopped")

    class Failure(models.TextChoices):
        CANCELLED = "cancelled", _("The import was stopped on request.")
        CLEARED = "cleared", _("The scope was cleared meanwhile.")
        NO_RIGHT = "no_right", _("Whoever started the import may no longer propose here, or their token was revoked.")
        FAULT = "fault", _("The import kept failing. The server's log says why.")

    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+")
    scope_epoch = models.PositiveIntegerField()
    writer = models.ForeignKey("memory.Account", models.PROTECT, related_name="+")
    token = models.ForeignKey("memory.Token", models.PROTECT, null=True, related_name="+")
    filename = models.CharField(max_length=150)
    format = models.CharField(max_length=20)

    size = models.PositiveIntegerField(help_text="Its entries and its bad rows.")
    personal_entries = models.PositiveIntegerField(default=0, help_text="Those bound for people's own scopes.")
    left_out = models.JSONField(default=dict, help_text="A count for each kind of part that is no entry.")
    ignored_fields = models.JSONField(default=list)

    state = models.CharField(
        max_length=10,
        choices=State,
        default=State.READING,
        db_index=True,
        help_text="Done once intake has every entry, though the gates may still be at work.",
    )
    failure = models.CharField(max_length=10, choices=Failure, blank=True)
    faults = models.PositiveIntegerField(default=0, help_text="Attempts in a row that ended in an error.")


class ImportPreview(models.Model):
    """A table or JSON file, kept until the import starts so that it can be read with other columns. Encrypted."""

    job = models.OneToOneField(Import, models.CASCADE, related_name="+")
    sealed_file = models.BinaryField()
    sealed_columns = models.BinaryField()

    def __str__(self) -> str:
        return f"preview of {self.job_id}"


class ImportBatch(models.Model):
    """Entries that intake has yet to take. They may hold secrets, so they are encrypted, and deleted once taken."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="batches")
    sealed = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"batch {self.pk} of {self.job_id}"


class ImportEntry(models.Model):
    """What became of one place in the file: a candidate, or a problem. It holds no memory text."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="entries")
    position = models.PositiveIntegerField()
    place = models.JSONField()
    candidate = models.ForeignKey("approvals.Candidate", models.PROTECT, null=True, related_name="+")
    problem = models.JSONField(null=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["job", "position"], name="one_entry_per_position")]

    def __str__(self) -> str:
        return f"entry {self.position} of {self.job_id}"
