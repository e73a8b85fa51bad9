"""How far a label or a lead-in governs the blocks after it."""

import re
from collections.abc import Callable

from approvals.imports.readers.markdown import lines
from approvals.imports.readers.markdown.blocks import Block, Kind
from memory.wording.headings import CONDITION, ONLY_FORBIDS, read_heading
from memory.wording.negation import is_negated

# Whether the second block still belongs to a section, given the one before it.
Reach = Callable[[Block, Block], bool]
TURNS_ROUND = re.compile(r"\W*(?:always|prefer|instead|do instead)[*_]*:[*_]*", re.IGNORECASE)


def find_reach(lead: Block, first: Block, above: Block | None) -> Reach | None:
    """None if the line governs nothing. `first` is the block after it."""
    has_colon = bool(lines.ENDS_WITH_COLON.search(lead.text))
    if lead.kind == Kind.ITEM:
        return _find_item_reach(lead, first) if has_colon or lines.is_title(lead.text) else None
    heading = read_heading(lead.text)
    # A prohibition ends with its list, or it would turn the next paragraph into its opposite.
    if lead.is_title and not heading.prohibits and not first.is_title:
        return _is_before_next_condition if CONDITION.search(heading.words) else _is_before_next_title
    if first.kind in (Kind.ITEM, Kind.TABLE, Kind.CODE):
        return (
            make_list_reach(first, prohibits=heading.prohibits) if has_colon or _announces(lead, first, above) else None
        )
    if first.kind == Kind.HEADING and has_colon and (heading.prohibits or CONDITION.match(heading.words)):
        return lambda before, block: block.kind != Kind.HEADING or len(block.mark) >= len(first.mark)
    if first.kind == Kind.PARAGRAPH and (has_colon or lead.is_title):
        return _find_paragraph_reach(lead, first)
    return None


def _announces(lead: Block, first: Block, above: Block | None) -> bool:
    if lead.is_title or lines.POINTS_DOWN.search(lead.text) or not lines.ENDS_SENTENCE.search(lead.text):
        is_last_of_run = above and above.kind == Kind.PARAGRAPH and lead.adjoins(above) and not first.adjoins(lead)
        is_loose = is_last_of_run or first.kind == Kind.CODE
        return not lines.classify_pointer(lead.text) and (not is_loose or read_heading(lead.text).prohibits)
    is_limiting = read_heading(lead.text).prohibits or lead.text.startswith("Things") or "only" in lead.text
    return not lines.is_statement(lead.text) or bool(is_limiting and lines.LACKS_OBJECT.search(lead.text))


def _find_item_reach(lead: Block, first: Block) -> Reach | None:
    """People forget to indent the items below "- Never:"."""
    if first.kind == Kind.CODE:
        return lambda before, block: block is first
    if first.kind != Kind.ITEM or lines.ENDS_WITH_COLON.search(first.text):
        return None
    if first.mark[-1] != lead.mark[-1]:
        return lambda before, block: block.kind == Kind.ITEM and block.mark[-1] == first.mark[-1]
    # In a form, "- Owner:" above "- Date: 4 May" is a field that was left empty.
    is_label = lines.ENDS_WITH_COLON.search(lead.text) and not re.search("[:：]", first.text)
    if is_label or ONLY_FORBIDS.fullmatch(lead.text):
        return lambda before, block: block.kind == Kind.ITEM and not _is_label_item(block)
    return None


def _is_label_item(item: Block) -> bool:
    return bool(lines.ENDS_WITH_COLON.search(item.text)) or (item.text[:1] == "*" and lines.is_title(item.text))


def _find_paragraph_reach(lead: Block, first: Block) -> Reach | None:
    if _is_label(first):
        # "Never:" right above "Always:" is an empty section.
        if ONLY_FORBIDS.fullmatch(lead.text) and lines.OPENS_AS_ORDER.match(f"{read_heading(first.text).words} …"):
            return None
        return lambda before, block: (
            block is first or (_is_before_next_title(before, block) and not _is_peer(lead, block))
        )
    is_tight = first.adjoins(lead)
    if not is_tight and lines.count_words(lead.text) > 3:
        return lambda before, block: block is first

    def reach(before: Block, block: Block) -> bool:
        is_its_list = block.kind == Kind.ITEM and (before is first or before.kind == Kind.ITEM) and not is_tight
        is_near = block is first or block.adjoins(before) or is_its_list or (not is_tight and _is_like_an_item(block))
        return is_near and block.kind in (Kind.ITEM, Kind.PARAGRAPH) and not _is_label(block)

    return reach


def _is_like_an_item(block: Block) -> bool:
    """A short paragraph with no label, order or negation of its own."""
    is_own_rule = re.search(r"[:：]|^\W*(?:always|prefer)\b", block.text, re.IGNORECASE) or is_negated(block.text)
    return block.kind == Kind.PARAGRAPH and lines.count_words(block.text) <= 12 and not is_own_rule


def _is_label(block: Block) -> bool:
    return block.is_title or (block.kind == Kind.PARAGRAPH and bool(lines.ENDS_WITH_COLON.search(block.text)))


def _is_peer(outer: Block, block: Block) -> bool:
    """The next label of the same rank: another condition, or whatever follows a prohibition's lists."""
    if block.kind != Kind.PARAGRAPH:
        return False
    words = read_heading(block.text).words
    if not _is_label(block):
        return True
    if read_heading(outer.text).prohibits:
        return bool(lines.OPENS_AS_ORDER.match(f"{words} …")) or read_heading(block.text).is_filing
    return not (ONLY_FORBIDS.fullmatch(words) or lines.count_words(words) == 1)


def _is_before_next_title(before: Block, block: Block) -> bool:
    return block.kind not in (Kind.HEADING, Kind.BREAK) and not block.is_title


def _is_before_next_condition(before: Block, block: Block) -> bool:
    is_condition = _is_label(block) and CONDITION.search(read_heading(block.text).words)
    return _is_before_next_title(before, block) and not is_condition


def make_list_reach(first: Block, *, prohibits: bool = False) -> Reach:
    """With any code between its items, and a line that hangs right below it and refers to it."""

    def reach(before: Block, block: Block) -> bool:
        if block is first or not (first.kind == Kind.ITEM or (prohibits and first.kind == Kind.CODE)):
            return block is first
        if block.kind == Kind.PARAGRAPH:
            return block.adjoins(before) and bool(lines.REFERS_BACK.match(block.text))
        return block.kind in (Kind.ITEM, Kind.CODE) and not (prohibits and TURNS_ROUND.fullmatch(block.text))

    return reach
