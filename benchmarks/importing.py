"""An upload ten times as long takes little more memory, and one past the limit is refused quickly."""

import io
import json
import time
import tracemalloc
from collections.abc import Callable, Iterable

from openpyxl import Workbook

from approvals.imports.preparing import prepare_import
from approvals.imports.readers.limits import MAX_ENTRIES
from approvals.imports.uploads import Upload
from benchmarks.figures import Figure
from memory.accounts.grants import Grant, grant_role
from memory.accounts.lifecycle import bootstrap
from memory.core.errors import TooLargeError
from memory.models import Account, Role
from memory.scopes.tree import create_scope

SCOPE = "org:bench"
MEGABYTE = 1024 * 1024


def as_workbook(texts: Iterable[str]) -> bytes:
    book, file = Workbook(), io.BytesIO()
    for text in ("text", *texts):
        book.worksheets[0].append([text])
    book.save(file)
    return file.getvalue()


FILES: dict[str, Callable[[Iterable[str]], bytes]] = {
    "MEMORY.md": lambda texts: "".join(f"- {text}\n" for text in texts).encode(),
    "memory.csv": lambda texts: "\n".join(["text", *texts]).encode(),
    "memory.jsonl": lambda texts: "\n".join(json.dumps({"text": text}) for text in texts).encode(),
    "mem0.json": lambda texts: json.dumps([{"memory": text} for text in texts]).encode(),
    "memory.xlsx": as_workbook,
}


def measure() -> list[Figure]:
    admin = bootstrap().account
    create_scope(SCOPE, actor=admin)
    grant_role(Grant(account=admin.name, role=Role.PROPOSER, scope=SCOPE), actor=admin)
    figures = []
    for name in FILES:
        _warm, usual, tenfold = (peak_megabytes(name, count, admin) for count in (10, 1_000, 10_000))
        detail = f"{usual:.1f} MB, then {tenfold:.1f} MB"
        figures += [
            Figure(f"{name}: more MB for 10,000 entries than for 1,000", tenfold - usual, at_most=5, detail=detail),
            Figure(f"{name}: CPU seconds to refuse 100,001 entries", seconds_to_refuse(name, admin), at_most=10),
        ]
    return figures


def file_of(name: str, count: int) -> io.BytesIO:
    return io.BytesIO(FILES[name](f"Keep the receipts of shop {number} for seven years." for number in range(count)))


def peak_megabytes(name: str, count: int, actor: Account) -> float:
    file = file_of(name, count)
    tracemalloc.start()
    prepare_import(Upload(scope=SCOPE, filename=name), file, actor=actor)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / MEGABYTE


def seconds_to_refuse(name: str, actor: Account) -> float:
    file = file_of(name, MAX_ENTRIES + 1)
    start = time.process_time()
    try:
        prepare_import(Upload(scope=SCOPE, filename=name), file, actor=actor)
    except TooLargeError:
        return time.process_time() - start
    raise AssertionError(f"{name} was not refused")
