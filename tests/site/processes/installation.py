"""HaroCue as an operator runs it: real processes on loopback, on the real models."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psycopg

BIN = Path(sys.executable).parent
JUDGING, OTHERS = (f"--{way}=judging,asking,drills" for way in ("queues", "exclude-queues"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(probe, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.2)
    return found


def peak_gigabytes(process):
    return int(re.search(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())[1]) * 1024 / 1e9


class Installation:
    """An empty data folder and, where `postgres` names a server, an empty database on it."""

    def __init__(self, folder, postgres=None, programs=BIN):
        self.folder, self.postgres, self.programs, self.processes = Path(folder), postgres, programs, []
        self.folder.mkdir(parents=True, exist_ok=True)
        ours = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "CELERY_BROKER_URL")
        self.env = {name: value for name, value in os.environ.items() if name not in ours}
        self.env |= {"HAROCUE_DATA_DIR": str(self.folder / "data"), "HAROCUE_RATE_LIMIT": "1000000"}
        if postgres:
            self.database = f"harocue_{uuid4().hex[:8]}"
            self._on_the_server(f"CREATE DATABASE {self.database}")
            self.env["DATABASE_URL"] = urlsplit(postgres)._replace(path=self.database).geturl()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes:
            self.kill(process)
        if self.postgres:
            self._on_the_server(f"DROP DATABASE {self.database} WITH (FORCE)")

    def _on_the_server(self, statement):
        with psycopg.connect(self.postgres, dbname="postgres", autocommit=True) as server:
            server.execute(statement)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def run(self, *words, **env):
        return subprocess.run(
            [self.programs / "harocue", *words], env=self.env | env, capture_output=True, text=True, check=False
        )

    def start(self, *command):
        with (self.folder / "log").open("ab") as log:
            process = subprocess.Popen(command, env=self.env, cwd=self.folder, stdout=log, stderr=log, process_group=0)
        self.processes.append(process)
        return process

    def kill(self, process):
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def start_redis(self, port=None):
        port = port or free_port()
        self.env["CELERY_BROKER_URL"] = f"redis://127.0.0.1:{port}/0"
        return self.start(shutil.which("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", "")

    def start_worker(self, *options):
        return self.start(
            self.programs / "celery", "--app", "harocue_site", "worker", "--pool=threads", "--concurrency=2", *options
        )

    def start_beat(self):
        return self.start(self.programs / "celery", "--app", "harocue_site", "beat")

    def serve(self, *options, port=None, until="/readyz"):
        """The server's process, with its `url`."""
        port = port or free_port()
        server = self.start(self.programs / "harocue", "serve", "--port", str(port), *options)
        server.url = f"http://127.0.0.1:{port}"

        def answers():
            assert server.poll() is None, self.log
            with suppress(httpx.TransportError):
                return httpx.get(server.url + until, trust_env=False, timeout=60).is_success

        wait_until(answers, 900)  # the first start fetches the models
        return server

    def bootstrap(self):
        made = self.run("bootstrap")
        assert made.returncode == 0, made.stderr
        return json.loads(made.stdout.splitlines()[-1])["token"]


class Caller:
    def __init__(self, url, token):
        self.token = token
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(base_url=f"{url}/api/v1", headers=headers, trust_env=False, timeout=120)

    def get(self, path, **query):
        return self.http.get(path, params=query).raise_for_status().json()

    def post(self, path, body, **query):
        return self.http.post(path, json=body, params=query).raise_for_status().json()


def set_up_org(url, admin_token, password=None):
    """Makes project:acme/web, and gives its agent and its reviewer."""
    admin = Caller(url, admin_token)
    for key in ("org:acme", "project:acme/web"):
        admin.post("/scopes", {"key": key})
    members = {
        "scout": ({"kind": "agent"}, ["proposer", "reader"]),
        "rex": ({"kind": "person", "password": password}, ["reviewer"]),
    }
    callers = []
    for name, (fields, roles) in members.items():
        callers.append(Caller(url, admin.post("/accounts", {"name": name, "org": "org:acme", **fields})["token"]))
        for role in roles:
            admin.post("/grants", {"account": name, "role": role, "scope": "org:acme"})
    return callers
