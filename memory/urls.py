from django.urls import include, path

from memory.views.browsing import browse
from memory.views.exports import export

urlpatterns = [
    path("memory", browse, name="memory"),
    path("export", export, name="export"),
    path("", include("memory.views.access.urls")),
]
