from uuid import UUID

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from approvals.models.decisions import Decision
from approvals.verdicts.checks import Verdict
from approvals.verdicts.outcomes import WAITING, Gate, Outcome, Reason
from memory.models.claims import Statement

MAX_EVIDENCE = 20


class Candidate(Statement):
    """A proposed memory. Whatever its outcome it stays, so the archive and the sightings are candidates too."""

    class Entrance(models.TextChoices):
        API = "api", _("API")
        PAGE = "page", _("Page")
        MCP = "mcp", _("MCP")
        MEM0 = "mem0", _("mem0")
        CONVERSATION = "conversation", _("Conversation")
        IMPORT = "import", _("Import")
        PUBLICATION = "publication", _("Publication")
        REVISION = "revision", _("New version of a memory")

    # As proposed
    entrance = models.CharField(max_length=20, choices=Entrance)
    requested_scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+")
    scope_epoch = models.PositiveIntegerField()
    entities = models.JSONField(default=list)
    valid_from = models.DateTimeField(null=True)
    replaces = models.ForeignKey("memory.Claim", models.PROTECT, null=True, related_name="+")
    publishes = models.ForeignKey("memory.Claim", models.PROTECT, null=True, related_name="publications")
    held_secret = models.BooleanField(default=False, help_text="Its text or a quote had a credential masked.")
    is_persons_word = models.BooleanField(
        default=False,
        db_default=False,
        help_text="It rests only on what its person typed in a chat that a delegate relayed.",
    )
    idempotency_digest = models.CharField(max_length=64, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)

    # While it is pending
    attempts = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, help_text="No worker takes it before then.")

    # As the gates left it. No later decision changes these, so the funnel is counted from them.
    judged_at = models.DateTimeField(null=True)
    judged_outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    judged_reason = models.CharField(max_length=30, choices=Reason, blank=True)
    judged_gate = models.CharField(max_length=20, choices=Gate, blank=True)

    # As it now stands
    version = models.PositiveIntegerField(default=1)
    outcome = models.CharField(max_length=20, choices=Outcome, default=Outcome.PENDING)
    gate = models.CharField(max_length=20, choices=Gate, blank=True)
    reason = models.CharField(max_length=30, choices=Reason, blank=True)
    checks = models.JSONField(default=list)
    doubted = models.BooleanField(default=False)
    compared_with = models.JSONField(default=list, help_text="Ids of the claims that the judge has read it against.")
    rivals = models.ManyToManyField("memory.Claim", related_name="challengers")
    claim = models.ForeignKey(
        "memory.Claim", models.PROTECT, null=True, related_name="candidates", help_text="The claim made, or matched."
    )
    duplicate_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="repeats")
    lane = models.ForeignKey("approvals.Lane", models.PROTECT, null=True, related_name="candidates")
    decided_at = models.DateTimeField(null=True, help_text="When a person decided it.")

    class Meta:
        indexes = [
            models.Index(fields=["outcome", "created_at", "id"]),
            models.Index(fields=["scope", "outcome", "created_at", "id"]),
            models.Index(fields=["decided_at"], condition=Q(decided_at__isnull=False), name="decided_candidates"),
            models.Index(fields=["lane", "decided_at"], condition=Q(decided_at__isnull=False), name="decided_in_lane"),
            models.Index(fields=["created_at", "id"], condition=Q(outcome__in=WAITING), name="queue"),
            models.Index(fields=["writer", "created_at"], condition=Q(outcome=Outcome.PENDING), name="backlog"),
            # It holds all that the scorecard's funnel reads, so a month is counted without opening a row.
            models.Index(
                fields=[
                    "scope",
                    "judged_at",
                    "writer",
                    "judged_outcome",
                    "judged_gate",
                    "authority",
                    "requested_scope",
                ],
                name="funnel",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["writer", "idempotency_digest"],
                condition=~Q(idempotency_digest=""),
                name="one_candidate_per_idempotency_key",
            )
        ]

    @property
    def verdict(self) -> Verdict:
        return Verdict.from_json(self.checks)

    @property
    def is_waiting(self) -> bool:
        return self.outcome in WAITING

    @property
    def last_decision(self) -> Decision | None:
        """The latest one that was not undone."""
        return self.decisions.filter(undone_at=None).select_related("reviewer").order_by("version").last()

    def match_own_values(self) -> Q:
        """The candidates for this one's key that its writer sent to its scope in the same task."""
        return Q(scope=self.scope_id, key=self.key, writer=self.writer_id, task=self.task)

    def take_verdict(self, verdict: Verdict) -> None:
        decisive = verdict.decisive
        self.checks = verdict.to_json()
        self.doubted = bool(verdict.doubts)
        self.outcome = verdict.outcome
        self.gate = decisive.gate if decisive else ""
        self.reason = (decisive and decisive.reason) or ""


class Exhibit(models.Model):
    """One piece of evidence as a candidate cites it."""

    candidate = models.ForeignKey(Candidate, models.PROTECT, related_name="exhibits")
    evidence = models.ForeignKey("memory.Evidence", models.PROTECT, related_name="exhibits")
    start = models.PositiveIntegerField(null=True, help_text="A UTF-8 byte offset; null if the quote was not found.")
    end = models.PositiveIntegerField(null=True)
    misquote = models.TextField(blank=True, help_text="The quote as it was sent, if it was not found.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.evidence_id}[{self.start}:{self.end}]"

    @property
    def is_found(self) -> bool:
        return self.start is not None

    @property
    def quote(self) -> str:
        if not self.evidence.is_readable:
            return ""
        if self.start is None or self.end is None:
            return self.misquote
        return self.evidence.span(self.start, self.end)

    @property
    def is_recorded(self) -> bool:
        """Stored beforehand by someone other than the proposer; all else is self-reported."""
        return self.evidence.is_recorded_for(self.candidate.writer_id)

    def quoted_into(self, scope_id: UUID) -> "Exhibit":
        """An unsaved exhibit for another scope, where only the quote goes along."""
        quote = self.quote if self.is_found else ""
        excerpt = self.evidence.excerpt(quote, scope_id)
        if not self.is_found:
            return Exhibit(evidence=excerpt, misquote=self.misquote)
        return Exhibit(evidence=excerpt, start=0, end=len(quote.encode()))
