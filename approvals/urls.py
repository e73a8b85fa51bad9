from django.urls import include, path

urlpatterns = [
    path("", include("approvals.imports.urls")),
]
