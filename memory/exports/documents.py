"""Memories that were imported from a Markdown file, put back in the file's order under its headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from memory.exports.markup import escape_markup
from memory.exports.outlines import Outline, split_cells
from memory.wording.headings import strip_context, strip_markup

MARKED_LINE = re.compile(r"( {0,40})((?:[-*+>]|\d{1,9}[.)]) )?(.*)", re.DOTALL)
HEADING = re.compile(r"(#{1,6}) (.*)", re.DOTALL)
LIST_ITEM = re.compile(r" *(?:[-*+]|\d+[.)]) ")
DEEPEST_HEADING = 6


@dataclass
class Node:
    """A heading or a lead-in with what stands under it, or one memory."""

    line: int
    written: str
    children: dict[object, "Node"] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)

    @property
    def level(self) -> int:
        """0 for all but headings."""
        heading = HEADING.match(self.written) if self.children else None
        return len(heading[1]) if heading else 0

    @property
    def is_item(self) -> bool:
        return bool(LIST_ITEM.match(self.written))


class Document:
    def __init__(self, filename: str) -> None:
        self.filename = filename
        self.root = Node(0, "")

    def add(self, outline: Outline, text: str, bounds: str) -> bool:
        """False if the text no longer says what its headings say, so that they could change its meaning."""
        body = strip_context(outline.under, text)
        if body is None:
            return False
        cells = split_cells([strip_markup(column) for column in outline.columns], body) if outline.columns else None
        if cells:
            leaf = Node(outline.line, _write_row([*cells[:-1], cells[-1] + bounds]), columns=outline.columns)
        else:
            first, *rest = (body + bounds).split("\n")
            mark = outline.mark or ("-" if outline.columns else "")
            leaf = Node(outline.line, "\n".join([f"{mark} {escape_markup(first)}".lstrip(), *map(_escape_line, rest)]))
        node = self.root
        for above in outline.under:
            node = node.children.setdefault(above, Node(outline.line, above))
            node.line = min(node.line, outline.line)
        node.children[len(node.children)] = leaf
        return True

    def lines(self, *, is_alone: bool) -> Iterator[str]:
        """Beside other memory it opens with a title, so that no heading above reaches into it."""
        is_titled = all(child.level == 1 for child in self.root.children.values())
        if not (is_alone or is_titled):
            yield f"\n# {escape_markup(self.filename)}\n"
        yield from _write_children(self.root, "", 0)


def _write_children(parent: Node, indent: str, level: int) -> Iterator[str]:
    # Two versions of a file may be mixed, so headings go last, deepest first: then none takes in a stranger.
    ordered = sorted(parent.children.values(), key=lambda node: (node.level > 0, -node.level, node.line))
    before = parent
    for node in ordered:
        if node.level:
            own = min(max(node.level, level + 1), DEEPEST_HEADING)
            yield f"\n{'#' * own} {escape_markup(node.written[node.level :])}\n"
            yield from _write_children(node, "", own)
        else:
            is_new_run = before is not parent and before.is_item != node.is_item
            if is_new_run and parent.written and not (parent.level or parent.is_item):
                yield f"\n{indent}{_escape_line(parent.written)}\n"  # a lead-in governs one list
            yield _choose_gap(before, node, indent, is_first=before is parent)
            written = _escape_line(node.written) if node.children else node.written
            yield "".join(f"{indent}{line}".rstrip() + "\n" for line in written.split("\n"))
            item = LIST_ITEM.match(written)
            yield from _write_children(node, indent + " " * (item.end() if item else 0), level)
        before = node


def _choose_gap(before: Node, node: Node, indent: str, *, is_first: bool) -> str:
    if (node.is_item and before.is_item) or (node.columns and node.columns == before.columns):
        return ""
    # What stood between may not be in use, and without a rule this would read as part of what the lead-in governs.
    gap = f"\n{indent}---\n\n" if not is_first and _would_govern(before, node) else "\n"
    if node.columns:
        gap += f"{indent}{_write_row(node.columns)}\n{indent}{_write_row(['---'] * len(node.columns), escape=False)}\n"
    return gap


def _would_govern(before: Node, node: Node) -> bool:
    if before.is_item or before.columns or (node.children and not node.is_item):
        return False
    if before.children:
        return node.is_item or not all(child.is_item or child.columns for child in before.children.values())
    return node.is_item and bool(LIST_ITEM.match(before.written.rpartition("\n")[2]))


def _write_row(cells: list[str], *, escape: bool = True) -> str:
    written = (re.sub(r"\\?\|", r"\\|", escape_markup(cell)) if escape else cell for cell in cells)
    return f"| {' | '.join(written)} |"


def _escape_line(line: str) -> str:
    """It keeps its indentation and its list mark."""
    parts = MARKED_LINE.match(line)
    return f"{parts[1]}{parts[2] or ''}{escape_markup(parts[3])}" if parts else ""
