"""markdown-it's block parser, changed where people's rule files depart from CommonMark."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block

from approvals.imports.readers.markdown import lines

LONE_TAG = re.compile(
    r"<(/?)([A-Za-z][\w-]*)(\s[^<>]*)?>$|<summary>(.*)</summary>$|<details>\s*<summary>(.*)</summary>$"
)
LIST_MARK = re.compile(r"(?:[-*+]|\d\d?[.)]) ")
UNDERLINE = re.compile(r"(={3,}|-{3,})$")
PROSE = re.compile(r"(?:[-*+]|\d+[.)]) |[*_`]|[^\x00-@\[-\x7f].*(?<![;{}(,])$")
INDENT_OF_CODE = 4


def _get_line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].strip()


def _push(state: StateBlock, kind: str, start: int, end: int, content: str = "", markup: str = "") -> bool:
    token = state.push(kind, "", 0)
    token.map, token.content, token.markup = [start, end], content, markup
    state.line = end
    return True


def _parse_comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """No other tag opens a block of HTML, which would hide the lists below it."""
    return _get_line(state, start).startswith("<!--") and html_block(state, start, end, silent)


def _parse_tag(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = _get_line(state, start)
    return bool(LONE_TAG.match(line)) and (silent or _push(state, "tag", start, start + 1, line))


def _parse_indented_code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """People indent rules too, so this takes only what does not read as prose."""
    depth = max(state.blkIndent, state.sCount[start - 2] if start > 1 else 0) + INDENT_OF_CODE
    is_set_off = start > 1 and state.isEmpty(start - 1) and state.sCount[start] >= depth
    if not is_set_off or PROSE.match(_get_line(state, start)) or _get_line(state, start).startswith("|"):
        return False
    stop = next((n for n in range(start, end) if not state.isEmpty(n) and state.sCount[n] < depth), end)
    return _push(state, "code_block", start, stop, state.getLines(start, stop, depth, keepLastLF=False))


def _parse_tree(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A drawing of folders that has no fence around it."""
    root = 1 if _get_line(state, start).endswith("/") else 0
    stop = next((n for n in range(start + root, end) if not _get_line(state, n).startswith(("├", "└", "│"))), end)
    return stop > start + root and (silent or _push(state, "code_block", start, stop))


def _ends_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return silent and state.parentType == "table" and "|" not in _get_line(state, start)


def _parse_text(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A paragraph, which also ends where a line starts a rule or a label of its own."""
    opening = _get_line(state, start)
    underline = UNDERLINE.match(_get_line(state, start + 1)) if start + 1 < end else None
    if underline and state.level == 0 and not lines.is_statement(opening):
        return _push(state, "underlined", start, start + 2, opening, "#" if "=" in underline[0] else "##")
    parent, state.parentType = state.parentType, "paragraph"
    stop, is_wrapped = start + 1, False
    while stop < state.lineMax and not state.isEmpty(stop):
        above, line = _get_line(state, stop - 1), _get_line(state, stop)
        if LIST_MARK.match(line) or any(
            rule(state, stop, state.lineMax, True) for rule in state.md.block.ruler.getRules("paragraph")
        ):
            break
        if state.listIndent >= 0 and state.sCount[stop] > state.listIndent:
            goes_on = not (lines.is_label(line) and lines.ENDS_SENTENCE.search(above))
        elif state.env["line_by_line"]:
            goes_on = lines.is_hard_wrapped(above, line) and not opening[0].islower()
        else:
            goes_on = lines.continues(above, line, opening=opening, is_wrapped=is_wrapped)
        if not goes_on and "§" not in (above[-1:], line[:1]):
            break
        stop, is_wrapped = stop + 1, is_wrapped or not lines.ENDS_SENTENCE.search(above)
    state.parentType = parent
    return _push(state, "text", start, stop, state.getLines(start, stop, state.blkIndent, keepLastLF=False))


# Blocks only: read as inline markup, `__init__.py` would lose its underscores.
PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table")
PARSER.disable(["inline", "reference", "code", "lheading"])
PARSER.block.ruler.at("html_block", _parse_comment, {"alt": ["paragraph", "blockquote"]})
PARSER.block.ruler.at("paragraph", _parse_text)
PARSER.block.ruler.before("table", "indented_code", _parse_indented_code)
PARSER.block.ruler.before("paragraph", "tag", _parse_tag, {"alt": ["paragraph", "blockquote"]})
PARSER.block.ruler.before("paragraph", "tree", _parse_tree, {"alt": ["paragraph"]})
PARSER.block.ruler.before("paragraph", "ends_table", _ends_table, {"alt": ["blockquote"]})
