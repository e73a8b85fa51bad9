"""Replaces each notice's English sentence with its code."""

from typing import Any

from django.db import migrations, models

CODES = {
    "%(writer)s now writes each %(type)s in %(area)s without review.": "review.lane_promoted",
    "%(writer)s is back under review for each %(type)s in %(area)s.": "review.lane_demoted",
    "Waiting over 24 hours for your decision: %(count)s. The oldest: %(hours)s hours.": "review.digest",
    "The trace of an incident elsewhere reaches claims in %(scope)s. They are suspects now.": "audit.trace_reached",
    "%(actor)s opened an incident in %(scope)s.": "audit.incident_opened",
    "%(actor)s suspended %(writer)s for poisoning memory.": "audit.writer_suspended",
    "%(actor)s reported a claim in %(scope)s.": "audit.claim_reported",
    "The scorecard of %(scope)s for %(month)s is closed. Error rate %(error_rate)s, pass rate %(pass_rate)s, median wait %(median_hours)s, overturn rate %(overturn_rate)s, interception rate %(interception_rate)s.": "audit.month_closed",
    "%(actor)s, an admin, now holds the role %(role)s on %(scope)s through the group %(group)s.": "access.admin_joined_group",
    "%(actor)s left %(scope)s without an owner.": "access.owner_removed",
    "%(actor)s made %(account)s the owner of %(scope)s.": "access.owner_set",
    "%(actor)s gave themselves the role %(role)s on %(scope)s.": "access.self_granted",
    "%(account)s was not added to %(group)s: its credentials must be reset first.": "access.not_added_to_group",
    "The provider took %(account)s out of %(group)s, but the last admin stays.": "access.last_admin_stays",
    "%(actor)s made a link that sets the password of %(account)s.": "access.password_link_made",
    "%(actor)s reset the credentials of %(account)s.": "access.credentials_reset",
}


def to_codes(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("memory", "Notice").objects
    for sentence, code in CODES.items():
        rows.filter(template=sentence).update(template=code)


class Migration(migrations.Migration):
    dependencies = [("memory", "0003_scopes_by_org")]

    operations = [
        migrations.RunPython(to_codes),
        migrations.RenameField("notice", "template", "code"),
        migrations.AlterField("notice", "code", models.CharField(max_length=100)),
    ]
