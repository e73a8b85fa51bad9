"""`harocue-client sync AGENTS.md` keeps a marked block of that file equal to the briefing."""

import argparse
import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from harocue_client import calls
from harocue_client.blocks import find_block, replace_block
from harocue_client.client import HaroCue
from harocue_client.errors import HaroCueError

OUT_OF_DATE, FAILED = 1, 2


def main(arguments: Sequence[str] | None = None) -> int:
    options = _build_parser().parse_args(arguments)
    try:
        with HaroCue(options.url, retries=2) as client:
            return max(_report_sync(client, path, options) for path in options.files)
    except HaroCueError as error:
        print(error, file=sys.stderr)
        return FAILED


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="harocue-client")
    sync = parser.add_subparsers(required=True, dest="command").add_parser(
        "sync",
        help="keep a marked block of a file equal to the briefing",
        epilog="The token comes from HAROCUE_TOKEN. Exits with 1 if --check finds a difference, and 2 on an error.",
    )
    sync.add_argument("files", nargs="+", type=Path, metavar="FILE", help="such as AGENTS.md")
    sync.add_argument("--scope", help="by default the block's own, or else the token's only project")
    sync.add_argument("--max-characters", type=int, metavar="N", help="by default the block's own, or else 8,000")
    sync.add_argument("--check", action="store_true", help="change nothing, and say whether the block is up to date")
    sync.add_argument("--task", help="the name under which a trace shows this run; by default sync:FILE")
    sync.add_argument("--url", help="the server's address; by default HAROCUE_URL")
    return parser


def _report_sync(client: HaroCue, path: Path, options: argparse.Namespace) -> int:
    try:
        differed = _sync_file(client, path, options)
    except (HaroCueError, OSError) as error:
        print(f"{path} is left as it is. {error}", file=sys.stderr)
        return FAILED
    if differed and options.check:
        print(f"{path} is out of date. Run: harocue-client sync {path}")
        return OUT_OF_DATE
    print(f"{path} is updated." if differed else f"{path} is up to date.")
    return 0


def _sync_file(client: HaroCue, path: Path, options: argparse.Namespace) -> bool:
    """Returns whether the block differed from the briefing."""
    block = find_block(_read_text(path))
    scope = options.scope or (block and block.scope) or _find_only_project(client)
    if scope.startswith("user:") and not options.scope:
        # Whoever can edit the file could otherwise have a person's memory written into it.
        raise HaroCueError(f"{scope} is personal memory. Name it with --scope to write it here.")
    size = block.max_characters if block and options.max_characters is None else options.max_characters
    briefing = client.get_briefing(scope, max_characters=size, task=options.task or f"sync:{path.name}")
    if briefing.omitted_standing:
        print(f"{briefing.omitted_standing} standing memories do not fit. Raise --max-characters.", file=sys.stderr)

    old = _read_text(path)  # again, since it may have been edited while the server answered
    new = replace_block(old, briefing.markdown, scope, size)
    if new != old and not options.check:
        _write_atomically(path.resolve(), new)
    return new != old


def _find_only_project(client: HaroCue) -> str:
    page = client.send(calls.list_scopes())
    projects = [scope.key for scope in page.items if scope.key.startswith("project:")]
    if len(projects) != 1 or page.next:
        raise HaroCueError(f"Name a scope with --scope. The token's projects: {', '.join(projects) or 'none'}.")
    return projects[0]


def _read_text(path: Path) -> str:
    content = path.read_bytes() if path.exists() else b""
    with suppress(UnicodeDecodeError):
        if b"\0" not in content:  # UTF-16 with no byte-order mark would decode
            return content.decode()
    raise HaroCueError("It is not UTF-8. Save it as UTF-8 first.")


def _write_atomically(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.{uuid4().hex[:8]}")
    try:
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
