"""What an item of JSON means to mem0, the MCP memory server, Letta and our own export."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any

from django.utils.translation import gettext_noop

from approvals.imports.readers.markdown import read_markdown
from approvals.imports.readers.records import BadRow, Found, LeftOut, Place, Record, is_blank, record_of
from memory.core.messages import Sentence
from memory.wording.secrets import find_secrets

NOT_AN_OBJECT = Sentence(gettext_noop("It is not a JSON object."))


def read_item(place: Place, item: Any) -> Iterator[Found]:
    found = record_of(place, item.items()) if isinstance(item, dict) else BadRow(place, NOT_AN_OBJECT)
    if isinstance(found, BadRow) or "text" in found.fields:
        yield found
        return
    match str(found.fields.get("type")).strip().casefold():
        case "entity":
            yield from _observations(place, found.fields)
        case "relation":
            yield _relation(place, found.fields)
        case _:
            found.fields["text"] = found.fields.pop("memory", None)
            yield found


def read_block(place: Place, item: Any) -> Iterator[Found]:
    """A Letta agent adds to a block line by line, so each line is an entry."""
    if not (isinstance(item, dict) and isinstance(item.get("value"), str)):
        yield BadRow(place, Sentence(gettext_noop("It is not a memory block with a text in “value”.")))
        return
    for found in read_markdown((f"{line}\n" for line in _lines(item["value"])), line_by_line=True):
        if isinstance(found, Record):
            fields = found.fields | {"created_at": item.get("created_at")}
            yield replace(found, place=place, fields=fields, headings=(*_heading(item.get("label")), *found.headings))
        else:
            yield found


def _lines(block: str) -> list[str]:
    """A private key stays on one line. Cut into entries, it would not be known for a secret."""
    edges = [0, *chain.from_iterable(find_secrets(block)), len(block)]
    parts = [block[start:end] for start, end in pairwise(edges)]
    parts[1::2] = (" ".join(secret.splitlines()) for secret in parts[1::2])
    return "".join(parts).splitlines()


def _observations(place: Place, entity: dict[str, Any]) -> Iterator[Found]:
    name, observations = entity.get("name"), entity.get("observations", [])
    if not (isinstance(name, str) and isinstance(observations, list)):
        yield BadRow(place, Sentence(gettext_noop("An entity needs a name and a list of observations.")))
        return
    if not observations:
        yield LeftOut.BARE_ENTITY
    for observation in observations:
        found = record_of(place, observation.items() if isinstance(observation, dict) else [("text", observation)])
        if isinstance(found, BadRow):
            yield found
            continue
        text = _first(found.fields, "text", "content", "observation")
        fields = {
            "text": f"{name.strip()}: {text.strip()}" if isinstance(text, str) else text,
            "entities": [name.strip()],
            "created_at": _first(found.fields, "created_at", "timestamp") or entity.get("created_at"),
        }
        yield Record(place, fields, _heading(entity.get("entitytype")))


def _relation(place: Place, relation: dict[str, Any]) -> Record | BadRow:
    match relation:
        case {"from": str(source), "relationtype": str(verb), "to": str(target)}:
            ends = [source.strip(), target.strip()]
            text = f" {verb.strip().replace('_', ' ')} ".join(ends)
            return Record(place, {"text": text, "entities": ends, "created_at": relation.get("created_at")})
    return BadRow(place, Sentence(gettext_noop("A relation needs “from”, “to” and “relationType”.")))


def _first(fields: dict[str, Any], *names: str) -> Any:
    return next((fields[name] for name in names if name in fields), None)


def _heading(label: Any) -> tuple[str, ...]:
    return () if is_blank(label) else (str(label).strip(),)
