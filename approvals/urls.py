from django.urls import include, path

from approvals.views.presets import preset
from approvals.views.trying import try_the_gates

urlpatterns = [
    path("preset", preset, name="preset"),
    path("try", try_the_gates, name="try"),
    path("", include("approvals.views.desk_urls")),
    path("", include("approvals.views.memory_urls")),
    path("", include("approvals.imports.urls")),
    path("", include("approvals.views.ladder")),
]
