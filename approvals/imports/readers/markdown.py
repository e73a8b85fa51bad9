"""Markdown memory. Each list item or paragraph is an entry, in the words and marks that the file has."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import regex
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token

from approvals.imports.readers.records import BadRow, Found, LeftOut, Place, Record
from memory.core.errors import InvalidError
from memory.core.messages import Sentence
from memory.exports.markdown import MARKER

WINDOW = 16 * 1024
LONGEST_BLOCK = 1024 * 1024
LONGEST_FRONT_MATTER = 100

SETTING = re.compile(r"[\w-]+\s*[:=]")
LONE_TAG = re.compile(r"\s*</?[A-Za-z][\w-]*(\s[^<>]*)?>\s*$")
LIST_ITEM = re.compile(r"([-*+]|\d+[.)]) +\S")
TYPED_BULLET = re.compile(r"^(\s*)[•◦▪●]\s*")
# A Mac keyboard or a Chinese input method puts these where Markdown needs a plain space.
ODDLY_SPACED_MARK = re.compile(r"^\s*(?:#{1,6}|[-*+]|\d+[.)])[ \xa0\u3000]")
ODD_SPACES = str.maketrans("\xa0\u3000", "  ")
# In "see § 5" and "the § sign" it is part of the text.
SEPARATOR = re.compile(r"(?:^|(?<=[.!?。！？]))[ \t]?§(?![ \t]?[\d§])|§$", re.MULTILINE)
WRAPPED_CHINESE = regex.compile(r"(?<=[\p{Han}，。；、])\n(?=\p{Han})")
LEFT_OUT = {"fence": LeftOut.CODE, "code_block": LeftOut.CODE, "table_open": LeftOut.TABLE}


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Any other tag is text: as a block of HTML it would hide the lists below it."""
    opening = state.bMarks[start] + state.tShift[start]
    return state.src.startswith("<!--", opening) and html_block(state, start, end, silent)


# Blocks only: read as inline markup, `__init__.py` would lose its underscores.
PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable(["inline", "reference"])
PARSER.block.ruler.at("html_block", _comment, {"alt": ["paragraph", "blockquote"]})


def count_list_items(lines: Iterable[str]) -> int:
    """Near enough to refuse an overlong file by, and many times faster than parsing it."""
    return sum(1 for line in lines if LIST_ITEM.match(line))


def read_markdown(lines: Iterable[str], *, line_by_line: bool = False) -> Iterator[Found]:
    lines = iter(lines)
    opening = list(islice(lines, LONGEST_FRONT_MATTER))
    if length := _front_matter_length(opening):
        opening[:length] = ["\n"] * length
        yield LeftOut.FRONT_MATTER
    outline = Outline(line_by_line=line_by_line)
    for offset, tokens in _windows(map(_tidied, chain(opening, lines))):
        yield from outline.read(tokens, offset)


class Outline:
    """Follows the headings, and the lines that lead into lists, which the entries stand under."""

    def __init__(self, *, line_by_line: bool) -> None:
        self.line_by_line = line_by_line
        self.headings: dict[str, str] = {}
        self.lead_ins: dict[int, str] = {}
        self.is_export = False

    def read(self, tokens: list[Token], offset: int) -> Iterator[Found]:
        for opener, token in zip([None, *tokens], tokens, strict=False):
            line = offset + (token.map[0] if token.map else 0) + 1
            content = token.content
            if _is_left_open(token):
                why = gettext_noop(
                    "A code fence or a comment opens here and never closes, so all below it is left out."
                )
                yield BadRow(Place("line", line), Sentence(why))
            elif token.type in LEFT_OUT:
                yield LEFT_OUT[token.type]
            elif token.type == "html_block":
                yield LeftOut.COMMENT
                comment, _end, rest = content.partition("-->")
                self.is_export |= comment.startswith(MARKER)
                yield from self._entries(rest, line + comment.count("\n"), token.level)
            elif opener and opener.type == "heading_open":
                self.headings = {tag: title for tag, title in self.headings.items() if tag < opener.tag}
                self.headings[opener.tag] = _one_line(content)
                self.lead_ins = {}
            elif opener and opener.type == "paragraph_open":
                yield from self._entries(content, line, opener.level)

    def _entries(self, paragraph: str, line: int, level: int) -> Iterator[Record]:
        self.lead_ins = {above: text for above, text in self.lead_ins.items() if above < level}
        headings = (*self.headings.values(), *self.lead_ins.values())
        for part in paragraph.splitlines(keepends=True) if self.line_by_line else SEPARATOR.split(paragraph):
            if text := _one_line(part):
                start = line + part[: -len(part.lstrip())].count("\n")
                yield Record(Place("line", start), {"text": unescapeAll(text) if self.is_export else text}, headings)
                if text.rstrip("*_").endswith((":", "：")):
                    self.lead_ins[level] = text
            line += part.count("\n")


def _windows(lines: Iterator[str]) -> Iterator[tuple[int, list[Token]]]:
    """The parser takes whole texts, so it gets a few blocks at a time. The last may go on, and is read again."""
    offset = 0
    held: list[str] = []
    while more := _take(lines, max(WINDOW, sum(map(len, held)))):
        held += more
        tokens = _parsed(held, offset)
        starts = [(index, token.map[0]) for index, token in enumerate(tokens) if token.map and _is_outermost(token)]
        index, line = starts[-1] if starts else (0, len(held))
        yield offset, tokens[:index]
        offset, held = offset + line, held[line:]
    yield offset, _parsed(held, offset)


def _take(lines: Iterator[str], characters: int) -> list[str]:
    taken = []
    for line in lines:
        taken.append(line)
        if (characters := characters - len(line)) <= 0:
            break
    return taken


def _parsed(lines: list[str], offset: int) -> list[Token]:
    text = "".join(lines)
    if len(text) > 2 * LONGEST_BLOCK:
        why = _("A block from line %(line)s on is longer than 1 MB. Is a code fence left open?")
        raise InvalidError("file", why % {"line": offset + 1})
    return PARSER.parse(text) if text.strip() else []


def _is_outermost(token: Token) -> bool:
    return token.level == (1 if token.type == "list_item_open" else 0)


def _is_left_open(token: Token) -> bool:
    if token.type == "fence" and token.map:
        closing_lines = token.map[1] - token.map[0] - 1 - len(token.content.splitlines())
        return closing_lines == 0 and bool(token.content.strip())
    return token.type == "html_block" and "-->" not in token.content


def _front_matter_length(lines: list[str]) -> int:
    """A file may also open with a rule, so it takes a setting right below and a closing line."""
    bare = [line.strip() for line in lines]
    start = next((number for number, line in enumerate(bare) if line), len(bare))
    match bare[start:]:
        case ["---" | "+++" as fence, first, *rest] if SETTING.match(first) and fence in rest:
            return start + rest.index(fence) + 3
    return 0


def _tidied(line: str) -> str:
    line = ODDLY_SPACED_MARK.sub(lambda mark: mark[0].translate(ODD_SPACES), line)
    return "\n" if LONE_TAG.match(line) else TYPED_BULLET.sub(r"\1- ", line)


def _one_line(text: str) -> str:
    trimmed = "\n".join(line.strip() for line in text.strip().split("\n"))
    return WRAPPED_CHINESE.sub("", trimmed).replace("\n", " ")
