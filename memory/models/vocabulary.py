"""The words that describe a claim. Each set is independent of the others."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class ClaimType(models.TextChoices):
    FACT = "fact", _("Fact")
    PREFERENCE = "preference", _("Preference")
    DECISION = "decision", _("Decision")
    COMMITMENT = "commitment", _("Commitment")


class Grade(models.TextChoices):
    DETERMINISTIC = "deterministic", _("Stated")
    BEHAVIORAL = "behavioral", _("Observed")
    INFERENTIAL = "inferential", _("Inferred")


class Authority(models.TextChoices):
    USER = "user", _("User")
    DESIGNER = "designer", _("Designer")
    AGENT = "agent", _("Agent")


class Provider(models.TextChoices):
    USER = "user", _("Confirmed by its owner")
    PRODUCER = "producer", _("Not confirmed by an owner")


class Status(models.TextChoices):
    CURRENT = "current", _("In use")
    FUTURE = "future", _("Not yet in use")
    EXPIRED = "expired", _("Expired")
    SUPERSEDED = "superseded", _("Replaced")
    RETRACTED = "retracted", _("Retracted")
    CONFLICT = "conflict", _("In conflict")
    HYPOTHESIS = "hypothesis", _("Hypothesis")
    QUARANTINED = "quarantined", _("Quarantined")
    FORGOTTEN = "forgotten", _("Forgotten")


class Support(models.TextChoices):
    GROUNDED = "grounded", _("All quotes readable")
    PARTIAL = "partial", _("Some quotes are gone")
    UNAVAILABLE = "unavailable", _("All quotes are gone")
