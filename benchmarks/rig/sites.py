"""Installations to measure, on SQLite or on a PostgreSQL server of the run's own."""

import multiprocessing
import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import django
from django.core.management import call_command

from benchmarks.faults.postgres import Postgres
from tests.site.processes.installation import Installation


class Site(Installation):
    """An installation whose database can also be reached from Python, in a process that has its settings."""

    def __init__(self, folder: Path, postgres: str | None = None) -> None:
        super().__init__(folder, postgres)
        self._inside = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up, (self.env,))

    def __exit__(self, *error: object) -> None:
        self._inside.shutdown()
        super().__exit__(*error)

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return self._inside.submit(function, *arguments).result()


def _set_up(env: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(env, DJANGO_SETTINGS_MODULE="harocue_site.settings")
    django.setup()
    call_command("migrate", verbosity=0)


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="harocue-bench-") as folder:
        yield Path(folder)


@contextmanager
def own_postgres() -> Iterator[str]:
    """Its commits reach the disk, which a server that is kept for tests may have turned off."""
    with scratch() as folder:
        server = Postgres(folder / "postgres")
        with (server.folder / "postgresql.conf").open("a") as settings:
            settings.write("shared_buffers = 1GB\nmax_wal_size = 8GB\n")
        server.start()
        try:
            yield server.url
        finally:
            server.crash()
