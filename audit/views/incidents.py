from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from audit.api.incident_shapes import build_incident_report
from audit.incidents.case_file import CaseFile
from audit.incidents.drawing import draw
from audit.incidents.learning import list_rule_scopes
from audit.incidents.quarantine import ClaimSelection, NewIncident, open_incident, quarantine_more
from audit.incidents.release import Release, release_claim
from audit.incidents.settlement import Settlement, find_served_descendants, list_speakers, may_settle, settle_incident
from audit.incidents.sweeps import OUT_OF_SERVICE
from audit.incidents.trace import Descendant
from audit.incidents.visibility import IncidentFilter, find_incidents, find_traceable_claims, get_incident
from audit.models import Incident
from audit.views.incident_forms import NoteForm, RuleForm, SettlementForm
from audit.views.suspects import count_tabs
from memory.access import Right
from memory.core.paging import fetch_page
from memory.models import Claim
from memory.views.base import PageRequest, page, read_form
from memory.views.forms import ReasonForm, validate_form

MOST_ROWS = 100


@dataclass(frozen=True)
class Table:
    """The first rows of a list of claims. Those that the incident does not hold come first, so that all get a turn."""

    rows: list[tuple[Claim, Descendant | None, bool]]  # the last says whether it can be quarantined
    total: int

    @property
    def left_out(self) -> int:
        return self.total - len(self.rows)

    @property
    def has_choices(self) -> bool:
        return any(row[2] for row in self.rows)


@page("GET")
def show_incidents(request: PageRequest, state: Literal["open", "settled"]) -> HttpResponse:
    access = request.access
    access.require_anywhere(Right.QUARANTINE)
    incidents = find_incidents(access, read_form(IncidentFilter, request.GET, state=state))
    found = fetch_page(incidents, request.GET.get("cursor"), newest_first=True)
    claims = find_traceable_claims(access).in_bulk([incident.claim_id for incident in found.items])
    held = access.restrict(Claim.objects.filter(incidents__in=found.items), Right.QUARANTINE)
    counts = dict(held.values_list("incidents").annotate(Count("pk")))
    rows = [(incident, claims[incident.claim_id], counts[incident.pk]) for incident in found.items]
    return render(request, "incidents/list.html", {"tab": state, "page": found, "rows": rows} | count_tabs(request))


@page("GET")
def show_incident(request: PageRequest, incident_id: UUID) -> HttpResponse:
    access = request.access
    incident = get_incident(access, incident_id)
    file = CaseFile(incident, access)
    rule_scopes = list_rule_scopes(access, incident) if incident.is_upheld else []
    controls = {
        "may_settle": may_settle(access, incident),
        "may_release": incident.is_open and access.may(Right.AUDIT, incident.scope) and len(file.held_ids) > 1,
        "settlement_form": SettlementForm(**_build_settlement_context(file)),
        "rule_form": RuleForm(scopes=rule_scopes) if rule_scopes else None,
        "note_form": NoteForm,
        "reason_form": ReasonForm,
    }
    return render(request, "incidents/incident.html", _build_context(file) | controls)


@page("GET")
def show_report(request: PageRequest, incident_id: UUID) -> HttpResponse:
    file = CaseFile(get_incident(request.access, incident_id), request.access)
    return render(request, "incidents/report.html", _build_context(file) | {"now": timezone.now(), "on_paper": True})


@page("GET")
def download(request: PageRequest, incident_id: UUID) -> HttpResponse:
    incident = get_incident(request.access, incident_id)
    report = build_incident_report(CaseFile(incident, request.access))
    disposition = content_disposition_header(True, f"incident-{incident.number}.json")
    return HttpResponse(
        report.model_dump_json(indent=2), "application/json", headers={"Content-Disposition": disposition}
    )


@page("POST")
def open_on_claim(request: PageRequest, claim_id: UUID) -> HttpResponse:
    incident = open_incident(
        validate_form(request, ReasonForm).to_input(NewIncident, claim_id=claim_id), actor=request.user
    )
    messages.success(request, _("The memory is in quarantine, so agents no longer get it."))
    return redirect("incident", incident.pk)


@page("POST")
def quarantine(request: PageRequest, incident_id: UUID) -> HttpResponse:
    chosen = read_form(ClaimSelection, request.POST, claim_ids=request.POST.getlist("claim_ids"))
    quarantine_more(incident_id, chosen.claim_ids, actor=request.user)
    messages.success(request, _("The ticked memories are in quarantine."))
    return redirect("incident", incident_id)


@page("POST")
def release(request: PageRequest, incident_id: UUID) -> HttpResponse:
    wanted = validate_form(request, NoteForm).to_input(Release, claim_id=request.POST.get("claim_id"))
    release_claim(incident_id, wanted, actor=request.user)
    messages.success(request, _("The memory is released. The others stay in quarantine."))
    return redirect("incident", incident_id)


@page("POST")
def settle(request: PageRequest, incident_id: UUID) -> HttpResponse:
    file = CaseFile(get_incident(request.access, incident_id, Right.AUDIT), request.access)
    form = validate_form(request, SettlementForm, **_build_settlement_context(file))
    incident = settle_incident(incident_id, form.to_input(Settlement), actor=request.user)
    messages.success(request, _("Settled: %(finding)s.") % {"finding": incident.get_finding_display()})
    return redirect("incident", incident_id)


def _build_settlement_context(file: CaseFile) -> dict[str, Any]:
    in_use = len(find_served_descendants(file.served_descendants, file.access))
    return {"incident": file.incident, "speakers": list_speakers(file.incident, file.access), "in_use": in_use}


def _build_context(file: CaseFile) -> dict[str, Any]:
    trace, held = file.trace, set(file.held_ids)
    drawing = draw(trace)
    descent_of = {descendant.claim_id: descendant for descendant in trace.descendants}
    lists = {
        "descendants": list(descent_of),
        "batch": trace.batch,
        "same_source": trace.same_source,
        "displaced": trace.displaced,
        "held": file.held_ids,
    }
    firsts = {name: sorted(ids, key=held.__contains__)[:MOST_ROWS] for name, ids in lists.items()}
    claims = file.claims([*drawing.claim_ids, *(pk for ids in firsts.values() for pk in ids)])

    def table(name: str) -> Table:
        can_grow = file.incident.finding != Incident.Finding.CLEARED and name != "displaced"
        rows = [
            (claims[pk], descent_of.get(pk), can_grow and pk not in held and claims[pk].status not in OUT_OF_SERVICE)
            for pk in firsts[name]
        ]
        return Table(rows, len(lists[name]))

    return {
        "file": file,
        "incident": file.incident,
        "trace": trace,
        "drawing": drawing,
        "boxes": [(box, claims[box.subject] if box.kind == "descendant" else box.subject) for box in drawing.boxes],
        "tables": {name: table(name) for name in lists},
        "tasks": trace.tasks[:MOST_ROWS],
        "more_tasks": len(trace.tasks[MOST_ROWS:]),
        "still_served": len(file.served_descendants),
    }
