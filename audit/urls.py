from django.urls import path

from audit.views import (
    drills,
    erasure,
    incidents,
    ledger,
    my_memory,
    safeguards,
    scorecard,
    suspects,
    sweeps,
    webhooks,
    writers,
)

urlpatterns = [
    # Webhooks
    path("webhooks", webhooks.list_or_add_webhooks, name="webhooks"),
    path("webhooks/<uuid:webhook_id>", webhooks.show_webhook, name="webhook"),
    path("webhooks/<uuid:webhook_id>/change", webhooks.change_webhook, name="change-webhook"),
    path("webhooks/<uuid:webhook_id>/rotate", webhooks.rotate_secret, name="rotate-webhook"),
    path("webhooks/<uuid:webhook_id>/test", webhooks.try_webhook, name="try-webhook"),
    path("webhooks/<uuid:webhook_id>/retry", webhooks.retry_deliveries, name="retry-webhook"),
    path("webhooks/<uuid:webhook_id>/remove", webhooks.remove_webhook, name="remove-webhook"),
    # My memory
    path("my-memory", my_memory.my_memory, name="my-memory"),
    path("my-memory/add", my_memory.add, name="add-my-memory"),
    path("my-memory/proposals/<uuid:candidate_id>", my_memory.answer, name="answer-proposal"),
    # Erasure
    path("memory/<uuid:claim_id>/forget", erasure.forget_claim, name="forget-claim"),
    path("memory/candidates/<uuid:candidate_id>/forget", erasure.forget_candidate, name="forget-candidate"),
    path("memory/evidence/<uuid:evidence_id>/delete", erasure.delete_evidence, name="delete-evidence"),
    path("memory/clear", erasure.clear_scope, name="clear-scope"),
    # The ledger
    path("ledger", ledger.ledger, name="ledger"),
    path("ledger/verification", ledger.verification, name="ledger-verification"),
    path("ledger/checkpoint", ledger.checkpoint, name="ledger-checkpoint"),
    path("ledger/export", ledger.export, name="ledger-export"),
    # The scorecard and drills
    path("scorecard", scorecard.show_month, name="scorecard"),
    path("scorecard/records", scorecard.list_records, name="scorecard-records"),
    path("scorecard/download", scorecard.download, name="scorecard-download"),
    path("scorecard/sign-off", scorecard.sign_off, name="scorecard-sign-off"),
    path("drills", drills.list_drills, name="drills"),
    path("drills/start", drills.run_drill, name="start-drill"),
    path("drills/<uuid:drill_id>", drills.show_drill, name="drill"),
    # Suspects and incidents
    path("memory/<uuid:claim_id>/report", suspects.report, name="report-claim"),
    path("memory/<uuid:claim_id>/quarantine", incidents.open_on_claim, name="open-incident"),
    path("incidents", suspects.listing, name="incidents"),
    path("incidents/suspects/<uuid:claim_id>/dismiss", suspects.dismiss, name="dismiss-suspect"),
    path("incidents/open", incidents.listing, {"state": "open"}, name="open-incidents"),
    path("incidents/settled", incidents.listing, {"state": "settled"}, name="settled-incidents"),
    path("incidents/bulk", sweeps.preview, name="sweep"),
    path("incidents/bulk/quarantine", sweeps.quarantine, name="quarantine-sweep"),
    path("incidents/<uuid:incident_id>", incidents.detail, name="incident"),
    path("incidents/<uuid:incident_id>/quarantine", incidents.quarantine, name="quarantine-more"),
    path("incidents/<uuid:incident_id>/release", incidents.release, name="release-claim"),
    path("incidents/<uuid:incident_id>/settle", incidents.conclude, name="settle-incident"),
    path("incidents/<uuid:incident_id>/report", incidents.printable, name="incident-report"),
    path("incidents/<uuid:incident_id>/report.json", incidents.download, name="incident-json"),
    path("incidents/<uuid:incident_id>/rules/trial", safeguards.trial, name="try-rule"),
    path("incidents/<uuid:incident_id>/rules", safeguards.adopt, name="adopt-rule"),
    path("safeguards", safeguards.listing, name="safeguards"),
    path("safeguards/<uuid:rule_id>/lift", safeguards.lift, name="lift-rule"),
    path("safeguards/writers/<str:name>/reinstate", safeguards.reinstate, name="reinstate-writer"),
    path("writers/<str:name>", writers.writer, name="writer"),
]
