"""Looking for a word wherever it could have stayed, and filling a scope quickly."""

from pathlib import Path

import numpy as np
from django.db import connection
from django.utils import timezone

from approvals.models import Candidate, Exhibit
from memory.core.digests import fingerprint
from memory.models import Citation, Claim, Evidence, IndexEntry, Shelf


def traces_of(word):
    """The tables and files that hold the word, in any letter case. Tables are found by introspection."""
    wanted = word.lower().encode()
    found = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            if any(wanted in _as_bytes(value).lower() for row in cursor.fetchall() for value in row):
                found.append(table)
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        # Closing a file drops this process's locks on it, so the shared-memory index is left alone.
        found += [file.name for file in (database, Path(f"{database}-wal")) if wanted in file.read_bytes().lower()]
    return found


def _as_bytes(value):
    return bytes(value) if isinstance(value, bytes | memoryview) else str(value).encode()


def fill(scope, writer, count, stem):
    """Claims with their candidates, evidence and index entries, written past the gates and the ledger."""
    now, vector = timezone.now(), np.full(384, 384**-0.5, dtype=np.float32)
    texts = [f"{stem} number {number} is remembered." for number in range(count)]
    same = {"scope": scope, "writer": writer, "type": "fact", "grade": "deterministic", "authority": "agent"}
    stated = [{"text": text, "fingerprint": fingerprint(text), **same} for text in texts]
    claims = Claim.objects.bulk_create(
        Claim(**fields, provider="producer", confidence=0.95, valid_from=now, proposed_at=now) for fields in stated
    )
    written = {"requested_scope": scope, "scope_epoch": scope.epoch, "entrance": "api", "outcome": "written"}
    candidates = Candidate.objects.bulk_create(
        Candidate(**fields, **written, claim=claim) for fields, claim in zip(stated, claims, strict=True)
    )
    evidence = Evidence.objects.bulk_create(
        Evidence(scope=scope, kind="conversation", origin="user", source_id=claim.pk.hex, text=claim.text)
        for claim in claims
    )
    spans = [{"evidence": each, "start": 0, "end": len(each.text)} for each in evidence]
    Citation.objects.bulk_create(Citation(claim=claim, **span) for claim, span in zip(claims, spans, strict=True))
    Exhibit.objects.bulk_create(Exhibit(candidate=each, **span) for each, span in zip(candidates, spans, strict=True))
    IndexEntry.objects.bulk_create(
        IndexEntry(item_id=claim.pk, shelf=Shelf.CLAIMS, scope=scope, vector=vector, terms=claim.pk.hex)
        for claim in claims
    )
