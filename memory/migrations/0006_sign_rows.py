"""Signs the evidence, citations and erased notes that are already stored, as they are now."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations

from memory.core.digests import digest


def read_batches(rows: Any) -> Iterator[list[Any]]:
    batch = list(rows.order_by("pk")[:200])
    while batch:
        yield batch
        batch = list(rows.filter(pk__gt=batch[-1].pk).order_by("pk")[:200])


def sign_rows(apps: Any, schema_editor: Any) -> None:
    evidence, claims, notes = (apps.get_model("memory", name).objects for name in ("Evidence", "Claim", "Note"))
    for batch in read_batches(evidence):
        for row in batch:
            row.signature = row._meta.get_field("signature").sign(row)
            row.text_signature = row._meta.get_field("text_signature").sign(row)
        evidence.bulk_update(batch, ["signature", "text_signature"])
    for batch in read_batches(claims.only("pk").prefetch_related("citations")):
        for claim in batch:
            spans = sorted((each.evidence_id, each.start, each.end) for each in claim.citations.all())
            claim.citations_digest = digest("citations", claim.pk, spans)
        claims.bulk_update(batch, ["citations_digest"])
    for batch in read_batches(notes.filter(text="")):
        for note in batch:
            note.erasure_digest = digest("note erased", note.pk)
        notes.bulk_update(batch, ["erasure_digest"])


class Migration(migrations.Migration):
    dependencies = [("memory", "0005_delegates_briefings_and_erasure_steps")]

    operations = [migrations.RunPython(sign_rows, migrations.RunPython.noop)]
