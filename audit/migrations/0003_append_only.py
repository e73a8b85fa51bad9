"""The database itself refuses to change or remove an event or a seal.

SQLite drops a table's triggers whenever a migration rebuilds the table, so such a migration must call `install` again.
"""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

TABLES = ("memory_event", "audit_seal")
REFUSAL = "The ledger is append-only."


def install(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "sqlite":
        for table in TABLES:
            for change in ("update", "delete"):
                editor.execute(
                    f"CREATE TRIGGER IF NOT EXISTS {table}_no_{change} BEFORE {change} ON {table} "
                    f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
                )
        return
    editor.execute(
        "CREATE OR REPLACE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'; END $$"
    )
    for table in TABLES:
        editor.execute(
            f"CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change()"
        )


def remove(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "sqlite":
        for table in TABLES:
            for change in ("update", "delete"):
                editor.execute(f"DROP TRIGGER {table}_no_{change}")
    else:
        editor.execute("DROP FUNCTION refuse_ledger_change CASCADE")


class Migration(migrations.Migration):
    dependencies = [("audit", "0002_initial"), ("memory", "0002_search_indexes")]

    operations = [migrations.RunPython(install, remove)]
