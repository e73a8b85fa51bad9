from django.urls import path

from memory.views.exports import export

urlpatterns = [
    path("export", export, name="export"),
]
