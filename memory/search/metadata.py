"""Comparing one key of a claim's metadata with a value, with the same result on both databases.

Django's JSON lookups differ between the two on missing keys, mixed types and negation, so this writes its own SQL.
"""

from typing import Any

from django.db import models
from django.db.models import F, Func
from django.db.models.sql.compiler import SQLCompiler

Scalar = str | int | float | bool

SIGNS = {"eq": "=", "gt": ">", "gte": ">=", "lt": "<", "lte": "<="}

# A list under the key stands for each of its items.
ON_SQLITE = """EXISTS (SELECT 1 FROM (
    SELECT coalesce(item.type, field.type) AS kind, coalesce(item.atom, field.atom) AS value
    FROM json_each({metadata}) field LEFT JOIN json_each(CASE field.type WHEN 'array' THEN field.value END) item
    WHERE field.key = %s
) WHERE {test})"""
ON_POSTGRES = """EXISTS (SELECT 1 FROM (
    SELECT jsonb_typeof(item) AS kind, item #>> '{{}}' AS value
    FROM jsonb_path_query({metadata} -> %s::text, 'lax $[*]') item
) items WHERE {test})"""


class MetadataMatches(Func):
    """True if the key holds a value of the same JSON type that compares so. It is never null.

    The operator is one of `SIGNS`, `contains`, `icontains`, `startswith` or `exists`.
    """

    output_field = models.BooleanField()

    def __init__(self, key: str, operator: str, value: Scalar) -> None:
        self.key, self.operator, self.value = key, operator, value
        super().__init__(F("metadata"))

    def as_sqlite(self, compiler: SQLCompiler, *args: Any, **kwargs: Any) -> tuple[str, list[Any]]:
        if self.operator == "exists":
            return self._wrap(compiler, ON_SQLITE, "kind != 'null'")
        if isinstance(self.value, bool):
            return self._wrap(compiler, ON_SQLITE, "kind = %s", str(self.value).lower())
        if isinstance(self.value, str):
            return self._wrap(compiler, ON_SQLITE, f"kind = 'text' AND {self._text_test('instr')}", self.value)
        test = f"kind IN ('integer', 'real') AND value {SIGNS[self.operator]} %s"
        return self._wrap(compiler, ON_SQLITE, test, self.value)

    def as_postgresql(self, compiler: SQLCompiler, *args: Any, **kwargs: Any) -> tuple[str, list[Any]]:
        if self.operator == "exists":
            return self._wrap(compiler, ON_POSTGRES, "kind != 'null'")
        if isinstance(self.value, bool):
            return self._wrap(compiler, ON_POSTGRES, "kind = 'boolean' AND value = %s", str(self.value).lower())
        if isinstance(self.value, str):
            test = self._text_test("strpos", collation='COLLATE "C"')
            return self._wrap(compiler, ON_POSTGRES, f"kind = 'string' AND {test}", self.value)
        test = f"CASE kind WHEN 'number' THEN value::numeric END {SIGNS[self.operator]} %s::numeric"
        return self._wrap(compiler, ON_POSTGRES, test, str(self.value))

    def _text_test(self, find: str, collation: str = "") -> str:
        searches = {
            "contains": f"{find}(value, %s) > 0",
            "icontains": f"{find}(lower(value), lower(%s)) > 0",
            "startswith": f"{find}(value, %s) = 1",
        }
        return searches.get(self.operator) or f"value {collation} {SIGNS[self.operator]} %s"

    def _wrap(self, compiler: SQLCompiler, template: str, test: str, *values: Scalar) -> tuple[str, list[Any]]:
        column, column_values = compiler.compile(self.source_expressions[0])
        return template.format(metadata=column, test=test), [*column_values, self.key, *values]
