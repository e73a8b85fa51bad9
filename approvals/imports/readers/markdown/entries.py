"""From blocks to entries, each with the headings and lead-ins that it stands under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from approvals.imports.readers.limits import LONGEST_TEXT
from approvals.imports.readers.markdown import lines
from approvals.imports.readers.markdown.blocks import Block, Blocks, Kind
from approvals.imports.readers.markdown.groups import (
    LONGEST_GROUP,
    extract_inline_code,
    group_text,
    list_with_closing_line,
)
from approvals.imports.readers.markdown.reach import Reach, find_reach, make_list_reach
from approvals.imports.readers.records import LeftOut
from memory.exports.outlines import join_cells
from memory.wording.headings import read_heading, strip_markup

DEEPEST = 30


@dataclass(frozen=True)
class MarkdownEntry:
    line: int
    text: str
    under: tuple[str, ...]
    mark: str = ""
    columns: list[str] = field(default_factory=list)


Under = tuple[str, ...]
Parts = Iterator[MarkdownEntry | LeftOut]


def read_blocks(blocks: Blocks, under: Under = (), reach: Reach = lambda before, block: True) -> Parts:
    while _find_next_within(blocks, reach):
        block = blocks.take()
        match block.kind:
            case Kind.HEADING:
                yield from _read_section(block, blocks, under, reach)
            case Kind.OPENING_TAG if len(under) < DEEPEST:
                yield from read_blocks(
                    blocks, _descend(under, f"## {block.text}"), _make_reach_until_closed(block.mark)
                )
            case Kind.TABLE:
                yield from _read_rows(block, under)
            case Kind.CODE:
                yield LeftOut.CODE
            case Kind.ITEM if text := list_with_closing_line(block, blocks):
                yield MarkdownEntry(block.line, text, under, block.mark)
            case Kind.ITEM if block.children:
                yield from _read_lead_in(block, Blocks(block.children), under, lambda before, child: True)
            case Kind.PARAGRAPH | Kind.ITEM:
                yield from _read_text(block, blocks, under, reach)


def _descend(under: Under, line: str) -> Under:
    """A line is cut only where it makes each entry below it too long anyway."""
    return (*under, line[: 2 * LONGEST_TEXT])


def _find_next_within(blocks: Blocks, reach: Reach) -> Block | None:
    block = blocks.peek()
    return block if block and reach(blocks.last or block, block) else None


def _make_reach_until_closed(name: str) -> Reach:
    return lambda before, block: not (block.kind == Kind.CLOSING_TAG and block.mark == name)


def _read_section(heading: Block, blocks: Blocks, under: Under, outer: Reach) -> Parts:
    def reach(before: Block, block: Block) -> bool:
        return outer(before, block) and not (block.kind == Kind.HEADING and len(block.mark) <= len(heading.mark))

    # With nothing below it, or in a run of such lines, "# Always use strict mode" is itself the rule.
    above = blocks.before_last
    is_in_run = above and heading.adjoins(above) and above.mark == heading.mark and lines.is_statement(above.text)
    if (is_in_run or not _find_next_within(blocks, reach)) and lines.is_statement(heading.text):
        yield MarkdownEntry(heading.line, heading.text, under, "-")
        return
    yield from read_blocks(blocks, _descend(under, heading.marked), reach)


def _read_rows(table: Block, under: Under) -> Parts:
    header, *rows = table.children
    columns = [strip_markup(cell) for cell in header.cells]
    for row in rows:
        filled = [cell for cell in row.cells if cell.strip("-—– ")]
        if filled and _classify_pointer(filled[0], under) and len(filled) <= 2:
            yield LeftOut.LINKS
        elif filled:
            yield MarkdownEntry(row.line, join_cells(columns, row.cells), under, columns=header.cells)


def _read_text(block: Block, blocks: Blocks, under: Under, outer: Reach) -> Parts:
    following = _find_next_within(blocks, outer)
    if following and len(under) < DEEPEST and (own := find_reach(block, following, blocks.before_last)):
        yield from _read_lead_in(block, blocks, under, lambda before, each: outer(before, each) and own(before, each))
        return
    text = block.text
    while following and _goes_on(block, following) and len(text + following.text) < LONGEST_GROUP:
        text += _take_line(blocks)
        following = _find_next_within(blocks, outer)
    has_label = (
        following and following.kind == block.kind == Kind.PARAGRAPH and lines.BACK_LABEL.fullmatch(following.text)
    )
    if has_label and (first := blocks.peek(1)) and first.kind == Kind.ITEM:
        lead = replace(block, text=text + _take_line(blocks))
        yield from _read_lead_in(lead, blocks, under, make_list_reach(first))
    else:
        yield from _read_alone(block, text, under)


def _take_line(blocks: Blocks) -> str:
    """The next block, after the line ends that part it from the one above."""
    above, block = blocks.last, blocks.take()
    return ("\n" if block.adjoins(above) else "\n\n") + block.marked


def _goes_on(block: Block, following: Block) -> bool:
    """A line that opens with "Why:" or "Otherwise" says nothing without the entry above it."""
    is_alike = following.kind == block.kind and not following.children and not lines.is_label(following.text)
    return is_alike and not following.is_plain_line and bool(lines.REFERS_BACK.match(following.text))


def _read_alone(block: Block, text: str, under: Under) -> Parts:
    if pointer := _classify_pointer(text, under):
        yield pointer
    elif lines.STRUCK_OUT.fullmatch(text):
        yield LeftOut.COMMENT
    elif lines.ENDS_WITH_COLON.search(text) and text.rstrip("*_ ").endswith((":", "：")):
        # What it led into is left out, but "Log through the wrapper, for example:" is still a rule.
        rule = lines.INTRODUCES_EXAMPLE.sub(r"\1", text) if len(text) <= LONGEST_TEXT else text
        is_rule = lines.is_statement(rule) or (len(text) - len(rule) > 2 and not lines.POINTS_DOWN.search(rule))
        is_whole = is_rule and lines.count_words(rule) > 3 and not lines.ENDS_MIDWAY.search(rule)
        yield MarkdownEntry(block.line, rule, under, block.mark) if is_whole else LeftOut.LABEL
    elif block.is_title:
        yield LeftOut.LABEL
    elif re.search(r"\w", text):
        yield MarkdownEntry(block.line, text, under, block.mark)


def _classify_pointer(text: str, under: Under) -> LeftOut | None:
    """A line that only points to another file or page. Below "Never use", a link names what is forbidden."""
    nearest = read_heading(under[-1] if under else "")
    if nearest.prohibits and "://" in text:
        return None
    if len(text) <= LONGEST_TEXT and lines.LIST_OF_LINKS.search(nearest.words) and lines.ADDRESS_LINE.fullmatch(text):
        return LeftOut.LINKS
    return lines.classify_pointer(text)


def _read_lead_in(lead: Block, blocks: Blocks, under: Under, reach: Reach) -> Parts:
    """A lead-in is no entry beside its items, so no text stands in two memories."""
    first = blocks.peek()
    if first and (code := extract_inline_code(lead, first)):
        blocks.take()
        lead = Block(lead.kind, lead.line, first.last_line, f"{lead.text} {code}", lead.mark)
    if group := group_text(lead, blocks, reach):
        yield MarkdownEntry(lead.line, group.text, under, lead.mark)
        yield from [LeftOut.CODE] * group.code_blocks
        return
    has_entries = False
    for part in read_blocks(blocks, _descend(under, lead.marked) if lead.text else under, reach):
        has_entries |= isinstance(part, MarkdownEntry)
        yield part
    yield from [LeftOut.LABEL] if has_entries else _read_alone(lead, lead.text, under)
