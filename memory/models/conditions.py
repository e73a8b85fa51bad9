import re
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import F, Func, Value
from django.db.models.sql.compiler import SQLCompiler


class ClaimSql(Func):
    """An expression about a claim in SQL, with `{claim}` for its id and `{name}` for each value.

    A status takes a dozen subqueries, and the ORM needs longer to build them than the database to run them.
    """

    def __init__(self, template: str, **values: datetime | str) -> None:
        self.sql, self.names = template, ["claim", *values]
        super().__init__(F("pk"), *map(Value, values.values()))

    def as_sql(self, compiler: SQLCompiler, *args: Any, **kwargs: Any) -> tuple[str, list[Any]]:
        parts = dict(zip(self.names, map(compiler.compile, self.source_expressions), strict=True))
        sql = self.sql.format(**{name: part for name, (part, _values) in parts.items()})
        return sql, [value for name in re.findall(r"{(\w+)}", self.sql) for value in parts[name][1]]


class Holds(ClaimSql):
    """A condition on a claim."""

    output_field = models.BooleanField()


class ClaimTime(ClaimSql):
    """A time that belongs to a claim."""

    output_field = models.DateTimeField()
