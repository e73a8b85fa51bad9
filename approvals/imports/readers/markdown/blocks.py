"""A Markdown file as a stream of blocks, read a window at a time."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

import regex
from django.utils.translation import gettext as _
from markdown_it.token import Token

from approvals.imports.readers.markdown import lines
from approvals.imports.readers.markdown.parser import LONE_TAG, PARSER
from approvals.imports.readers.records import BadRow, Found, LeftOut, Place
from approvals.messages import imports as problems
from memory.core.errors import InvalidError
from memory.exports.markdown import MARKER
from memory.exports.markup import unescape
from memory.wording.headings import ONLY_FORBIDS
from memory.wording.words import make_word_set

WINDOW = 16 * 1024
LONGEST_BLOCK = 1024 * 1024

# In "see § 5" and "the § sign" it is part of the text.
SEPARATOR = re.compile(r"(?:^|(?<=[.!?。！？]))[ \t]?§(?![ \t]?[\d§])|§$", re.MULTILINE)
WRAPPED_CHINESE = regex.compile(r"(?<=[\p{Han}，。；、])\n(?=\p{Han})")
ALERT = re.compile(r"^\[![A-Za-z]+\]\s*")
LAYOUT_TAGS = make_word_set("a b br center details div hr i img li ol p picture source span sub table td th tr ul")


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    CODE = auto()
    TABLE = auto()
    ROW = auto()
    BREAK = auto()
    OPENING_TAG = auto()
    CLOSING_TAG = auto()


@dataclass
class Block:
    kind: Kind
    line: int
    last_line: int
    text: str = ""
    mark: str = ""  # "##", "-", "1." or ">"; a tag's name
    children: list["Block"] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    is_plain_line: bool = False  # of a file in which each line is an entry

    @property
    def marked(self) -> str:
        return f"{self.mark} {self.text}" if self.mark else self.text

    @property
    def is_title(self) -> bool:
        """A paragraph that stands for a heading. Among plain lines, capitals alone do not make one."""
        is_marked = not self.is_plain_line or self.text[:1] in "*【" or bool(ONLY_FORBIDS.fullmatch(self.text))
        return self.kind == Kind.PARAGRAPH and is_marked and lines.is_title(self.text)

    def adjoins(self, above: "Block | None") -> bool:
        return above is not None and self.line == above.last_line + 1


class Blocks:
    """Blocks in order, with a look ahead."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self._rest = iter(blocks)
        self._seen: deque[Block] = deque()
        self.last: Block | None = None
        self.before_last: Block | None = None

    def peek(self, ahead: int = 0) -> Block | None:
        while len(self._seen) <= ahead and (block := next(self._rest, None)):
            self._seen.append(block)
        return self._seen[ahead] if ahead < len(self._seen) else None

    def take(self) -> Block:
        self.peek()
        self.before_last, self.last = self.last, self._seen.popleft()
        return self.last


class BlockReader:
    """Comments and unclosed fences go to `aside`, so that none parts a lead-in from its list."""

    def __init__(self, *, line_by_line: bool) -> None:
        self.env = {"line_by_line": line_by_line}
        self.aside: deque[Found] = deque()
        self.is_export = False
        self._offset = 0

    def read(self, source: Iterator[str]) -> Iterator[Block]:
        """The parser takes whole texts, so it gets a few blocks at a time. The last may go on, and is read again."""
        held: list[str] = []
        while more := _take(source, max(WINDOW, sum(map(len, held)))):
            held += more
            tokens = self._parse(held)
            starts = [(at, token.map[0]) for at, token in enumerate(tokens) if token.map and _may_open_window(token)]
            index, line = starts[-1] if starts else (0, 0 if tokens else len(held))
            yield from self._blocks(iter(tokens[:index]))
            self._offset, held = self._offset + line, held[line:]
        yield from self._blocks(iter(self._parse(held)))

    def _parse(self, held: list[str]) -> list[Token]:
        text = "".join(held)
        if len(text) > 2 * LONGEST_BLOCK:
            why = _("A block from line %(line)s on is longer than 1 MB. Is a code fence left open?")
            raise InvalidError("file", why % {"line": self._offset + 1})
        return PARSER.parse(text, self.env) if text.strip() else []

    def _blocks(self, tokens: Iterator[Token], until: str = "", mark: str = "") -> Iterator[Block]:
        for token in tokens:
            if token.type == until:
                return
            if token.type == "blockquote_open":
                yield from self._blocks(tokens, "blockquote_close", ">")
            elif _is_left_open(token):
                self.aside.append(BadRow(Place("line", self._block(Kind.CODE, token).line), problems.NEVER_CLOSED()))
            elif token.type == "text":
                yield from self._paragraphs(token, token.content, mark)
            elif token.type == "html_block":
                self.is_export |= token.content.lstrip().startswith(MARKER)
                self.aside.append(LeftOut.COMMENT)
                comment, _end, rest = token.content.partition("-->")
                yield from self._paragraphs(token, "\n" * comment.count("\n") + rest, mark)
            elif block := self._convert(token, tokens):
                yield block

    def _convert(self, token: Token, tokens: Iterator[Token]) -> Block | None:
        match token.type:
            case "heading_open":
                return self._block(Kind.HEADING, token, next(tokens).content, token.markup)
            case "underlined":
                return self._block(Kind.HEADING, token, token.content, token.markup)
            case "list_item_open":
                return self._item(token, list(self._blocks(tokens, "list_item_close")))
            case "fence" | "code_block":
                return Block(Kind.CODE, *self._lines(token), token.content)
            case "table_open":
                return Block(Kind.TABLE, *self._lines(token), children=list(self._rows(tokens)))
            case "hr":
                return self._block(Kind.BREAK, token)
            case "tag":
                return self._tag(token)
        return None

    def _item(self, token: Token, children: list[Block]) -> Block:
        item = self._block(Kind.ITEM, token, mark=token.info + token.markup)
        item.last_line = children[-1].last_line if children else item.line
        if children and children[0].kind in (Kind.PARAGRAPH, Kind.HEADING):
            item.text = children.pop(0).text
        item.children = children
        return item

    def _rows(self, tokens: Iterator[Token]) -> Iterator[Block]:
        for token in tokens:
            if token.type == "table_close":
                return
            if token.type == "tr_open":
                row = self._block(Kind.ROW, token)
            elif token.type == "inline":
                row.cells.append(self._one_line(re.sub(r"<br ?/?>", " ", token.content)))
            elif token.type == "tr_close":
                yield row

    def _tag(self, token: Token) -> Block | None:
        """Prompts use tags such as `<never>` for headings, and `<summary>` heads what is folded away."""
        tag = LONE_TAG.match(token.content)
        if tag and (summary := tag[4] or tag[5]):
            return self._block(Kind.OPENING_TAG, token, re.sub(r"</?(b|strong|h\d)>", "", summary), "details")
        name = (tag and tag[2]) or ""
        if tag and tag[1]:
            return self._block(Kind.CLOSING_TAG, token, mark=name)
        if not tag or name.lower() in LAYOUT_TAGS or token.content.endswith("/>"):
            return None
        words = [re.sub("[_-]", " ", name).capitalize(), *re.findall(r'="([^"]*)"', tag[3] or "")]
        return self._block(Kind.OPENING_TAG, token, ", ".join(words), name)

    def _paragraphs(self, token: Token, content: str, mark: str) -> Iterator[Block]:
        line = self._lines(token)[0]
        for number, part in enumerate([content] if self.is_export else SEPARATOR.split(content)):
            if number:
                yield Block(Kind.BREAK, line, line)
            if text := ALERT.sub("", self._one_line(part)):
                first = line + part[: -len(part.lstrip())].count("\n")
                last = line + part.rstrip().count("\n")
                yield Block(Kind.PARAGRAPH, first, last, text, mark, is_plain_line=self.env["line_by_line"])
            line += part.count("\n")

    def _block(self, kind: Kind, token: Token, text: str = "", mark: str = "") -> Block:
        return Block(kind, *self._lines(token), self._one_line(text), mark)

    def _lines(self, token: Token) -> tuple[int, int]:
        start, end = token.map or (0, 0)
        return self._offset + start + 1, self._offset + end

    def _one_line(self, text: str) -> str:
        trimmed = "\n".join(line.strip() for line in text.strip().split("\n"))
        line = WRAPPED_CHINESE.sub("", trimmed).replace("\n", " ")
        return unescape(line) if self.is_export else line


def _take(source: Iterator[str], characters: int) -> list[str]:
    taken = []
    for line in source:
        taken.append(line)
        if (characters := characters - len(line)) <= 0:
            break
    return taken


def _may_open_window(token: Token) -> bool:
    """Indented code is known by the lines above it."""
    return token.level == (1 if token.type == "list_item_open" else 0) and token.type != "code_block"


def _is_left_open(token: Token) -> bool:
    if token.type == "fence" and token.map:
        closing_lines = token.map[1] - token.map[0] - 1 - len(token.content.splitlines())
        return closing_lines == 0 and bool(token.content.strip())
    return token.type == "html_block" and "-->" not in token.content
