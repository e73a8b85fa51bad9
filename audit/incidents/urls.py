from django.urls import path
from django.views.generic import RedirectView

from audit.views import incidents, suspects

urlpatterns = [
    path("memory/<uuid:claim_id>/report", suspects.report, name="report-claim"),
    path("memory/<uuid:claim_id>/quarantine", incidents.open_on_claim, name="open-incident"),
    path("incidents", RedirectView.as_view(pattern_name="memory"), name="incidents"),
    path("incidents/<uuid:incident_id>", RedirectView.as_view(url="/incidents"), name="incident"),
]
