from django import template
from django.db.models import Q
from django.template import RequestContext

from audit.incidents.visibility import IncidentFilter, find_incidents
from audit.models import Incident
from memory.models import Claim, Mark

register = template.Library()


@register.simple_tag(takes_context=True)
def incidents_about(context: RequestContext, claim: Claim) -> list[tuple[Incident, bool]]:
    """The incidents that the viewer may open and that hold or flag the claim, each with whether it holds it."""
    held_by = set(claim.incidents.values_list("pk", flat=True))
    flagged_by = claim.marks.filter(kind=Mark.Kind.FLAGGED, lifted_at=None).values("cause_id")
    visible = find_incidents(context.request.access, IncidentFilter())  # type: ignore[attr-defined]
    incidents = visible.filter(Q(pk__in=held_by) | Q(pk__in=flagged_by)).order_by("-created_at")
    return [(incident, incident.pk in held_by) for incident in incidents]
