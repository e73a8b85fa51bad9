"""JSON and JSON Lines. The content says which, since the MCP memory server has called its lines `memory.json`."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

import ijson
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from approvals.imports.readers.records import BadRow, Found, Place
from approvals.imports.readers.stores import read_block, read_item
from memory.core.errors import InvalidError
from memory.core.messages import Sentence

# Where each store keeps its list.
LISTS = {"results": read_item, "memories": read_item, "blocks": read_block, "core_memory": read_block}
ENTITY_LINE = re.compile(rb'\{"type": ?"entity"')
BLOCK = 64 * 1024
NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
DEEPEST = 50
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
    return not LISTS.keys() & first if isinstance(first, dict) else named_so


def read_json_lines(file: IO[str]) -> Iterator[Found]:
    for number, line in enumerate(file, 1):
        if bare := line.lstrip("\ufeff").strip():
            try:
                item = json.loads(bare, object_pairs_hook=_without_twins)
            except (ValueError, RecursionError):
                why = gettext_noop("It is not valid JSON, or it has the same key twice.")
                yield BadRow(Place("line", number), Sentence(why))
            else:
                yield from read_item(Place("line", number), item)


def read_json(file: IO[bytes]) -> Iterator[Found]:
    try:
        file.seek(0)
        opening = file.read(BLOCK).lstrip()[:1]
        if opening == b'"':  # Letta has published files that are encoded twice
            file = io.BytesIO(next(_items(file, "")).encode())
        lists = {"item": read_item} if opening == b"[" else {f"{key}.item": read for key, read in LISTS.items()}
        for path, read in lists.items():
            number = 0
            for number, item in enumerate(_items(file, path), 1):
                yield from read(Place("item", number), item)
            if number:
                return
    except (ijson.JSONError, ValueError):
        why = _("It is not valid JSON: it breaks off or goes wrong at line %(line)s.")
        raise InvalidError("file", why % {"line": _first_bad_line(file)}) from None
    raise InvalidError("file", _("It holds no list of memories: none at the top, nor under results or blocks."))


def _items(file: IO[bytes], path: str) -> Iterator[Any]:
    file.seek(0)
    yield from ijson.items(ijson.parse(_bounded(ijson.basic_parse(file))), path)


def _bounded(events: Iterator[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    """ijson keeps the whole path to each open level, so a small file of nothing but brackets would fill the memory."""
    depth = 0
    for event in events:
        depth += NESTING.get(event[0], 0)
        if depth > DEEPEST or (event[0] == "map_key" and len(event[1]) > LONGEST_KEY):
            raise InvalidError("file", _("It is nested more than 50 deep, or has a key of more than 1,000 characters."))
        yield event


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(item := dict(pairs)) < len(pairs):
        raise ValueError
    return item


def _first_bad_line(file: IO[bytes]) -> int:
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
