"""The processes of a company's installation, and the faults that can befall them."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import redis

from benchmarks.faults.postgres import Postgres
from tests.site.processes.installation import JUDGING, OTHERS, Caller, Installation

FULL_SECONDS = 8


@contextmanager
def small_disk(folder: Path) -> Iterator[Path]:
    folder.mkdir()
    folder.parent.chmod(0o755)
    subprocess.run(["mount", "--types=tmpfs", "--options=size=2g", "tmpfs", folder], check=True)
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


class Cluster:
    def __init__(self, site: Installation, postgres: Postgres) -> None:
        site.env |= {"DJANGO_SETTINGS_MODULE": "benchmarks.faults.settings", "PYTHONPATH": str(Path.cwd())}
        self._site, self._postgres = site, postgres
        self._broker = site.start_redis()
        self.admin_token = site.bootstrap()
        self._workers = {queues: site.start_worker(queues) for queues in (JUDGING, OTHERS)}
        site.start_beat()
        self._webs = [site.serve(), site.serve()]
        self.urls = [web.url for web in self._webs]
        self.statuses_while_away: list[int] = []
        self.faults = [
            self.kill_judging_worker,
            self.kill_web_process,
            self.flush_redis,
            self.fill_disk,
            self.kill_other_worker,
            self.crash_postgres,
            self.kill_redis,
        ]

    def kill_judging_worker(self) -> None:
        self._replace_worker(JUDGING)

    def kill_other_worker(self) -> None:
        """It reads conversations, feeds imports and erases."""
        self._replace_worker(OTHERS)

    def kill_web_process(self) -> None:
        web = self._webs.pop(0)
        self._site.kill(web)
        self._webs.append(self._site.serve(port=urlsplit(web.url).port, until="/healthz"))

    def flush_redis(self) -> None:
        redis.from_url(self._site.env["CELERY_BROKER_URL"]).flushall()

    def kill_redis(self) -> None:
        self._site.kill(self._broker)
        self._broker = self._site.start_redis(urlsplit(self._site.env["CELERY_BROKER_URL"]).port)

    def crash_postgres(self) -> None:
        self._postgres.crash()
        self.statuses_while_away += [Caller(url, self.admin_token).http.get("/claims").status_code for url in self.urls]
        self._postgres.start()

    def fill_disk(self) -> None:
        """PostgreSQL refuses writes, and stops if its log cannot grow."""
        ballast = self._postgres.folder.with_name("ballast")
        with ballast.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, max(1, shutil.disk_usage(ballast.parent).free - 2**26))
            file.seek(0, os.SEEK_END)
            subprocess.run(["cat", "/dev/zero"], stdout=file, stderr=subprocess.DEVNULL, check=False)
        time.sleep(FULL_SECONDS)
        ballast.unlink()
        if not self._postgres.is_running():
            self._postgres.start()

    def _replace_worker(self, queues: str) -> None:
        self._site.kill(self._workers[queues])
        self._workers[queues] = self._site.start_worker(queues)
