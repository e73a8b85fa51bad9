"""LangGraph's namespaces, values and filters in HaroCue's terms."""

import json
import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from langgraph.store.base import MatchCondition

Namespace = tuple[str, ...]

TEXT_FIELDS = ("text", "content", "memory", "data", "fact", "note")
TEXT_PATH = "langgraph_text"  # the metadata key that says where in the value the text belongs
ORDERINGS: dict[str, Callable[[float, float], bool]] = {
    "$gt": operator.gt,
    "$gte": operator.ge,
    "$lt": operator.lt,
    "$lte": operator.le,
}


def encode_prefix(namespace: Namespace) -> str:
    return "".join(f"{_escape(label)}/" for label in namespace)


def encode_key(namespace: Namespace, key: str) -> str:
    return encode_prefix(namespace) + _escape(key)


def decode_key(encoded: str) -> tuple[Namespace, str] | None:
    """None for a key that another kind of store wrote in the same scope."""
    *labels, key = map(unquote, encoded.split("/"))
    return (tuple(labels), key) if labels and all(labels) else None


def _escape(label: str) -> str:
    return label.replace("%", "%25").replace("/", "%2F")


def encode_value(value: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """The memory's text and metadata. The text is kept only once, so a reviewer's edit changes the value.

    A value with no text field becomes its JSON.
    """
    if TEXT_PATH not in value and (found := _split_text(value)):
        path, text, rest = found
        return text, rest | {TEXT_PATH: ".".join(path)}
    return json.dumps(dict(value), ensure_ascii=False), {}


def _split_text(value: Mapping[str, Any]) -> tuple[list[str], str, dict[str, Any]] | None:
    for name in TEXT_FIELDS:
        inner = value.get(name)
        rest = {other: each for other, each in value.items() if other != name}
        if isinstance(inner, str) and inner.strip():
            return [name], inner, rest
        if isinstance(inner, Mapping) and (found := _split_text(inner)):
            path, text, inner_rest = found
            return [name, *path], text, rest | ({name: inner_rest} if inner_rest else {})
    return None


def decode_value(text: str, metadata: Mapping[str, Any]) -> dict[str, Any]:
    rest = dict(metadata)
    if path := rest.pop(TEXT_PATH, None):
        return _insert_text(rest, str(path).split("."), text)
    with suppress(ValueError):
        if isinstance(parsed := json.loads(text), dict):
            return rest | parsed
    return rest | {"text": text}


def _insert_text(value: Any, path: list[str], text: str) -> dict[str, Any]:
    fields = value if isinstance(value, dict) else {}
    name, *deeper = path
    return fields | {name: _insert_text(fields.get(name), deeper, text) if deeper else text}


def matches_filter(value: Any, wanted: Any) -> bool:
    """LangGraph's own rules: equality, nested objects, and `$eq`, `$ne`, `$gt`, `$gte`, `$lt` and `$lte`."""
    if not isinstance(wanted, Mapping):
        return bool(value == (list(wanted) if isinstance(wanted, tuple) else wanted))
    if any(name.startswith("$") for name in wanted):
        return all(_apply_operator(value, name, operand) for name, operand in wanted.items())
    return isinstance(value, dict) and all(matches_filter(value.get(name), each) for name, each in wanted.items())


def _apply_operator(value: Any, name: str, operand: Any) -> bool:
    if name in ("$eq", "$ne"):
        return bool(value == operand) == (name == "$eq")
    if name not in ORDERINGS:
        raise ValueError(f"The filter operator {name} is not supported.")
    try:
        return ORDERINGS[name](float(value), float(operand))
    except (TypeError, ValueError):
        return False


def build_prefilters(wanted: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Recall filters that drop only what `matches_filter` would. A missing field passes: it may be in the text."""
    return [
        {"OR": [{f"metadata.{name}": {"eq": each}}, {f"metadata.{name}": None}]}
        for name, each in wanted.items()
        if isinstance(each, str)
    ]


def matches_namespace(namespace: Namespace, condition: MatchCondition) -> bool:
    size = len(condition.path)
    if size > len(namespace):
        return False
    labels = namespace[:size] if condition.match_type == "prefix" else namespace[len(namespace) - size :]
    return all(wanted in ("*", label) for wanted, label in zip(condition.path, labels, strict=True))
