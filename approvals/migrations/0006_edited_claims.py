"""Marks the claims whose wording came from a reviewer."""

from typing import Any

from django.db import migrations, models


def mark_edited_claims(apps: Any, schema_editor: Any) -> None:
    edited = apps.get_model("approvals", "Decision").objects.filter(edited=True).values("claim")
    revised = apps.get_model("approvals", "Candidate").objects.filter(entrance="revision")
    reworded = revised.exclude(authority="user").exclude(text=models.F("replaces__text")).values("claim")
    claims = apps.get_model("memory", "Claim").objects
    claims.filter(models.Q(pk__in=edited) | models.Q(pk__in=reworded)).update(is_edited=True)


class Migration(migrations.Migration):
    dependencies = [("approvals", "0005_conversations_and_calibrations")]

    operations = [migrations.RunPython(mark_edited_claims, migrations.RunPython.noop)]
