from datetime import UTC, datetime
from typing import Self

from django.db import connection, models
from django.db.models import Case, Exists, OuterRef, Q, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from memory.models.base import Record, ReversibleRecord
from memory.models.conditions import ClaimTime, Holds
from memory.models.scopes import Scope
from memory.models.vocabulary import Authority, ClaimType, Grade, Provider, Status, Support

END_OF_TIME = datetime(9000, 1, 1, tzinfo=UTC)

# An OFFSET keeps PostgreSQL to one look-up for each claim. Without it, it may read every mark to show one page.
MARKED = """EXISTS (
    SELECT 1 FROM memory_mark mark WHERE mark.claim_id = {claim} AND mark.kind = {kind}
    AND mark.created_at <= {known_at} AND (mark.lifted_at IS NULL OR mark.lifted_at > {known_at})
    AND (mark.effective_at IS NULL OR mark.effective_at <= {valid_at}) LIMIT 1 OFFSET 0
)"""
# All the marks of `match_departures` in one subquery, since every recall asks.
MARKED_UNSERVED = MARKED.replace(
    "= {kind}", "IN ('retracted', 'quarantined', 'superseded', 'expired', 'conflict', 'hypothesis')"
)
LOST_A_CITATION = """EXISTS (
    SELECT 1 FROM memory_citation citation WHERE citation.claim_id = {claim} AND citation.readable_until <= {now}
    LIMIT 1 OFFSET 0
)"""
KEEPS_A_CITATION = """EXISTS (
    SELECT 1 FROM memory_citation citation WHERE citation.claim_id = {claim}
    AND (citation.readable_until IS NULL OR citation.readable_until > {now}) LIMIT 1 OFFSET 0
)"""
OBSERVED_AT = """(
    SELECT coalesce(evidence.observed_at, evidence.created_at) AS said FROM memory_citation citation
    JOIN memory_evidence evidence ON evidence.id = citation.evidence_id WHERE citation.claim_id = {claim}
    ORDER BY evidence.origin = 'user' DESC, evidence.origin = 'agent' DESC, said DESC LIMIT 1
)"""
ANY_EXCEPTION = """
    SELECT 1 FROM memory_relation relation WHERE kind = 'exception_to'
    AND (SELECT scope_id FROM memory_claim claim WHERE claim.id = relation.claim_id) IN (%s, %s) LIMIT 1
"""
SPOT_CHECKED = """EXISTS (
    SELECT 1 FROM memory_event event WHERE event.claim_id = {claim} AND event.action = 'spot_check.answered'
    LIMIT 1 OFFSET 0
)"""


def has_mark(kind: "Mark.Kind", known_at: datetime, valid_at: datetime | None = None) -> Q:
    """Claims on which such a mark stood at `known_at`, and had taken effect by `valid_at`."""
    return Q(Holds(MARKED, kind=kind.value, known_at=known_at, valid_at=valid_at or known_at))


def match_departures(known_at: datetime, valid_at: datetime) -> dict[Status, Q]:
    """Each way of not being current. The first that applies is the claim's status."""
    return {
        Status.FORGOTTEN: Q(forgotten_at__isnull=False),
        Status.RETRACTED: has_mark(Mark.Kind.RETRACTED, known_at),
        Status.QUARANTINED: has_mark(Mark.Kind.QUARANTINED, known_at),
        Status.SUPERSEDED: has_mark(Mark.Kind.SUPERSEDED, known_at, valid_at),
        Status.EXPIRED: (
            Q(valid_until__isnull=False, valid_until__lte=valid_at) | has_mark(Mark.Kind.EXPIRED, known_at, valid_at)
        ),
        Status.FUTURE: Q(valid_from__gt=valid_at),
        Status.CONFLICT: has_mark(Mark.Kind.CONFLICT, known_at),
        Status.HYPOTHESIS: has_mark(Mark.Kind.HYPOTHESIS, known_at),
    }


def has_lost_a_citation(now: datetime) -> Q:
    return Q(Holds(LOST_A_CITATION, now=now))


def is_served() -> Q:
    """The one definition of served: current and grounded at this instant."""
    now = timezone.now()
    is_valid = Q(forgotten_at=None, valid_from__lte=now) & (Q(valid_until=None) | Q(valid_until__gt=now))
    return is_valid & ~Q(Holds(MARKED_UNSERVED, known_at=now, valid_at=now)) & ~has_lost_a_citation(now)


def was_true_once() -> Q:
    """Superseded or expired at this instant, and neither withdrawn nor in doubt."""
    now = timezone.now()
    gone = match_departures(now, now)
    ended = gone[Status.SUPERSEDED] | gone[Status.EXPIRED]
    for status in (Status.FORGOTTEN, Status.RETRACTED, Status.QUARANTINED, Status.CONFLICT, Status.HYPOTHESIS):
        ended &= ~gone[status]
    return ended


def select_observed_at() -> Coalesce:
    """When the claim was last said: by a user if one is cited, else by an agent, else by any source."""
    return Coalesce(ClaimTime(OBSERVED_AT), "proposed_at")


def is_reviewed() -> Q:
    """A person wrote the claim, approved it, or answered a spot check on it."""
    return Q(approver__isnull=False) | Q(authority__in=[Authority.USER, Authority.DESIGNER]) | Q(Holds(SPOT_CHECKED))


def is_standing() -> Q:
    return has_mark(Mark.Kind.STANDING, timezone.now())


class ClaimQuerySet(models.QuerySet["Claim"]):
    def served(self) -> Self:
        return self.filter(is_served())

    def served_in(self, scope: Scope) -> Self:
        """`served`, without the claims that this scope has an exception to, or that are tied to another project."""
        # Said the other way round, SQLite would walk the index of `only_with` past every claim.
        served = self.served().exclude(Q(only_with__isnull=False) & ~Q(only_with=scope.pk))
        if not may_have_exceptions(scope):
            return served
        return served.exclude(pk__in=list(find_exceptions(scope).values_list("other", flat=True)))

    def keyed(self) -> Self:
        """Worded as the index of keys is, so that SQLite uses it."""
        return self.filter(~Q(key=""))

    def with_serving_details(self) -> Self:
        """Adds `observed_at`, `reviewed` and `standing`, which go out with every served claim."""
        return self.annotate(observed_at=select_observed_at(), reviewed=is_reviewed(), standing=is_standing())

    def with_flag(self) -> Self:
        return self.annotate(flagged=has_mark(Mark.Kind.FLAGGED, timezone.now()))

    def with_status(self, known_at: datetime | None = None, valid_at: datetime | None = None) -> Self:
        """What had been recorded by `known_at`, each with its `status`, `support`, `flagged` and `standing`."""
        now = timezone.now()
        known_at, valid_at = known_at or now, valid_at or now
        return self.filter(created_at__lte=known_at).annotate(
            status=Case(
                *(
                    When(departure, Value(status.value))
                    for status, departure in match_departures(known_at, valid_at).items()
                ),
                default=Value(Status.CURRENT.value),
            ),
            support=Case(
                When(~Q(Holds(KEEPS_A_CITATION, now=now)), Value(Support.UNAVAILABLE.value)),
                When(has_lost_a_citation(now), Value(Support.PARTIAL.value)),
                default=Value(Support.GROUNDED.value),
            ),
            flagged=has_mark(Mark.Kind.FLAGGED, now),
            standing=is_standing(),
            is_replaced=has_mark(Mark.Kind.SUPERSEDED, known_at, END_OF_TIME),
        )

    def in_status(self, *statuses: Status) -> Self:
        return self.with_status().filter(Q(status__in=statuses))

    def in_force_during(self, start: datetime, end: datetime | None) -> Self:
        """Served at some time in the span, or kept from it only by a conflict or an incident that is still open."""
        now = timezone.now()
        gone = match_departures(now, start)
        in_force = self.exclude(
            gone[Status.FORGOTTEN]
            | gone[Status.RETRACTED]
            | gone[Status.SUPERSEDED]
            | gone[Status.EXPIRED]
            | gone[Status.HYPOTHESIS]
            | has_lost_a_citation(now)
        )
        return in_force.filter(valid_from__lt=end) if end else in_force


class Statement(Record):
    """What a candidate and the claim made from it have in common."""

    type = models.CharField(max_length=20, choices=ClaimType)
    text = models.TextField(blank=True, help_text="Empty once it is forgotten, or if it could not be kept.")
    fingerprint = models.CharField(max_length=64, db_index=True)
    subject = models.CharField(max_length=200, blank=True)
    mechanism = models.TextField(blank=True)
    metadata = models.JSONField(default=dict)
    key = models.CharField(max_length=200, blank=True, help_text="Its name in a store with keys.")
    grade = models.CharField(max_length=20, choices=Grade)
    authority = models.CharField(max_length=20, choices=Authority)
    writer = models.ForeignKey("memory.Account", models.PROTECT, related_name="%(class)ss")
    token = models.ForeignKey("memory.Token", models.PROTECT, null=True, related_name="+")
    pipeline = models.CharField(max_length=200, blank=True)
    task = models.CharField(max_length=200, blank=True, db_index=True)
    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="%(class)ss")
    only_with = models.ForeignKey(
        "memory.Scope",
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="The project that a preference was moved from; it is served only there until its owner confirms it.",
    )
    valid_until = models.DateTimeField(null=True)
    forgotten_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Claim(Statement):
    """An admitted memory. What happens to it later is a `Mark`, so its status can be told for any pair of times."""

    provider = models.CharField(max_length=20, choices=Provider)
    confidence = models.FloatField()
    approver = models.ForeignKey("memory.Account", models.PROTECT, null=True, related_name="approved_claims")
    is_edited = models.BooleanField(default=False, help_text="Its approver wrote this wording.")
    valid_from = models.DateTimeField()
    proposed_at = models.DateTimeField()
    citations_digest = models.CharField(max_length=64, default="", editable=False)

    objects = ClaimQuerySet.as_manager()

    # Set by `with_status` and by `Access.claims`.
    status: str
    support: str
    flagged: bool
    standing: bool  # by `with_serving_details` too
    is_replaced: bool  # superseded, now or from some later time
    served: bool
    shown_text: str | None
    only_project: str  # set by `find_narrowable`
    # Set by `with_serving_details`.
    observed_at: datetime
    reviewed: bool

    class Meta:
        indexes = [
            models.Index(fields=["created_at", "id"]),
            models.Index(fields=["scope", "created_at", "id"]),
            models.Index(fields=["writer", "pipeline"]),
            models.Index(fields=["scope", "key"], condition=~Q(key=""), name="keyed_claims"),
        ]

    @property
    def status_label(self) -> str:
        return str(Status(self.status).label)

    @property
    def support_label(self) -> str:
        return str(Support(self.support).label)


class Citation(models.Model):
    claim = models.ForeignKey(Claim, models.PROTECT, related_name="citations")
    evidence = models.ForeignKey("memory.Evidence", models.PROTECT, related_name="citations")
    start = models.PositiveIntegerField(help_text="A UTF-8 byte offset.")
    end = models.PositiveIntegerField()
    readable_until = models.DateTimeField(null=True, help_text="When the evidence expires, or the span was erased.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.evidence_id}[{self.start}:{self.end}]"

    @property
    def quote(self) -> str | None:
        if self.readable_until and self.readable_until <= timezone.now():
            return None
        return self.evidence.span(self.start, self.end)

    @property
    def is_recorded(self) -> bool:
        return self.evidence.is_recorded_for(self.claim.writer_id)

    @property
    def has_expired(self) -> bool:
        """It ran out, and was not erased before that."""
        return self.quote is None and self.readable_until == self.evidence.expires_at


class Mark(Record):
    """Something that was recorded about a claim. A mark is lifted, never deleted."""

    class Kind(models.TextChoices):
        SUPERSEDED = "superseded", _("Superseded")
        RETRACTED = "retracted", _("Retracted")
        PURGED = "purged", _("Purged")
        WRONG_COPY = "wrong_copy", _("Another copy of it was found wrong")
        CONFLICT = "conflict", _("In conflict")
        HYPOTHESIS = "hypothesis", _("Hypothesis")
        QUARANTINED = "quarantined", _("Quarantined")
        FLAGGED = "flagged", _("Flagged")
        EXPIRED = "expired", _("Expired")
        STANDING = "standing", _("Made standing")

    claim = models.ForeignKey(Claim, models.PROTECT, related_name="marks")
    kind = models.CharField(max_length=20, choices=Kind)
    other = models.ForeignKey(Claim, models.PROTECT, null=True, related_name="+", help_text="Its successor or rival.")
    cause_id = models.UUIDField(null=True, db_index=True, help_text="The decision or incident behind it.")
    effective_at = models.DateTimeField(null=True, help_text="When a superseded or expired claim stopped holding.")
    lifted_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["claim", "kind"]),
            models.Index(fields=["claim"], condition=Q(kind="standing", lifted_at=None), name="standing_marks"),
            models.Index(fields=["claim"], condition=Q(kind="wrong_copy", lifted_at=None), name="wrong_copy_marks"),
        ]


class Relation(ReversibleRecord):
    class Kind(models.TextChoices):
        REPLACES = "replaces", _("Replaces")
        CONFLICTS_WITH = "conflicts_with", _("Conflicts with")
        COEXISTS_WITH = "coexists_with", _("Coexists with")
        DERIVED_FROM = "derived_from", _("Derived from")
        EXCEPTION_TO = "exception_to", _("Is an exception to")

    claim = models.ForeignKey(Claim, models.PROTECT, related_name="relations")
    kind = models.CharField(max_length=20, choices=Kind)
    other = models.ForeignKey(Claim, models.PROTECT, related_name="inverse_relations")

    class Meta:
        indexes = [models.Index(fields=["claim"], condition=Q(kind="exception_to"), name="exceptions")]


def find_exceptions(scope: Scope) -> models.QuerySet[Relation]:
    """The exceptions in force in a scope: each hides the wider claim `other` for as long as `claim` is served."""
    here = Relation.objects.filter(kind=Relation.Kind.EXCEPTION_TO, claim__scope__in=[scope.pk, scope.org_id])
    return here.filter(Exists(Claim.objects.served().filter(pk=OuterRef("claim"))))


def may_have_exceptions(scope: Scope) -> bool:
    """Most scopes have none, and this says so in a tenth of the time that the ORM needs to build `find_exceptions`."""
    with connection.cursor() as cursor:
        cursor.execute(ANY_EXCEPTION, [scope.pk.hex, (scope.org_id or scope.pk).hex])
        return cursor.fetchone() is not None


class Entity(models.Model):
    claim = models.ForeignKey(Claim, models.PROTECT, related_name="entities")
    name = models.CharField(max_length=200, db_index=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"entity {self.pk}"


class BarredPassage(models.Model):
    """Keyed digests of a forgotten sentence, by which it is cut out of evidence that arrives later."""

    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+", db_index=False)
    anchor = models.PositiveIntegerField()
    length = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    is_core = models.BooleanField(help_text="It says the forgotten memory, and did not only stand beside it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["scope", "anchor", "digest", "is_core"], name="one_bar_per_passage")
        ]

    def __str__(self) -> str:
        return f"barred passage {self.pk}"


class Tombstone(Record):
    """All that stays of a forgotten text: enough to recognise it, and nothing to read."""

    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+")
    fingerprint = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fingerprint", "scope"], name="one_tombstone_per_text")]
