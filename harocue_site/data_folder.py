"""The data folder: keys that are made once and kept outside the database, and files that only their owner reads."""

import secrets
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

DATABASE_FILE = "harocue.sqlite3"
OTHERS = stat.S_IRWXG | stat.S_IRWXO

# What a new key would cost an installation that has lost the old one.
KEYS = {
    "digest": "No new key can take its place: search, the ledger and the bar on forgotten texts all depend on it.",
    "ledger": "If it is lost, set the variable to a new random key. Earlier checkpoints are then refused.",
    "secret": "If it is lost, set the variable to a new random key. Sessions and links that were sent then end.",
}


def load_keys(folder: Path, environment: Mapping[str, str]) -> dict[str, str]:
    """Each key by name, from its variable or else its file. Files are made only in a folder that was never used."""
    given = {name: environment.get(_name_variable(name), "") for name in KEYS}
    paths = {name: folder / f"{name}.key" for name in KEYS if not given[name]}
    with FileLock(folder / "keys.lock"):
        is_used = any(folder.glob("*.key")) or (folder / DATABASE_FILE).exists()
        for name, path in paths.items():
            if is_used and not path.exists():
                raise SystemExit(
                    f"{path} is missing. Put it back from a backup, or set {_name_variable(name)}. {KEYS[name]}"
                )
        for path in () if is_used else paths.values():
            make_private(path).write_text(secrets.token_urlsafe(48))
        return given | {name: path.read_text().strip() for name, path in paths.items()}


def make_private(path: Path) -> Path:
    """Makes the file if it is missing, and takes away other users' access to it."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    _close_to_others(path)
    return path


def create_private_database(folder: Path) -> Path:
    """SQLite gives new log files the mode of the database."""
    for path in folder.glob(f"{DATABASE_FILE}-*"):
        _close_to_others(path)
    return make_private(folder / DATABASE_FILE)


def _close_to_others(path: Path) -> None:
    # Only its owner may, and `check --deploy` names what stays open. A log file may vanish meanwhile.
    with suppress(PermissionError, FileNotFoundError):
        if (mode := path.stat().st_mode) & OTHERS and stat.S_ISREG(mode):
            path.chmod(mode & ~OTHERS)


def _name_variable(name: str) -> str:
    return f"HAROCUE_{name.upper()}_KEY"
