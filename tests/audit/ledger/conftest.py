from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction


def run(command, *arguments):
    out = StringIO()
    call_command(command, *arguments, stdout=out, stderr=StringIO())
    return out.getvalue()


def fault(*arguments):
    """What `verify_ledger` says when it exits 1, or None."""
    try:
        run("verify_ledger", *arguments)
    except CommandError as error:
        return str(error)
    return None


def behind_its_back(*statements):
    """As someone who owns the database: with the triggers and foreign keys out of the way."""
    with connection.constraint_checks_disabled(), transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            triggers = "SELECT name FROM sqlite_master WHERE type = 'trigger' AND sql LIKE '%append-only%'"
            for (name,) in cursor.execute(triggers).fetchall():
                cursor.execute(f"DROP TRIGGER {name}")
        else:
            cursor.execute("SET LOCAL session_replication_role = replica")
        for statement in statements:
            cursor.execute(statement)


@pytest.fixture
def checkpoint(tmp_path):
    """Saves a checkpoint, and gives the arguments that verify against it."""

    def save():
        saved = tmp_path / "checkpoint.json"
        saved.write_text(run("checkpoint"))
        return "--checkpoint", str(saved)

    return save
