from django.urls import include, path

urlpatterns = [
    path("", include("approvals.views.memory_urls")),
    path("", include("approvals.imports.urls")),
]
