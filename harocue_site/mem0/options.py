"""The options that mem0's clients send with any call."""

import ast
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import Field, model_validator

from memory.core.errors import InvalidError
from memory.core.inputs import Input, Label

LONGEST_LITERAL = 2_000

# The key says which org it is, keywords are always searched too, and only a memory's latest version is in use.
WITHOUT_EFFECT = frozenset({
    "version", "api_version", "source", "async_mode", "org_id", "project_id", "org_name", "project_name",
    "keyword_search", "latest_only",
})  # fmt: skip
# Switched off or left empty, these have no effect either.
NOT_OFFERED = frozenset({
    "rerank", "show_expired", "reference_date", "enable_graph", "filter_memories", "only_metadata_based_search",
    "immutable", "delete_linked", "includes", "excludes", "custom_categories", "custom_instructions",
    "agent_custom_instructions", "structured_data_schema", "memory_type",
})  # fmt: skip


class Options(Input):
    """An option that changes nothing here is accepted. One that would is honoured, or refused by name."""

    output_format: Label | None = Field(None, description="`v1.1` wraps a list of /v1 or /v2 in `results`.")

    @model_validator(mode="before")
    @classmethod
    def _drop_options_without_effect(cls, fields: Any) -> Any:
        if not isinstance(fields, Mapping):
            return fields
        for name in sorted(NOT_OFFERED.intersection(fields)):
            if fields[name] and fields[name] not in ("false", "False"):
                raise InvalidError(name, _("HaroCue does not offer this option of mem0's. Leave it out."))
        # Null means the default, but for an expiration date, which it clears.
        given = {name: value for name, value in fields.items() if value is not None or name == "expiration_date"}
        return {name: value for name, value in given.items() if name not in WITHOUT_EFFECT | NOT_OFFERED}


def read_query_string(query: QueryDict) -> dict[str, Any]:
    """The Python client repeats a list's name for each item, and puts a dict in as it prints."""
    fields: dict[str, Any] = query.dict()
    for name in fields.keys() & {"fields", "categories"}:
        fields[name] = [item for value in query.getlist(name) for item in value.split(",")]
    for name in fields.keys() & {"filters", "metadata"}:
        fields[name] = _parse_literal(name, fields[name])
    return fields


def _parse_literal(name: str, written: str) -> Any:
    for parse in (json.loads, ast.literal_eval) if len(written) <= LONGEST_LITERAL else ():
        with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            return parse(written)
    raise InvalidError(name, _("Send a JSON object of up to 2,000 characters."))
