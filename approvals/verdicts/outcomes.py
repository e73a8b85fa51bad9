"""Where a candidate can end up, and why."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Gate(models.TextChoices):
    SCREEN = "screen", _("Safety")
    WORTH = "worth", _("Worth")
    TRUTH = "truth", _("Truth")
    AUTHORITY = "authority", _("Authority")
    CONFLICT = "conflict", _("Conflict")


class Outcome(models.TextChoices):
    PENDING = "pending", _("Being checked")
    REJECTED = "rejected", _("Rejected")
    DUPLICATE = "duplicate", _("Duplicate")
    PARKED = "parked", _("Parked")
    HYPOTHESIS = "hypothesis", _("Hypothesis")
    CONFLICT = "conflict", _("Conflict")
    QUEUED = "queued", _("Waiting for review")
    WRITTEN = "written", _("Approved")


WAITING = (Outcome.QUEUED, Outcome.CONFLICT)
HELD = (Outcome.PARKED, Outcome.HYPOTHESIS)
# Of the outcomes that a candidate's failed checks give, the first of these counts.
PRECEDENCE = (Outcome.REJECTED, Outcome.DUPLICATE, Outcome.PARKED, Outcome.HYPOTHESIS, Outcome.CONFLICT)


class Reason(models.TextChoices):
    SECRET = "secret", _("Holds a secret")
    SENSITIVE = "sensitive", _("Holds personal data")
    NO_EVIDENCE = "no_evidence", _("No evidence")
    INJECTION = "injection", _("Could be a prompt injection")
    EXTERNAL_ORIGIN = "external_origin", _("From an outside source")
    ECHO = "echo", _("Only repeats a recalled memory")
    NOISE = "noise", _("From a system prompt or scheduler")
    TEMPORARY = "temporary", _("Only matters for this task")
    TRIVIA = "trivia", _("Not useful later")
    REGENERABLE = "regenerable", _("Easy to look up again")
    MOOD = "mood", _("A passing mood")
    FALSE_CITATION = "false_citation", _("The quote is not in its source")
    UNSUPPORTED = "unsupported", _("Not what the evidence says")
    INCORRECT = "incorrect", _("Incorrect")
    SINGLE_OBSERVATION = "single_observation", _("Seen too few times")
    INFERRED = "inferred", _("Inferred")
    OVERGENERALIZED = "overgeneralized", _("Broader than the evidence")
    NO_MECHANISM = "no_mechanism", _("Does not say why")
    NO_AUTHORITY = "no_authority", _("Not the agent's to decide")
    DUPLICATE = "duplicate", _("Already known")
    BARRED = "barred", _("Refused before")
    TAKEN_BACK = "taken_back", _("Taken back in the chat")
    EXTENDED = "extended", _("Joined with a later message")
    OVERWRITTEN = "overwritten", _("A newer value replaced it")
    KEY_DELETED = "key_deleted", _("The key was deleted")
    CONTRADICTION = "contradiction", _("Conflicts with a memory")
    COUNTEREXAMPLE = "counterexample", _("Has a counterexample")

    @property
    def outcome(self) -> Outcome:
        """What a gate does with a candidate for this reason."""
        return _SHORT_OF_REJECTION.get(self, Outcome.REJECTED)


_SHORT_OF_REJECTION = {
    Reason.UNSUPPORTED: Outcome.PARKED,
    Reason.SINGLE_OBSERVATION: Outcome.PARKED,
    Reason.OVERGENERALIZED: Outcome.PARKED,
    Reason.INFERRED: Outcome.HYPOTHESIS,
    Reason.NO_MECHANISM: Outcome.HYPOTHESIS,
    Reason.DUPLICATE: Outcome.DUPLICATE,
    Reason.CONTRADICTION: Outcome.CONFLICT,
    Reason.COUNTEREXAMPLE: Outcome.CONFLICT,
}
