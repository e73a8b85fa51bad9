"""One file that holds the database and the keys. Without its keys, a database can't be searched or verified.

Copies under way are files with no name, so a process that is killed leaves none behind.
"""

import os
import shutil
import sqlite3
import subprocess
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo

from harocue_site.data_folder import KEYS, make_private

KEY_FILES = [f"{name}.key" for name in KEYS]


def back_up(target: Path) -> None:
    """Safe while HaroCue runs: both databases give a snapshot."""
    if not connection.introspection.table_names():
        raise CommandError("The database is empty. Check HAROCUE_DATA_DIR and DATABASE_URL.")
    member = tarfile.TarInfo(_dump_name())
    member.mtime, member.mode = int(time.time()), 0o600
    with (
        _dump(target.parent) as dump,
        _replace_atomically(target) as file,
        tarfile.open(fileobj=file, mode="w") as archive,
    ):
        member.size = os.fstat(dump.fileno()).st_size
        dump.seek(0)
        archive.addfile(member, dump)
        for name in KEY_FILES:
            if (path := settings.HAROCUE_DATA_DIR / name).exists():
                archive.add(path.resolve(), name)


def restore(source: Path) -> datetime:
    """Returns the time at which the backup was made."""
    if connection.introspection.table_names():
        raise CommandError("The database is not empty. Restore into a new HAROCUE_DATA_DIR and a new database.")
    with tarfile.open(source) as archive:
        files = {member.name: archive.extractfile(member) for member in archive.getmembers() if member.isfile()}
        if not (dump := files.get(_dump_name())):
            raise CommandError(f"{source} holds no backup of a {connection.display_name} database.")
        for name in KEY_FILES:
            if key := files.get(name):
                with _replace_atomically(settings.HAROCUE_DATA_DIR / name) as file:
                    shutil.copyfileobj(key, file)
        _load(dump)
        return datetime.fromtimestamp(archive.getmember(_dump_name()).mtime, UTC)


@contextmanager
def _dump(folder: Path) -> Iterator[IO[bytes]]:
    if connection.vendor == "postgresql":
        with tempfile.TemporaryFile(dir=folder) as dump:
            _run_client("pg_dump", "--format=custom", stdout=dump)
            yield dump
        return
    descriptor, name = tempfile.mkstemp(dir=folder)
    with os.fdopen(descriptor, "rb") as dump:
        with closing(sqlite3.connect(name)) as copy:
            copy.execute("PRAGMA journal_mode=OFF")  # SQLite then needs the name no longer
            Path(name).unlink()
            connection.connection.backup(copy)
        yield dump


def _load(dump: IO[bytes]) -> None:
    if connection.vendor == "postgresql":
        with tempfile.TemporaryFile(dir=settings.HAROCUE_DATA_DIR) as copy:
            shutil.copyfileobj(dump, copy)
            copy.seek(0)
            _run_client("pg_restore", "--single-transaction", "--no-owner", "--no-comments", stdin=copy)
    else:
        connection.close()
        with _replace_atomically(Path(connection.settings_dict["NAME"])) as file:
            shutil.copyfileobj(dump, file)


@contextmanager
def _replace_atomically(target: Path) -> Iterator[IO[bytes]]:
    """A private file that takes the target's place once it is whole and on disk."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        descriptor = os.open(target.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
    except (AttributeError, OSError):  # not Linux, or a file system without it; the next run removes what is left
        descriptor = os.open(make_private(partial), os.O_WRONLY)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
            if not partial.exists():
                # `src_dir_fd` makes Python call linkat, which can follow this link.
                os.link(f"/proc/self/fd/{descriptor}", partial, src_dir_fd=descriptor)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _dump_name() -> str:
    return f"database.{connection.vendor}"


def _run_client(program: str, *arguments: str, stdin: IO[bytes] | None = None, stdout: IO[bytes] | None = None) -> None:
    """The password goes in the environment, where other users of the machine can't read it."""
    parameters = {
        name: value for name, value in connection.get_connection_params().items() if isinstance(value, str | int)
    }
    password = {"PGPASSWORD": str(parameters.pop("password"))} if "password" in parameters else {}
    command = [program, f"--dbname={make_conninfo('', **parameters)}", *arguments]
    if subprocess.run(command, stdin=stdin, stdout=stdout, env=os.environ | password, check=False).returncode:  # noqa: S603
        raise CommandError(f"{program} failed, for the reason above.")
