from django.urls import path

from audit.views import erasure

urlpatterns = [
    path("memory/<uuid:claim_id>/forget", erasure.forget_claim, name="forget-claim"),
    path("memory/candidates/<uuid:candidate_id>/forget", erasure.forget_candidate, name="forget-candidate"),
    path("memory/evidence/<uuid:evidence_id>/delete", erasure.delete_evidence, name="delete-evidence"),
    path("memory/clear", erasure.clear_scope, name="clear-scope"),
]
