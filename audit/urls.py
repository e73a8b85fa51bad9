from django.urls import include, path

urlpatterns = [
    path("", include("audit.incidents.urls")),
]
