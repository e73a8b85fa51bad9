from django.urls import path

from approvals.views import claim, revising

urlpatterns = [
    path("memory/<uuid:claim_id>", claim.claim_page, name="claim"),
    path("memory/<uuid:claim_id>/confirm", revising.confirm, name="confirm-claim"),
    path("memory/<uuid:claim_id>/correct", revising.correct, name="correct-claim"),
    path("memory/<uuid:claim_id>/reword", revising.reword, name="reword-claim"),
    path("memory/<uuid:claim_id>/lower", revising.lower, name="lower-claim"),
    path("memory/<uuid:claim_id>/narrow", revising.narrow, name="narrow-claim"),
    path("memory/<uuid:claim_id>/publish", revising.publish, name="publish-claim"),
    path("memory/<uuid:claim_id>/coexist", revising.coexist, name="coexist-claim"),
    path("memory/<uuid:claim_id>/retract", revising.retract, name="retract-claim"),
]
