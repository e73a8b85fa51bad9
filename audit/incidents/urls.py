from django.urls import path

from audit.views import incidents, safeguards, suspects, sweeps, writers

urlpatterns = [
    path("memory/<uuid:claim_id>/report", suspects.report, name="report-claim"),
    path("memory/<uuid:claim_id>/quarantine", incidents.open_on_claim, name="open-incident"),
    path("incidents", suspects.listing, name="incidents"),
    path("incidents/suspects/<uuid:claim_id>/dismiss", suspects.dismiss, name="dismiss-suspect"),
    path("incidents/open", incidents.listing, {"state": "open"}, name="open-incidents"),
    path("incidents/settled", incidents.listing, {"state": "settled"}, name="settled-incidents"),
    path("incidents/bulk", sweeps.preview, name="sweep"),
    path("incidents/bulk/quarantine", sweeps.quarantine, name="quarantine-sweep"),
    path("incidents/<uuid:incident_id>", incidents.detail, name="incident"),
    path("incidents/<uuid:incident_id>/quarantine", incidents.quarantine, name="quarantine-more"),
    path("incidents/<uuid:incident_id>/settle", incidents.conclude, name="settle-incident"),
    path("incidents/<uuid:incident_id>/report", incidents.printable, name="incident-report"),
    path("incidents/<uuid:incident_id>/report.json", incidents.download, name="incident-json"),
    path("incidents/<uuid:incident_id>/rules/trial", safeguards.trial, name="try-rule"),
    path("incidents/<uuid:incident_id>/rules", safeguards.adopt, name="adopt-rule"),
    path("safeguards", safeguards.listing, name="safeguards"),
    path("safeguards/<uuid:rule_id>/lift", safeguards.lift, name="lift-rule"),
    path("safeguards/writers/<str:name>/reinstate", safeguards.reinstate, name="reinstate-writer"),
    path("writers/<str:name>", writers.writer, name="writer"),
]
