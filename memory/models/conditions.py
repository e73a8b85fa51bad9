import re
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import F, Func, Value
from django.db.models.sql.compiler import SQLCompiler


class Holds(Func):
    """A condition on a claim in SQL, with `{claim}` for its id and `{name}` for each value.

    A status takes a dozen subqueries, and the ORM needs longer to build them than the database to run them.
    """

    output_field = models.BooleanField()

    def __init__(self, condition: str, **values: datetime | str) -> None:
        self.condition, self.names = condition, ["claim", *values]
        super().__init__(F("pk"), *map(Value, values.values()))

    def as_sql(self, compiler: SQLCompiler, *args: Any, **kwargs: Any) -> tuple[str, list[Any]]:
        parts = dict(zip(self.names, map(compiler.compile, self.source_expressions), strict=True))
        sql = self.condition.format(**{name: part for name, (part, _values) in parts.items()})
        return sql, [value for name in re.findall(r"{(\w+)}", self.condition) for value in parts[name][1]]
