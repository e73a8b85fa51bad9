"""mem0, run by `peer_process.py` in a virtual environment of its own."""

import json
import os
import shutil
import subprocess
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from filelock import FileLock

from benchmarks.rig import CACHE, corpus
from memory.ml.pretrained import EMBEDDER

REQUIREMENTS = Path(__file__).with_name("peer-requirements.txt")
PROGRAM = Path(__file__).with_name("peer_process.py")
HOME = CACHE / "peer"
QUIET = {"HF_HUB_DISABLE_PROGRESS_BARS": "1", "PYTHONWARNINGS": "ignore"}


class Peer:
    """Each answer is the milliseconds that the call took inside mem0's own process."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def search(self, query: str) -> float:
        return self._ask("search", query)

    def add(self, text: str) -> float:
        return self._ask("add", text)

    def _ask(self, *words: str) -> float:
        print(json.dumps(words), file=self._process.stdin, flush=True)
        return float(self._process.stdout.readline())


@contextmanager
def peer_with(size: int, folder: Path, postgres: str | None = None) -> Iterator[Peer]:
    """It holds the same texts and vectors as `one_scope`."""
    texts, vectors = corpus.memories(size)
    folder.mkdir()
    (folder / "texts.json").write_text(json.dumps(texts))
    np.save(folder / "vectors.npy", vectors)
    command = [_python(), "-P", PROGRAM, folder, EMBEDDER.fetch(), *filter(None, [postgres])]
    env = os.environ | QUIET | {"MEM0_TELEMETRY": "False", "MEM0_DIR": str(folder), "HF_HUB_OFFLINE": "1"}
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        peer = Peer(process)
        peer.search("Is it ready?")
        yield peer


def _python() -> Path:
    installed = HOME / REQUIREMENTS.name
    with FileLock(HOME.with_suffix(".lock")):
        if not installed.exists() or installed.read_text() != REQUIREMENTS.read_text():
            print(f"Installing mem0 in {HOME}. This happens once.", flush=True)
            venv.create(HOME, clear=True, with_pip=True)
            subprocess.run([HOME / "bin/pip", "install", "--quiet", "--requirement", REQUIREMENTS], check=True)
            shutil.copy(REQUIREMENTS, installed)
    return HOME / "bin/python"
