"""Lists that make one entry with their lead-in, because their items would mislead or mean little apart."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from approvals.imports.readers.markdown import lines
from approvals.imports.readers.markdown.blocks import Block, Blocks, Kind
from approvals.imports.readers.markdown.reach import Reach
from memory.wording.headings import read_heading, strip_markup

# A reviewer should take in an entry at a glance.
LONGEST_GROUP = 800
LONGEST_LEAD_IN = 200
MOST_ITEMS = 20
MOST_CODE_LINES = 3
LONGEST_CODE = 200


@dataclass(frozen=True)
class BlockGroup:
    text: str
    code_blocks: int


def rejoin_numbered_lists(source: Iterable[Block]) -> Iterator[Block]:
    """What stands unindented between "1." and "2." belongs to the first."""
    blocks = Blocks(source)
    while blocks.peek():
        block = blocks.take()
        if block.kind == Kind.ITEM and block.mark[0].isdigit():
            between = 0
            while (
                (other := blocks.peek(between)) and other.kind in (Kind.PARAGRAPH, Kind.CODE) and between < MOST_ITEMS
            ):
                between += 1
            if between and other and other.mark == f"{int(block.mark[:-1]) + 1}{block.mark[-1]}":
                block.children += [blocks.take() for _ in range(between)]
        yield block


def extract_inline_code(lead: Block, block: Block) -> str | None:
    """A short command that completes its lead-in, as in "Run the tests with:"."""
    if block.kind != Kind.CODE or not lines.ENDS_WITH_COLON.search(lead.text) or len(block.text) > LONGEST_CODE:
        return None
    commands = [line.rstrip() for line in block.text.strip().splitlines() if line.strip()]
    is_plain = all("`" not in line and line[0] not in "#/ \t" and line[-1] not in "{(:\\" for line in commands)
    says_what_for = lines.INTRODUCES_EXAMPLE.sub("", strip_markup(lead.text[-200:]) + ":").strip()
    if not (is_plain and says_what_for and 0 < len(commands) <= MOST_CODE_LINES):
        return None
    return ", ".join(f"`{command}`" for command in commands)


def group_text(lead: Block, blocks: Blocks, reach: Reach) -> BlockGroup | None:
    """Takes the blocks that the lead-in governs, if they belong in one entry with it."""
    members: list[Block] = []
    room = LONGEST_GROUP - len(lead.text)
    while (block := blocks.peek(len(members))) and reach(members[-1] if members else lead, block):
        members.append(block)
        room -= sum(len(each.text) * (each.kind != Kind.CODE) + 3 for each in _flatten([block]))
        if room < 0:
            return None
    parts = [each for each in _flatten(members) if each.kind != Kind.CODE]
    if not parts or not all(map(_is_text, parts)) or not _belong_together(lead, parts):
        return None
    for _member in members:
        blocks.take()
    indent = " " * (len(lead.mark) + 1) if lead.children else ""
    return BlockGroup("\n".join([lead.text, *_write_lines(members, indent)]), len(list(_flatten(members))) - len(parts))


def list_with_closing_line(first: Block, blocks: Blocks) -> str | None:
    """Takes a list along with a line below it such as "Never do any of the above"."""
    if blocks.before_last and blocks.before_last.kind == Kind.ITEM:
        return None
    items = [first]
    while (block := blocks.peek(len(items) - 1)) and block.kind == Kind.ITEM and len(items) < MOST_ITEMS:
        items.append(block)
    if not (block and block.kind == Kind.PARAGRAPH and lines.POINTS_UP.search(block.text)):
        return None
    if lines.is_label(block.text) or not read_heading(block.text).prohibits or not all(map(_is_text, _flatten(items))):
        return None
    for _item in items:
        blocks.take()
    return "\n".join([*_write_lines(items, ""), "", block.text]).removeprefix(f"{first.mark} ")


def _belong_together(lead: Block, parts: Sequence[Block]) -> bool:
    if len(lead.text) > LONGEST_LEAD_IN or "\n" in lead.text or lines.is_statement(lead.text):
        return True
    goes_on = parts[0].kind == Kind.PARAGRAPH or lines.REFERS_BACK.match(parts[0].text)
    if lead.children and goes_on and not lines.is_label(lead.text):
        return True
    are_names = all(lines.NAME.fullmatch(part.text) and len(part.text) <= 40 and part.text.isascii() for part in parts)
    return len(parts) > 1 and (are_names or bool(lines.BINDS_ITEMS.search(lead.text)))


def _is_text(block: Block) -> bool:
    return block.kind in (Kind.PARAGRAPH, Kind.ITEM) and not lines.classify_pointer(block.text)


def _flatten(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from _flatten(block.children)


def _write_lines(blocks: Sequence[Block], indent: str) -> Iterator[str]:
    for block in blocks:
        if block.kind != Kind.CODE:
            code = extract_inline_code(block, block.children[0]) if block.children else None
            yield f"{indent}{block.marked} {code or ''}".rstrip()
            yield from _write_lines(block.children, indent + " " * (len(block.mark) + 1))
