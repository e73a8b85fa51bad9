"""Notices about incidents and the scorecard."""

from django.utils.translation import gettext_lazy as _

from memory.core.messages import MessageType

TRACE_REACHED = MessageType(
    "audit.trace_reached",
    _("An incident elsewhere may have affected memories in %(scope)s. They are now listed as suspects."),
)
INCIDENT_OPENED = MessageType("audit.incident_opened", _("%(actor)s opened an incident in %(scope)s."))
WRITER_SUSPENDED = MessageType("audit.writer_suspended", _("%(actor)s suspended %(writer)s for poisoning memory."))
CLAIM_REPORTED = MessageType("audit.claim_reported", _("%(actor)s reported a memory in %(scope)s."))
MONTH_CLOSED = MessageType(
    "audit.month_closed",
    _(
        "The scorecard of %(scope)s for %(month)s is closed. Error rate %(error_rate)s, pass rate %(pass_rate)s,"
        " median wait %(median_hours)s, overturn rate %(overturn_rate)s, interception rate %(interception_rate)s."
    ),
)
SCORECARD_READY = MessageType("scorecard.ready", _("The scorecard of %(scope)s for %(month)s is ready."))
