from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from approvals.verdicts.outcomes import Gate
from memory.models.base import NotWithdrawn, Record, ReversibleRecord
from memory.models.claims import Mark
from memory.models.signatures import SignatureField, compute_signature, matches_signature
from memory.models.vocabulary import ClaimType, Grade


class Lane(Record):
    """One writer's candidates of one type and grade in one area: a project, or all personal scopes of an org."""

    class Level(models.TextChoices):
        REVIEW = "review", _("Needs review")
        ALLOWLISTED = "allowlisted", _("Allowlisted")
        PINNED = "pinned", _("Pinned to review")

    writer = models.ForeignKey("memory.Account", models.PROTECT, related_name="lanes")
    type = models.CharField(max_length=20, choices=ClaimType)
    grade = models.CharField(max_length=20, choices=Grade)
    area = models.ForeignKey("memory.Scope", models.PROTECT, related_name="lanes")
    level = models.CharField(max_length=20, choices=Level, default=Level.REVIEW)
    streak = models.PositiveIntegerField(default=0)
    promoted_at = models.DateTimeField(null=True)
    zeroed_at = models.DateTimeField(null=True, help_text="No approval from before then counts towards the streak.")
    signature = SignatureField(
        covers=["writer_id", "type", "grade", "area_id", "level", "streak", "promoted_at", "zeroed_at"]
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["writer", "type", "grade", "area"], name="one_lane")]

    def save_signed(self, *fields: str) -> None:
        """For a locked lane. One that was edited in the database is not signed again, so the edit is still found."""
        stored = Lane.objects.get(pk=self.pk)
        was_intact = matches_signature(stored)
        for name in fields:
            setattr(stored, name, getattr(self, name))
        if was_intact:
            stored.signature = compute_signature(stored)
        stored.save(update_fields=[*fields, "signature"])

    @property
    def is_allowlisted(self) -> bool:
        return self.level == self.Level.ALLOWLISTED

    @property
    def may_rise(self) -> bool:
        return self.level == self.Level.REVIEW and self.grade != Grade.INFERENTIAL


class LanePause(Record):
    """An owner's overturn stops a shared lane's automatic writes in their own scope."""

    lane = models.ForeignKey(Lane, models.PROTECT, related_name="pauses")
    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+")
    lifted_at = models.DateTimeField(null=True)


class SpotCheckQuerySet(models.QuerySet["SpotCheck"]):
    def open(self) -> Self:
        """A check lapses when its claim is forgotten or retracted; an owner's is about a retracted one."""
        retracted = Mark.objects.filter(claim=OuterRef("claim"), kind=Mark.Kind.RETRACTED, lifted_at=None)
        return self.filter(Q(kind=SpotCheck.Kind.OWNER) | ~Exists(retracted), verdict="", claim__forgotten_at=None)

    def of_lanes(self) -> Self:
        """The monthly sample measures the memory as a whole, so no lane answers for it."""
        return self.exclude(kind=SpotCheck.Kind.PURITY)


SpotCheckManager = NotWithdrawn.from_queryset(SpotCheckQuerySet)


class SpotCheck(ReversibleRecord):
    class Kind(models.TextChoices):
        RANDOM = "random", _("Approved automatically, and picked at random")
        DEMOTION = "demotion", _("Approved automatically just before the lane lost trust")
        OWNER = "owner", _("The owner found it wrong")
        PURITY = "purity", _("The monthly sample of all memories in use")

    class Verdict(models.TextChoices):
        RIGHT = "right", _("Right")
        FLAWED = "flawed", _("Flawed")
        WRONG = "wrong", _("Wrong")

    claim = models.ForeignKey("memory.Claim", models.PROTECT, related_name="spot_checks")
    lane = models.ForeignKey(Lane, models.PROTECT, null=True, related_name="spot_checks")
    kind = models.CharField(max_length=20, choices=Kind)
    verdict = models.CharField(max_length=20, choices=Verdict, blank=True)
    reviewer = models.ForeignKey("memory.Account", models.PROTECT, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True, db_index=True)

    objects = SpotCheckManager()  # type: ignore[misc]

    class Meta:
        indexes = [models.Index(fields=["lane", "created_at"], condition=Q(verdict=""), name="unanswered_spot_checks")]


class Overturn(ReversibleRecord):
    """A written claim was found wrong."""

    class Cause(models.TextChoices):
        SPOT_CHECK = "spot_check", _("Spot check")
        CORRECTION = "correction", _("Corrected in a conflict")
        RETRACTION = "retraction", _("Retracted as wrong")
        INCIDENT = "incident", _("Incident upheld")

    claim = models.ForeignKey("memory.Claim", models.PROTECT, related_name="overturns")
    lane = models.ForeignKey(Lane, models.PROTECT, null=True, related_name="overturns")
    cause = models.CharField(max_length=20, choices=Cause)
    missed_by = models.CharField(max_length=20, choices=Gate, help_text="The gate that should have caught it.")
    actor = models.ForeignKey("memory.Account", models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["claim"], condition=Q(withdrawn_at=None), name="one_overturn_per_claim")
        ]
