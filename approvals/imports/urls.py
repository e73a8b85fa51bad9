from django.urls import path

from approvals.views import imports

urlpatterns = [
    path("imports", imports.imports, name="imports"),
    path("imports/upload", imports.upload, name="import-upload"),
    path("imports/<uuid:import_id>", imports.detail, name="import"),
    path("imports/<uuid:import_id>/start", imports.start, name="import-start"),
    path("imports/<uuid:import_id>/stop", imports.stop, name="import-stop"),
]
