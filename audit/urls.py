from django.urls import include, path

urlpatterns = [
    path("", include("audit.webhooks.urls")),
    path("", include("audit.views.my_memory")),
    path("", include("audit.erasure.urls")),
    path("", include("audit.views.ledger")),
    path("", include("audit.scorecard.urls")),
    path("", include("audit.incidents.urls")),
]
