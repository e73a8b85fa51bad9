"""Runs benchmarks, each on an empty database of its own, and exits 1 if a figure is missed.

python -m benchmarks [NAME ...]

The database is SQLite, or a test database on the server that DATABASE_URL names. The first four benchmarks start
installations of their own, and need PostgreSQL's programs and `redis-server` on the PATH.
"""

import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django
from django.db import connection
from django.test.utils import setup_test_environment

INSTRUCTIONS = {"avx2", "avx512f", "avx_vnni", "avx512_vnni", "amx_int8", "asimddp"}
ALL = [
    "serving",
    "throughput",
    "growth",
    "pages",
    "clearing",
    "importing",
    "ledger",
    "next_card",
    "scope_tree",
    "scorecard",
    "trace",
    "conflicts",
    "trusted_lane",
    "customer_chats",
]


def describe_cpu() -> str:
    """The instructions decide how fast eight-bit and bfloat16 products are."""
    flags = set(Path("/proc/cpuinfo").read_text().split())
    return f"{os.cpu_count()} cores with {', '.join(sorted(flags & INSTRUCTIONS))}"


def run(name: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HAROCUE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="harocue_site.settings")
        django.setup()
        setup_test_environment()
        real_name = connection.settings_dict["NAME"]
        if connection.vendor == "sqlite":
            connection.settings_dict["TEST"]["NAME"] = str(real_name)
        connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
        print(f"\n{name}, at a load of {os.getloadavg()[0]:.1f} on {describe_cpu()}", flush=True)
        figures = []
        try:
            for figure in import_module(f"benchmarks.{name}").measure():
                print(figure, flush=True)
                figures.append(figure)
        finally:
            connection.creation.destroy_test_db(real_name, verbosity=0)
    return all(figure.holds for figure in figures)


if __name__ == "__main__":
    names = sys.argv[1:] or ALL
    if len(names) == 1:
        sys.exit(not run(names[0]))
    statuses = [subprocess.run([sys.executable, "-m", "benchmarks", name], check=False).returncode for name in names]
    sys.exit(any(statuses))
