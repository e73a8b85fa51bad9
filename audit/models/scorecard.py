from django.db import models

from memory.models.base import Record


class ClosedMonth(Record):
    """One org's month, frozen. It keeps its own bounds, so a later change of time zone moves nothing."""

    org = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+")
    first_day = models.DateField()
    time_zone = models.CharField(max_length=64)
    start = models.DateTimeField()
    end = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["org", "first_day"], name="a_month_closes_once")]


class Sheet(Record):
    """What was counted in one area. Each viewer's card is the sum of the sheets that their roles reach."""

    month = models.ForeignKey(ClosedMonth, models.PROTECT, related_name="sheets")
    area = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+")
    counts = models.JSONField(help_text="Cells by source. They hold names, codes and numbers, never memory text.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["month", "area"], name="one_sheet_per_area")]


class RunningSheet(Record):
    """The open month so far, in one area of an org that is too busy to count at each visit."""

    area = models.OneToOneField("memory.Scope", models.PROTECT, related_name="+")
    start = models.DateTimeField()
    end = models.DateTimeField()
    counts = models.JSONField(help_text="As in a sheet.")


class SignOff(Record):
    month = models.ForeignKey(ClosedMonth, models.PROTECT, related_name="sign_offs")
    scope = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+")
    event = models.OneToOneField("memory.Event", models.PROTECT, related_name="+", help_text="It has who and why.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["month", "scope"], name="one_sign_off_per_card")]
