"""Rows that the database makes by itself, which is many times quicker than sending them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Model

ON_POSTGRES = connection.vendor == "postgresql"
PLAIN_INDEXES = """
    SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index
    WHERE indrelid = ANY(%s::regclass[]) AND NOT indisunique
"""


def id_of(kind: str, number: str = "n") -> str:
    """SQL for an id that looks random, and that other rows can work out from the same number."""
    return f"md5('{kind}' || ({number}))" + ("::uuid" if ON_POSTGRES else "")


def insert(template: Model, source: str, **columns: str) -> None:
    """One row like `template` for each row of `source`, but for these columns, which are SQL."""
    fields = [field for field in template._meta.concrete_fields if field != template._meta.auto_field]
    constant = [field for field in fields if field.column not in columns]
    names = ", ".join(f'"{name}"' for name in (*(field.column for field in constant), *columns))
    values = ", ".join([*("%s" for _field in constant), *columns.values()])
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {template._meta.db_table} ({names}) SELECT {values} FROM {source}",
            [field.get_db_prep_save(getattr(template, field.attname), connection) for field in constant],
        )


@contextmanager
def loading(*models: type[Model]) -> Iterator[None]:
    """On PostgreSQL it builds these tables' indexes afterwards, and checks no foreign key."""
    with connection.cursor() as cursor:
        with transaction.atomic():
            indexes = []
            if ON_POSTGRES:
                cursor.execute("SET LOCAL session_replication_role = replica; SET LOCAL maintenance_work_mem = '1GB'")
                indexes = cursor.execute(PLAIN_INDEXES, [[model._meta.db_table for model in models]]).fetchall()
            for name, _definition in indexes:
                cursor.execute(f"DROP INDEX {name}")
            yield
            for _name, definition in indexes:
                cursor.execute(definition)
        for statement in ("VACUUM ANALYZE", "CHECKPOINT") if ON_POSTGRES else ():
            cursor.execute(statement)
