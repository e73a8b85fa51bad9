"""One file that holds the database and the keys. Without its keys, a database can't be searched or verified."""

import os
import shutil
import sqlite3
import subprocess
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo

KEYS = "*.key"


def back_up(target: Path) -> None:
    """Safe while HaroCue runs: both databases give a snapshot."""
    if not connection.introspection.table_names():
        raise CommandError("The database is empty. Check HAROCUE_DATA_DIR and DATABASE_URL.")
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        dump, draft = Path(scratch) / _dump_name(), Path(scratch) / "backup"
        if connection.vendor == "sqlite":
            connection.cursor().execute("VACUUM INTO %s", [str(dump)])
        else:
            _run_client("pg_dump", "--format=custom", f"--file={dump}")
        draft.touch(mode=0o600)
        with tarfile.open(draft, "w") as archive:
            for path in (dump, *settings.HAROCUE_DATA_DIR.glob(KEYS)):
                archive.add(path, path.name)
        draft.replace(target)


def restore(source: Path) -> None:
    if connection.introspection.table_names():
        raise CommandError("The database is not empty. Restore into a new HAROCUE_DATA_DIR and a new database.")
    with tempfile.TemporaryDirectory(dir=settings.HAROCUE_DATA_DIR) as scratch:
        shutil.unpack_archive(source, scratch, "tar", filter="data")
        dump = Path(scratch) / _dump_name()
        if not dump.exists():
            raise CommandError(f"{source} holds no backup of a {connection.display_name} database.")
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(dump)) as saved:
                saved.backup(connection.connection)
        else:
            _run_client("pg_restore", "--single-transaction", "--no-owner", "--no-comments", str(dump))
        for key in Path(scratch).glob(KEYS):
            key.replace(settings.HAROCUE_DATA_DIR / key.name)


def _dump_name() -> str:
    return f"database.{connection.vendor}"


def _run_client(program: str, *arguments: str) -> None:
    """The password goes in the environment, where other users of the machine can't read it."""
    parameters = {
        name: value for name, value in connection.get_connection_params().items() if isinstance(value, str | int)
    }
    password = {"PGPASSWORD": str(parameters.pop("password"))} if "password" in parameters else {}
    command = [program, f"--dbname={make_conninfo('', **parameters)}", *arguments]
    if subprocess.run(command, env=os.environ | password, check=False).returncode:  # noqa: S603
        raise CommandError(f"{program} failed, for the reason above.")
