from django.urls import path

from approvals.views import (
    claim,
    conversations,
    deciding,
    desk,
    gate_quality,
    imports,
    ladder,
    presets,
    revising,
    stuck,
    trying,
)

urlpatterns = [
    # Proposing
    path("preset", presets.preset_memory, name="preset"),
    path("try", trying.try_the_gates, name="try"),
    # Conversations
    path("conversations", conversations.list_conversations, name="conversations"),
    path("conversations/<uuid:conversation_id>", conversations.show_conversation, name="conversation"),
    # Imports
    path("imports", imports.show_imports, name="imports"),
    path("imports/upload", imports.upload, name="import-upload"),
    path("imports/<uuid:import_id>", imports.show_import, name="import"),
    path("imports/template", imports.get_csv_template, name="import-template"),
    path("imports/<uuid:import_id>/columns", imports.choose_columns, name="import-columns"),
    path("imports/<uuid:import_id>/start", imports.start, name="import-start"),
    path("imports/<uuid:import_id>/stop", imports.stop, name="import-stop"),
    # Review
    path("review", desk.review, name="review"),
    path("review/tabs", desk.show_tabs, name="review-tabs"),
    path("review/stuck", stuck.list_stuck, name="stuck"),
    path("review/stuck/<uuid:candidate_id>/retry", stuck.retry_stuck, name="retry-stuck"),
    path("review/bulk", deciding.decide_many, name="decide-many"),
    path("review/<uuid:candidate_id>", desk.open_card, name="card"),
    path("review/<uuid:candidate_id>/decide", deciding.decide_card, name="decide-card"),
    path("review/<uuid:candidate_id>/preview", deciding.preview_edit, name="preview-edit"),
    path("review/<uuid:candidate_id>/undo", deciding.undo_decision, name="undo-decision"),
    path("review/removals/<uuid:request_id>", desk.show_removal, name="removal-card"),
    path("review/removals/<uuid:request_id>/answer", deciding.answer_removal, name="answer-removal"),
    path("review/spot-checks/<uuid:spot_check_id>", desk.show_spot_check, name="spot-check-card"),
    path("review/spot-checks/<uuid:spot_check_id>/answer", deciding.answer_check, name="answer-spot-check"),
    path("review/second-reviews/<uuid:review_id>", desk.show_second_review, name="second-review-card"),
    path("review/second-reviews/<uuid:review_id>/answer", deciding.answer_review, name="answer-second-review"),
    # Claims
    path("memory/<uuid:claim_id>", claim.show_claim, name="claim"),
    path("memory/<uuid:claim_id>/confirm", revising.confirm, name="confirm-claim"),
    path("memory/<uuid:claim_id>/correct", revising.correct, name="correct-claim"),
    path("memory/<uuid:claim_id>/reword", revising.reword, name="reword-claim"),
    path("memory/<uuid:claim_id>/lower", revising.lower, name="lower-claim"),
    path("memory/<uuid:claim_id>/narrow", revising.narrow, name="narrow-claim"),
    path("memory/<uuid:claim_id>/publish", revising.publish, name="publish-claim"),
    path("memory/<uuid:claim_id>/coexist", revising.rule_coexistence, name="coexist-claim"),
    path("memory/<uuid:claim_id>/retract", revising.retract, name="retract-claim"),
    # Gate quality
    path("gate-quality", gate_quality.show_gate_quality, name="gate-quality"),
    path("gate-quality/calibration", gate_quality.show_calibration, name="calibration"),
    path("gate-quality/calibration/apply", gate_quality.apply, name="apply-calibration"),
    path("gate-quality/calibration/<uuid:calibration_id>/withdraw", gate_quality.withdraw, name="withdraw-calibration"),
    # The ladder
    path("ladder", ladder.show_ladder, name="ladder"),
    path("ladder/preview", ladder.preview_policy, name="policy-preview"),
    path("ladder/<uuid:lane_id>", ladder.show_lane, name="lane"),
    path("ladder/<uuid:lane_id>/level", ladder.set_level, name="lane-level"),
    path("ladder/<uuid:lane_id>/resume", ladder.resume, name="lane-resume"),
]
