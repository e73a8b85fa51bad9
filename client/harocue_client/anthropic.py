"""HaroCue as the back end of Anthropic's memory tool. It needs the `anthropic` extra.

A file is one memory whose key is its path. Each answer is read by the model, and tells it what really happened.
"""

import asyncio
from collections.abc import Callable
from typing import Any, TypedDict, Unpack

from anthropic.lib.tools import BetaAsyncBuiltinFunctionTool, BetaFunctionToolResultType, ToolError
from anthropic.tools.memory import BetaAbstractMemoryTool
from anthropic.types.beta import (
    BetaCacheControlEphemeralParam,
    BetaMemoryTool20250818CreateCommand,
    BetaMemoryTool20250818DeleteCommand,
    BetaMemoryTool20250818InsertCommand,
    BetaMemoryTool20250818Param,
    BetaMemoryTool20250818RenameCommand,
    BetaMemoryTool20250818StrReplaceCommand,
    BetaMemoryTool20250818ViewCommand,
)

from harocue_client.client import HaroCue
from harocue_client.errors import HaroCueError
from harocue_client.inputs import Citations
from harocue_client.keys import KeySpace, make_task_id
from harocue_client.models import KeyedValue

ROOT = "/memories"
BRIEFING = f"{ROOT}/briefing.md"
MAX_CHARACTERS = 2_000
PENDING = "pending review, so only this task can read it"
STILL_SERVED = "A reviewer was asked to remove {path}. It stays readable until they do."


class MemoryToolOptions(TypedDict, total=False):
    task: str
    evidence: Callable[[str, str], Citations | None]
    pipeline: str
    cache_control: BetaCacheControlEphemeralParam


class HaroCueMemoryTool(BetaAbstractMemoryTool):
    """Make one for each conversation, or pass its id as `task`: pending files are read back only in the same task.

    `evidence` takes a path and its new text, and gives the words that the text rests on.
    """

    def __init__(self, client: HaroCue, scope: str, **options: Unpack[MemoryToolOptions]) -> None:
        super().__init__(cache_control=options.get("cache_control"))
        task = options.get("task") or make_task_id("memory-tool")
        self._files = KeySpace(client, scope, task, options.get("pipeline", "anthropic-memory-tool"))
        self._evidence = options.get("evidence")

    def call(self, input: object) -> BetaFunctionToolResultType:  # noqa: A002
        try:
            return super().call(input)
        except HaroCueError as error:
            raise ToolError(f"The memory service did not do this: {error}") from error

    def view(self, command: BetaMemoryTool20250818ViewCommand) -> str:
        path = _normalize_path(command.path)
        if path == BRIEFING:
            briefing = self._files.client.get_briefing(self._files.scope, task=self._files.task)
            return _number_lines(f"{path} (read-only)", briefing.markdown, command.view_range)
        if path != ROOT and (file := self._files.get(path)):
            state = PENDING if file.pending else f"saved {file.updated_at:%Y-%m-%d}"
            return _number_lines(f"{path} ({state})", file.text, command.view_range)
        files = sorted(self._find_files(path), key=lambda file: file.key)
        lines = [f"{len(file.text.encode())}B\t{file.key}{f' ({PENDING})' if file.pending else ''}" for file in files]
        if path == ROOT:
            lines.insert(0, f"-\t{BRIEFING} (read-only: what people have approved; read it first)")
        return "\n".join([f"Files in {path}, with their sizes:", *lines])

    def create(self, command: BetaMemoryTool20250818CreateCommand) -> str:
        return self._write_file(_normalize_writable(command.path), command.file_text)

    def str_replace(self, command: BetaMemoryTool20250818StrReplaceCommand) -> str:
        file = self._read_file(command.path)
        if (count := file.text.count(command.old_str)) != 1:
            raise ToolError(f"Nothing was replaced: old_str must occur once in {file.key}. It occurs {count} times.")
        return self._write_file(file.key, file.text.replace(command.old_str, command.new_str or ""))

    def insert(self, command: BetaMemoryTool20250818InsertCommand) -> str:
        file = self._read_file(command.path)
        lines = file.text.removesuffix("\n").split("\n")
        if not 0 <= command.insert_line <= len(lines):
            raise ToolError(f"insert_line must lie between 0 and {len(lines)}.")
        lines.insert(command.insert_line, command.insert_text.removesuffix("\n"))
        return self._write_file(file.key, "\n".join(lines) + "\n")

    def delete(self, command: BetaMemoryTool20250818DeleteCommand) -> str:
        return "\n".join(self._delete_file(file.key) for file in self._find_files(_normalize_writable(command.path)))

    def rename(self, command: BetaMemoryTool20250818RenameCommand) -> str:
        old, new = _normalize_writable(command.old_path), _normalize_writable(command.new_path)
        moves = [(file, new + file.key.removeprefix(old)) for file in self._find_files(old)]
        if taken := [path for _file, path in moves if self._files.get(path)]:
            raise ToolError(f"{taken[0]} exists already.")
        # Every copy is accepted before any original goes, so that a refusal loses nothing.
        written = [self._write_file(path, file.text) for file, path in moves]
        return "\n".join([*written, *(self._delete_file(file.key) for file, _path in moves)])

    def _find_files(self, path: str) -> list[KeyedValue]:
        """The file at the path, or those under it."""
        file = self._files.get(path)
        files = [file] if file else list(self._files.scan(f"{path}/"))
        if not files and path != ROOT:
            raise ToolError(f"The path {path} does not exist.")
        return files

    def _read_file(self, path: str) -> KeyedValue:
        if file := self._files.get(_normalize_writable(path)):
            return file
        raise ToolError(f"The file {path} does not exist.")

    def _write_file(self, path: str, text: str) -> str:
        if not 0 < len(text.strip()) <= len(text) <= MAX_CHARACTERS:
            raise ToolError(f"A file holds 1 to {MAX_CHARACTERS} characters. Keep each topic in a file of its own.")
        candidate = self._files.put(path, text, {}, self._evidence(path, text) if self._evidence else None)
        if candidate.is_refused:
            raise ToolError(f"{path} was not saved. {candidate.message} Do not reword it to get it past the check.")
        return f"Saved {path}. It is {PENDING}." if candidate.is_waiting else f"Saved {path}."

    def _delete_file(self, path: str) -> str:
        return STILL_SERVED.format(path=path) if self._files.delete(path).still_served else f"Deleted {path}."


class AsyncHaroCueMemoryTool(BetaAsyncBuiltinFunctionTool):
    """`HaroCueMemoryTool` for `AsyncAnthropic`. Each command runs on a thread."""

    def __init__(self, client: HaroCue, scope: str, **options: Unpack[MemoryToolOptions]) -> None:
        self._tool = HaroCueMemoryTool(client, scope, **options)

    def to_dict(self) -> BetaMemoryTool20250818Param:
        return self._tool.to_dict()

    async def call(self, input: Any) -> BetaFunctionToolResultType:  # noqa: A002
        return await asyncio.to_thread(self._tool.call, input)


def _normalize_path(path: str) -> str:
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if parts[:1] != ["memories"] or ".." in parts:
        raise ToolError(f"A path must lie under {ROOT}.")
    return "/" + "/".join(parts)


def _normalize_writable(path: str) -> str:
    path = _normalize_path(path)
    if path in (ROOT, BRIEFING):
        raise ToolError(f"{path} can't be changed. Write a file of your own under {ROOT}.")
    return path


def _number_lines(title: str, text: str, view_range: list[int] | None) -> str:
    lines = list(enumerate(text.removesuffix("\n").split("\n"), start=1))
    if view_range and len(view_range) == 2:
        first, last = view_range
        lines = lines[max(first, 1) - 1 : None if last == -1 else last]
    return "\n".join([f"{title}, with line numbers:", *(f"{number:6}\t{line}" for number, line in lines)])
