"""Replaces the English sentence of each verification's fault with its code."""

from typing import Any

from django.db import migrations, models

CODES = {
    "The shared chain is damaged. An operator can run harocue verify_ledger to see where.": "ledger.hidden",
    "The closed scorecard of %(month)s is not as the ledger recorded it.": "ledger.month_changed",
    "Claim %(claim)s was added directly in the database.": "ledger.claim_added",
    "Claim %(claim)s was changed directly in the database.": "ledger.claim_changed",
    "Claim %(claim)s was removed directly from the database.": "ledger.claim_removed",
    "Claim %(claim)s is marked forgotten, but no event says so.": "ledger.claim_wrongly_forgotten",
    "Claim %(claim)s was forgotten, but has been brought back in the database.": "ledger.claim_not_forgotten",
    "The status of claim %(claim)s was changed directly in the database.": "ledger.claim_marks_changed",
    "Event %(event)s was edited or forged, or the digest key is not the one that wrote it.": "ledger.event_edited",
    "The note of event %(event)s was edited.": "ledger.note_edited",
    "Event %(event)s does not match its seal: events were reordered, or the seal was changed.": "ledger.event_moved",
    "A sealed event was removed.": "ledger.event_removed",
    "A seal was removed from the chain.": "ledger.seal_removed",
    "Event %(event)s is in the ledger more than once.": "ledger.event_copied",
    "The ledger was cut short: the checkpoint of %(time)s holds %(size)s events.": "ledger.cut",
    "The chain was rewritten here or earlier: it differs from the checkpoint of %(time)s.": "ledger.rewritten",
    "The ledger was cut short or rewritten: it never reaches the checkpoint of %(time)s.": "ledger.cut_or_rewritten",
    "The owner of %(scope)s was changed directly in the database.": "ledger.owner_changed",
    "The policy of %(scope)s was changed directly in the database.": "ledger.policy_changed",
    "%(account)s holds the role %(role)s on %(scope)s, but no event gave it.": "ledger.role_added",
    "%(account)s has lost the role %(role)s on %(scope)s, but no event took it.": "ledger.role_removed",
    "The group %(group)s holds the role %(role)s on %(scope)s, but no event gave it.": "ledger.group_role_added",
    "The group %(group)s has lost the role %(role)s on %(scope)s, but no event took it.": "ledger.group_role_removed",
    "%(account)s is in the group %(group)s, but no event added them.": "ledger.member_added",
    "%(account)s is gone from the group %(group)s, but no event removed them.": "ledger.member_removed",
}


def to_codes(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("audit", "Verification").objects
    for sentence, code in CODES.items():
        rows.filter(fault_template=sentence).update(fault_template=code)


class Migration(migrations.Migration):
    dependencies = [("audit", "0003_append_only")]

    operations = [
        migrations.RunPython(to_codes),
        migrations.RenameField("verification", "fault_template", "fault_code"),
        migrations.AlterField("verification", "fault_code", models.CharField(blank=True, max_length=100)),
    ]
