from django.urls import path

from memory.views.browsing import browse
from memory.views.exports import export

urlpatterns = [
    path("memory", browse, name="memory"),
    path("export", export, name="export"),
]
