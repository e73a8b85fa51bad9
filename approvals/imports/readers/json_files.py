"""JSON and JSON Lines. The content says which, since the MCP memory server has called its lines `memory.json`."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

import ijson
from django.utils.translation import gettext as _

from approvals.imports.readers.columns import NAMES_PEOPLE
from approvals.imports.readers.delimited import FENCE
from approvals.imports.readers.records import BadRow, Found, LeftOut, Place, normalize_field_name
from approvals.imports.readers.stores import read_block, read_item
from approvals.messages import imports as problems
from memory.core.errors import InvalidError

# Where each store keeps its list.
LISTS = {
    **dict.fromkeys(["results", "memories"], read_item),
    **dict.fromkeys(["blocks", "core_memory"], read_block),
    **dict.fromkeys(["entities", "facts", "rules", "items", "records", "data"], read_item),
}
ENTITY_LINE = re.compile(rb'\{"type": ?"entity"')
BLOCK = 64 * 1024
NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
DEEPEST = 50
MOST_SHARED_KEYS = 10
LONGEST_KEY = 1_000


def is_json_lines(file: IO[bytes], *, named_so: bool) -> bool:
    file.seek(0)
    opening = file.read(BLOCK).lstrip()
    if opening.startswith((b"[", b"{\n")):
        return False
    try:
        first = json.loads(opening.partition(b"\n")[0])
    except (ValueError, RecursionError):
        return named_so or bool(ENTITY_LINE.match(opening))
    if not isinstance(first, dict):
        return named_so
    return bool({"text", "memory"} & first.keys()) or not any(isinstance(first.get(key), list) for key in LISTS)


def read_json_lines(file: IO[str]) -> Iterator[Found]:
    for number, line in enumerate(file, 1):
        if FENCE.fullmatch(line):
            yield LeftOut.CODE
        elif bare := line.lstrip("\ufeff").strip().removesuffix(","):
            try:
                item = json.loads(bare, object_pairs_hook=_refuse_twin_keys)
            except (ValueError, RecursionError):
                yield BadRow(Place("line", number), problems.INVALID_JSON())
            else:
                yield from read_item(Place("line", number), item)


def read_json(file: IO[bytes]) -> Iterator[Found]:
    try:
        file.seek(0)
        opening = file.read(BLOCK).lstrip()[:1]
        if opening == b'"':  # Letta has published files that are encoded twice
            file = io.BytesIO(next(_read_items(file, "")).encode())
        yield from _read_list(file) if opening == b"[" else _read_document(file)
    except (ijson.JSONError, ValueError):
        why = _("The file is not valid JSON: it breaks off or goes wrong at line %(line)s.")
        raise InvalidError("file", why % {"line": _find_first_bad_line(file)}) from None


def _read_list(file: IO[bytes]) -> Iterator[Found]:
    for number, item in enumerate(_read_items(file, "item"), 1):
        yield from read_item(Place("item", number), item)


def _read_document(file: IO[bytes]) -> Iterator[Found]:
    lists, people = _read_top_level(file)
    key = next((key for key in LISTS if key in lists), None)
    if key is None:
        raise InvalidError(
            "file", _("The file holds no list of memories: none at the top, nor under results or blocks.")
        )
    keys = [key, "relations"] if key == "entities" else [key]
    for number, item in enumerate((item for each in keys for item in _read_items(file, f"{each}.item")), 1):
        # In {"user_id": "bo", "memories": […]}, each memory is Bo's.
        fields = {"text": item} if isinstance(item, str) else item
        yield from LISTS[key](Place("item", number), people | fields if isinstance(fields, dict) else item)


def _read_top_level(file: IO[bytes]) -> tuple[set[str], dict[str, Any]]:
    """The keys of its lists that are not empty, and the values beside them that may name a person."""
    lists: set[str] = set()
    people: dict[str, Any] = {}
    file.seek(0)
    for path, event, value in ijson.parse(_limit_events(ijson.basic_parse(file))):
        key, _dot, below = path.partition(".")
        if below == "item" and key in LISTS:
            lists.add(key)
        elif event in ("string", "number") and "." not in below and len(people) < MOST_SHARED_KEYS:
            label = f"{key}_{below}" if below else key
            if NAMES_PEOPLE.fullmatch(normalize_field_name(label)[:100]):
                people[label] = value
    return lists, people


def _read_items(file: IO[bytes], path: str) -> Iterator[Any]:
    file.seek(0)
    yield from ijson.items(ijson.parse(_limit_events(ijson.basic_parse(file))), path)


def _limit_events(events: Iterator[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    """ijson keeps the whole path to each open level, so a small file of nothing but brackets would fill the memory."""
    depth = 0
    for event in events:
        depth += NESTING.get(event[0], 0)
        if depth > DEEPEST or (event[0] == "map_key" and len(event[1]) > LONGEST_KEY):
            raise InvalidError(
                "file", _("The file is nested more than 50 deep, or has a key of more than 1,000 characters.")
            )
        yield event


def _refuse_twin_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(item := dict(pairs)) < len(pairs):
        raise ValueError
    return item


def _find_first_bad_line(file: IO[bytes]) -> int:
    """ijson's own message quotes the file and names no line."""
    file.seek(0)
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events)
    line = 1
    while piece := file.readline(BLOCK):
        try:
            parser.send(piece)
        except (ijson.JSONError, ValueError):
            break
        events.clear()
        line += piece.endswith(b"\n")
    return line
