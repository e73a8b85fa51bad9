"""Checks each closed month's figures against the digest in its event."""

import json
from collections.abc import Iterator
from datetime import UTC

from django.utils.translation import gettext_lazy

from audit.ledger.faults import Fault, make_fault
from audit.messages import faults as messages
from audit.models import ClosedMonth
from memory.core.digests import digest
from memory.events import EventType
from memory.models import Event

MONTH_CLOSED = EventType("scorecard.closed", gettext_lazy("Month closed"))


def digest_month(closed: ClosedMonth) -> str:
    sheets = {str(area): counts for area, counts in closed.sheets.values_list("area", "counts")}
    bounds = (moment.astimezone(UTC) for moment in (closed.start, closed.end))
    return digest("scorecard", closed.org_id, closed.first_day, *bounds, json.dumps(sheets, sort_keys=True))


def find_month_faults() -> Iterator[Fault]:
    closings = Event.objects.filter(action=MONTH_CLOSED.action)
    for event in closings:
        closed = ClosedMonth.objects.filter(pk=str(event.subject_id)).first()
        if closed is None or digest_month(closed) != event.details.get("digest"):
            yield make_fault(messages.MONTH_CHANGED, event.scope_id, month=event.details.get("month"))
    for unrecorded in ClosedMonth.objects.exclude(pk__in=closings.values("subject_id")):
        yield make_fault(messages.MONTH_CHANGED, unrecorded.org_id, month=f"{unrecorded.first_day:%Y-%m}")
