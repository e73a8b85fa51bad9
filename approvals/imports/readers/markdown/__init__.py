"""Rule files in Markdown. Each list item, paragraph and table row is an entry, in the words and marks of the file."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from approvals.imports.readers.markdown.blocks import BlockReader, Blocks
from approvals.imports.readers.markdown.entries import MarkdownEntry, read_blocks
from approvals.imports.readers.markdown.front_matter import (
    LONGEST_FRONT_MATTER,
    measure_front_matter,
    read_file_patterns,
)
from approvals.imports.readers.markdown.groups import rejoin_numbered_lists
from approvals.imports.readers.markdown.structured import is_structured, to_lists
from approvals.imports.readers.records import FileRecord, Found, LeftOut, Place
from memory.exports.outlines import Outline
from memory.wording.headings import add_context
from memory.wording.words import HAN, has_han

LIST_ITEM = re.compile(r"([-*+]|\d+[.)]) +\S")
# List marks and headings as people type them: "•", "1、", "(1)", and "-" or "##" with no space after it.
TYPED_BULLET = re.compile(rf"^(\s*)(?:[•◦▪●·‣・]\s*|[–—] |-(?=[{HAN}]|[A-Z][a-z]+ ))")
TYPED_NUMBER = re.compile(rf"^(\s*)(?:[(（](\d\d?)[)）]|(\d\d?)(?:[、）．]|\.(?=[{HAN}]|[A-Z][a-z]+ )))\s*")
TYPED_HEADING = re.compile(rf"^(#{{2,6}}(?=[^\W\d])|#(?=[{HAN}]))")
# A Mac keyboard or a Chinese input method puts these where Markdown needs a plain space.
ODDLY_SPACED_MARK = re.compile(r"^\s*(?:#{1,6}|[-*+]|\d+[.)])[ \xa0\u3000]")
OPEN_KEY = re.compile(r"-----BEGIN [A-Z ]+-----\s*$")
KEY_LINE = re.compile(r"[> ]*[A-Za-z0-9+/=]*|(?:Proc-Type|DEK-Info|Version|Comment): .*|[> ]*-----END.*")
ODD_SPACES = str.maketrans("\xa0\u3000", "  ")


def count_list_items(lines: Iterable[str]) -> int:
    """Near enough to refuse an overlong file by, and many times faster than parsing it."""
    return sum(1 for line in lines if LIST_ITEM.match(line))


def read_markdown(lines: Iterable[str], *, line_by_line: bool = False) -> Iterator[Found]:
    lines = iter(lines)
    opening = list(islice(lines, LONGEST_FRONT_MATTER))
    length = measure_front_matter(opening)
    patterns = read_file_patterns(opening[:length])
    if length:
        opening[:length] = ["\n"] * length
        yield LeftOut.FRONT_MATTER
    whole = _join_keys(chain(opening, lines))
    source = to_lists(whole) if is_structured(opening) else whole
    reader = BlockReader(line_by_line=line_by_line)
    for part in read_blocks(Blocks(rejoin_numbered_lists(reader.read(map(_normalize_marks, source))))):
        yield _to_record(part, patterns) if isinstance(part, MarkdownEntry) else part
        while reader.aside:
            yield reader.aside.popleft()
    yield from reader.aside


def _to_record(passage: MarkdownEntry, patterns: list[str]) -> FileRecord:
    text = passage.text
    if patterns:
        files = ", ".join(f"`{pattern}`" for pattern in patterns)
        text += f"（适用于匹配 {files} 的文件）" if has_han(text) else f" (in files matching {files})"
    outline = Outline.model_construct(
        file="", line=passage.line, under=list(passage.under), mark=passage.mark, columns=passage.columns
    )
    return FileRecord(Place("line", passage.line), {"text": add_context(passage.under, text)}, outline=outline)


def _join_keys(lines: Iterator[str]) -> Iterator[str]:
    """A private key goes on one line. Cut into entries, it would not be known for a secret."""
    for line in lines:
        parts = [line]
        rest: list[str] = []
        while OPEN_KEY.search(line) and "-----END" not in parts[-1] and not rest and (part := next(lines, None)):
            (parts if KEY_LINE.fullmatch(part.strip()) else rest).append(part)
        yield " ".join([line.rstrip("\n"), *map(str.strip, parts[1:])]) + "\n"
        yield from ["\n"] * (len(parts) - 1) + rest


def _normalize_marks(line: str) -> str:
    line = ODDLY_SPACED_MARK.sub(lambda mark: mark[0].translate(ODD_SPACES), line)
    return TYPED_HEADING.sub(r"\1 ", TYPED_NUMBER.sub(r"\1\2\3. ", TYPED_BULLET.sub(r"\1- ", line)))
