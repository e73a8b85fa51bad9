"""Keys that are made on first use and kept in the data folder, outside the database."""

import secrets
from pathlib import Path

from filelock import FileLock


def stored_key(path: Path) -> str:
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            unfinished = path.with_suffix(".new")
            unfinished.touch(mode=0o600)
            unfinished.write_text(secrets.token_urlsafe(48))
            unfinished.replace(path)
    return path.read_text().strip()
