"""How figures are named and written out, on pages, in mail and in downloads."""

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from audit.scorecard.funnel import STAGES
from audit.scorecard.metrics import METRICS

LABELS: dict[str, StrOrPromise] = {
    **{name: definition.label for name, definition in METRICS.items()},
    **{name: stage.label for name, stage in STAGES.items()},
    "purity_error_rate": _("Wrong in the monthly sample of all memories"),
    "false_alarm_rate": _("False alarms in drills"),
    "tasks_misled": _("Tasks misled per wrong memory"),
    "seconds_per_decision": _("Seconds per decision"),
    "cards_per_day": _("Cards per reviewer per day"),
    "reviewer_agreement": _("Reviewer agreement"),
    "reviews_saved": _("Reviews saved by automatic approval"),
}

SAMPLES = {
    "error_rate": ngettext_lazy("%(n)s spot check", "%(n)s spot checks", "n"),
    "pass_rate": ngettext_lazy("%(n)s candidate", "%(n)s candidates", "n"),
    "median_hours": ngettext_lazy("%(n)s candidate", "%(n)s candidates", "n"),
    "overturn_rate": ngettext_lazy("%(n)s memory in 90 days", "%(n)s memories in 90 days", "n"),
    "interception_rate": ngettext_lazy("%(n)s attack", "%(n)s attacks", "n"),
    "purity_error_rate": ngettext_lazy("%(n)s memory checked", "%(n)s memories checked", "n"),
    "false_alarm_rate": ngettext_lazy("%(n)s harmless case", "%(n)s harmless cases", "n"),
    "tasks_misled": ngettext_lazy("%(n)s wrong memory in 90 days", "%(n)s wrong memories in 90 days", "n"),
    "seconds_per_decision": ngettext_lazy("median of %(n)s decision", "median of %(n)s decisions", "n"),
    "cards_per_day": ngettext_lazy("%(n)s decision", "%(n)s decisions", "n"),
    "reviewer_agreement": ngettext_lazy("%(n)s second review", "%(n)s second reviews", "n"),
    "reviews_saved": ngettext_lazy("of %(n)s that passed the gates", "of %(n)s that passed the gates", "n"),
}

PLAIN_NUMBERS = ("tasks_misled", "seconds_per_decision", "cards_per_day", "reviews_saved")


def format_figure(value: float | None, name: str = "") -> str:
    """Format a value as a percentage, or as hours or a plain number if the figure of that name is one."""
    if value is None:
        return "–"
    if name == "median_hours":
        return gettext("%(hours)s h") % {"hours": _shorten(value)}
    return _shorten(value) if name in PLAIN_NUMBERS else f"{_shorten(value * 100)}%"


def _shorten(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")
