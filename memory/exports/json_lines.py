"""Memory as JSON Lines, which import again with the same texts, types, times and evidence."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

from memory.exports.contents import Contents
from memory.models import Citation

CLAIM_FIELDS = ("type", "subject", "valid_from", "valid_until", "grade", "mechanism", "metadata")
STANDING = ("confidence", "provider", "authority", "id")
SOURCE_FIELDS = ("source_id", "text", "speaker", "domain", "costly", "observed_at", "expires_at")


def write_json_lines(contents: Contents) -> Iterator[str]:
    for claim in contents.claims("citations__evidence", "entities"):
        with_source = contents.shows_sources_of(claim)
        line = {
            "text": claim.shown_text,
            **_drop_empty(claim, CLAIM_FIELDS),
            "entities": [entity.name for entity in claim.entities.all()],
            "evidence": [_describe_evidence(citation, with_source=with_source) for citation in claim.citations.all()],
            "scope": claim.scope.key,
            **_drop_empty(claim, STANDING),
        }
        yield f"{to_json(line).decode()}\n"


def _describe_evidence(citation: Citation, *, with_source: bool) -> dict[str, Any]:
    evidence = citation.evidence
    source = _drop_empty(evidence, SOURCE_FIELDS if with_source else ("source_id", "observed_at"))
    return {"quote": citation.quote, "kind": evidence.kind, "origin": evidence.origin, **source}


def _drop_empty(row: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(row, name))}
