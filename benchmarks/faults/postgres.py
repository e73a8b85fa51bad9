"""A PostgreSQL server of the run's own, so that it may be stopped."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.site.processes.installation import free_port


class Postgres:
    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"postgres://harocue@127.0.0.1:{self.port}/postgres"
        self.user = "nobody" if os.geteuid() == 0 else None  # it does not run as root
        folder.mkdir()
        if self.user:
            folder.parent.chmod(0o755)
            shutil.chown(folder, self.user)
        self._run("initdb", "--username=harocue", "--auth=trust", "--encoding=UTF8", "--no-locale")

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c max_connections=300"
        self._run("pg_ctl", "start", f"--log={self.folder / 'log'}", f"--options={options}")

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "--mode=immediate")

    def is_running(self) -> bool:
        return (self.folder / "postmaster.pid").exists()

    def _run(self, *command: str) -> None:
        subprocess.run(
            [*command, f"--pgdata={self.folder}"], user=self.user, cwd="/", stdout=subprocess.DEVNULL, check=True
        )
