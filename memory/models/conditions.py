import re
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import F, Func
from django.db.models.sql.compiler import SQLCompiler


class ClaimSql(Func):
    """An expression about a claim in SQL, with `{claim}` for its id and `{name}` for each value.

    A status takes a dozen subqueries, and the ORM needs longer to build them than the database to run them.
    """

    def __init__(self, template: str, **values: datetime | str) -> None:
        self.sql, self.values = template, values
        super().__init__(F("pk"))

    def as_sql(self, compiler: SQLCompiler, *args: Any, **kwargs: Any) -> tuple[str, list[Any]]:
        claim, claim_values = compiler.compile(self.source_expressions[0])
        adapt = compiler.connection.ops.adapt_unknown_value
        values = {name: [adapt(value)] for name, value in self.values.items()} | {"claim": list(claim_values)}
        sql = self.sql.format(claim=claim, **dict.fromkeys(self.values, "%s"))
        return sql, [value for name in re.findall(r"{(\w+)}", self.sql) for value in values[name]]


class Holds(ClaimSql):
    """A condition on a claim."""

    output_field = models.BooleanField()


class ClaimTime(ClaimSql):
    """A time that belongs to a claim."""

    output_field = models.DateTimeField()
