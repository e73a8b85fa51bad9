"""Signs the lanes that are already stored, as they are now."""

from typing import Any

from django.db import migrations


def sign_lanes(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("approvals", "Lane")
    lanes = list(model.objects.all())
    for lane in lanes:
        lane.signature = model._meta.get_field("signature").sign(lane)
    model.objects.bulk_update(lanes, ["signature"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("approvals", "0006_edited_claims")]

    operations = [migrations.RunPython(sign_lanes, migrations.RunPython.noop)]
