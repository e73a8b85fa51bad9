"""The marked block of an AGENTS.md file. Every byte outside it stays as it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from harocue_client.errors import HaroCueError

BEGIN = re.compile(r'<!-- *harocue:begin(?: +scope="(?P<scope>[^"]+)")?(?: +max-characters=(?P<size>[0-9]+))? *-->')
END = re.compile(r"<!-- *harocue:end *-->")
ANY_MARKER = re.compile(r"<!-- *harocue:(begin|end)\b.*")
FENCE = re.compile(r"(`{3,}(?!.*`)|~{3,})")
LINE = re.compile(r"[^\n]*\n|[^\n]+")
NOTE = "<!-- Written by `harocue-client sync`. Edits between these markers are lost; change the memory in HaroCue. -->"


@dataclass(frozen=True)
class Block:
    """Where the block lies in the text, markers included, and the settings in its first marker."""

    start: int
    end: int
    scope: str | None
    max_characters: int | None


def find_block(text: str) -> Block | None:
    """Raises HaroCueError unless the text has no markers or exactly one pair."""
    markers = list(_find_markers(text))
    if not markers:
        return None
    (start, first), (last_start, last) = markers[0], markers[-1]
    if len(markers) != 2 or not (begin := BEGIN.fullmatch(first)) or not END.fullmatch(last):
        raise HaroCueError('It needs one line <!-- harocue:begin scope="…" -->, then one <!-- harocue:end -->.')
    return Block(start, last_start + len(last), begin["scope"], int(begin["size"]) if begin["size"] else None)


def _find_markers(text: str) -> Iterator[tuple[int, str]]:
    """Each marker that stands on a line of its own, with its offset. One in a code block is an example."""
    fence = ""
    for line in LINE.finditer(text):
        content = line[0].lstrip("\ufeff").strip()
        if fence:
            fence = "" if content.startswith(fence) and not content.strip(fence[0]) else fence
        elif opening := FENCE.match(content):
            fence = opening[0]
        elif ANY_MARKER.fullmatch(content):
            yield line.start() + line[0].index(content), content


def replace_block(text: str, briefing: str, scope: str, max_characters: int | None) -> str:
    """The text with its block holding the briefing. A text with no block gets one at its end."""
    newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
    size = f" max-characters={max_characters}" if max_characters else ""
    body = f"\n{briefing.rstrip()}\n\n" if briefing else ""
    new = f'<!-- harocue:begin scope="{scope}"{size} -->\n{NOTE}\n{body}<!-- harocue:end -->'.replace("\n", newline)
    if old := find_block(text):
        before, after = text[: old.start], text[old.end :]
    else:
        gap = "" if not text.lstrip("\ufeff") else newline if text.endswith("\n") else newline * 2
        before, after = text + gap, newline
    written = find_block(before + new + after)
    if written is None or (written.start, written.end) != (len(before), len(before + new)):
        raise HaroCueError("The block would not be found again. Close the code block that is open at the file's end.")
    return before + new + after
