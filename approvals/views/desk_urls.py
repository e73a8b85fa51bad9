from django.urls import path

from approvals.views import deciding, desk

urlpatterns = [
    path("review", desk.review, name="review"),
    path("review/tabs", desk.tabs, name="review-tabs"),
    path("review/bulk", deciding.decide_many, name="decide-many"),
    path("review/<uuid:candidate_id>", desk.card, name="card"),
    path("review/<uuid:candidate_id>/decide", deciding.decide_card, name="decide-card"),
    path("review/<uuid:candidate_id>/preview", deciding.preview_edit, name="preview-edit"),
    path("review/<uuid:candidate_id>/undo", deciding.undo_decision, name="undo-decision"),
    path("review/spot-checks/<uuid:spot_check_id>", desk.spot_check, name="spot-check-card"),
    path("review/spot-checks/<uuid:spot_check_id>/answer", deciding.answer_check, name="answer-spot-check"),
    path("review/second-reviews/<uuid:review_id>", desk.second_review, name="second-review-card"),
    path("review/second-reviews/<uuid:review_id>/answer", deciding.answer_review, name="answer-second-review"),
]
