from django.urls import path

from approvals.views import claim

urlpatterns = [
    path("memory/<uuid:claim_id>", claim.claim_page, name="claim"),
]
