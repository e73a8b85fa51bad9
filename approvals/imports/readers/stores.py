"""What an item of JSON means to mem0, the MCP memory server, Letta and our own export."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from approvals.imports.readers.markdown import read_markdown
from approvals.imports.readers.records import BadRow, FileRecord, Found, LeftOut, Place, build_record, is_blank
from approvals.messages import imports as problems
from memory.wording.secrets import find_secrets

# Letta keeps what an agent knows of its user in the block `human`.
USERS_BLOCK = re.compile(r"human|user", re.IGNORECASE)


def read_item(place: Place, item: Any) -> Iterator[Found]:
    item = {"text": item} if isinstance(item, str) else item
    found = build_record(place, item.items()) if isinstance(item, dict) else BadRow(place, problems.NOT_AN_OBJECT())
    if isinstance(found, BadRow) or {"text", "memory"} & found.fields.keys():
        yield found
        return
    kind = str(found.fields.get("type")).strip().casefold()
    if kind == "entity" or "observations" in found.fields:
        yield from _read_observations(place, found.fields)
    elif kind == "relation" or "relation_type" in found.fields:
        yield _read_relation(place, found.fields)
    else:
        yield found


def read_block(place: Place, item: Any) -> Iterator[Found]:
    """A Letta agent adds to a block line by line, so each line is an entry."""
    if not (isinstance(item, dict) and isinstance(item.get("value"), str)):
        yield BadRow(place, problems.NOT_A_BLOCK())
        return
    for found in read_markdown((f"{line}\n" for line in _split_lines(item["value"])), line_by_line=True):
        if isinstance(found, FileRecord):
            fields = found.fields | {"created_at": item.get("created_at")}
            label = _read_heading(item.get("label"))
            yield FileRecord(place, fields, label, is_personal=bool(label and USERS_BLOCK.match(label[0])))
        else:
            yield found


def _split_lines(block: str) -> list[str]:
    """A private key stays on one line. Cut into entries, it would not be known for a secret."""
    edges = [0, *chain.from_iterable(find_secrets(block)), len(block)]
    parts = [block[start:end] for start, end in pairwise(edges)]
    parts[1::2] = (" ".join(secret.splitlines()) for secret in parts[1::2])
    return "".join(parts).splitlines()


def _read_observations(place: Place, entity: dict[str, Any]) -> Iterator[Found]:
    name, observations = entity.get("name"), entity.get("observations", [])
    if not (isinstance(name, str) and isinstance(observations, list)):
        yield BadRow(place, problems.BAD_ENTITY())
        return
    if not observations:
        yield LeftOut.BARE_ENTITY
    for observation in observations:
        found = build_record(place, observation.items() if isinstance(observation, dict) else [("text", observation)])
        if isinstance(found, BadRow):
            yield found
            continue
        text = _get_first(found.fields, "text", "content", "observation")
        fields = {
            "text": f"{name.strip()}: {text.strip()}" if isinstance(text, str) else text,
            "entities": [name.strip()],
            "created_at": _get_first(found.fields, "created_at", "timestamp") or entity.get("created_at"),
        }
        yield FileRecord(place, fields, _read_heading(_get_first(entity, "entity_type", "entitytype")))


def _read_relation(place: Place, relation: dict[str, Any]) -> FileRecord | BadRow:
    match relation.get("from"), _get_first(relation, "relation_type", "relationtype"), relation.get("to"):
        case str(source), str(verb), str(target):
            ends = [source.strip(), target.strip()]
            text = f" {verb.strip().replace('_', ' ')} ".join(ends)
            return FileRecord(place, {"text": text, "entities": ends, "created_at": relation.get("created_at")})
    return BadRow(place, problems.BAD_RELATION())


def _get_first(fields: dict[str, Any], *names: str) -> Any:
    return next((fields[name] for name in names if name in fields), None)


def _read_heading(label: Any) -> tuple[str, ...]:
    return () if is_blank(label) else (str(label).strip(),)
