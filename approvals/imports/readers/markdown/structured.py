"""Rule files that are written as YAML, JSON or JavaScript, as many `.cursorrules` are, put as nested lists.

It works line by line, since these files are seldom valid, and each entry keeps its line's number.
"""

import re
from collections.abc import Iterable, Iterator

KEY = r"""(?:(?:const|let|var) )?["']?(?P<key>\w[\w /&.-]{0,60}?)["']?"""
OPENS_GROUP = re.compile(rf"{KEY} ?(?::|[:=] ?[\[{{|>]-?)")
SETS_VALUE = re.compile(rf"{KEY}: +(?P<value>.+)")
YAML_LINE = re.compile(r"\s*(?:- |#|[\w-]+:(?: |$))")
TOP_KEY = re.compile(r"[\w-]+:(?: |$)")
NESTED_KEY = re.compile(r" +[a-z_][\w-]*:(?: |$)")
QUOTED = re.compile(r"""(["'])(.*)\1""")


def is_structured(opening: list[str]) -> bool:
    lines = [line.rstrip() for line in opening if line.strip()]
    if lines and (lines[0] in ("{", "[") or lines[0].startswith("//")):
        return True
    settings = [line for line in lines if not line.startswith("#")]
    if not (settings and TOP_KEY.match(settings[0])) or any("```" in line for line in lines):
        return False
    return any(map(NESTED_KEY.match, lines)) and sum(1 for line in lines if YAML_LINE.match(line)) > 0.9 * len(lines)


def to_lists(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        content = line.strip()
        indent = line[: len(line) - len(line.lstrip())] if content else ""
        if content.startswith(("//", "#")):
            yield f"{content.removeprefix('//').strip()}\n"
        elif content.strip("{}[](),; "):
            yield f"{indent}- {_to_item(content.removeprefix('- ').rstrip(',;'))}\n"
        else:
            yield "\n"


def _to_item(content: str) -> str:
    if group := OPENS_GROUP.fullmatch(content):
        return f"{_to_words(group['key'])}:"
    if setting := SETS_VALUE.fullmatch(content):
        value = setting["value"]
        # In "Why: see the log", one pair of quotes is around both.
        if not (content[0] in "\"'" and content[len(setting["key"]) + 1] != content[0]):
            return f"{_to_words(setting['key'])}: {_unquote(value)}"
    return _unquote(content)


def _to_words(key: str) -> str:
    """`do_not` and `doNot` as "do not", so that the negation is seen."""
    return re.sub(r"_|(?<=[a-z])(?=[A-Z][a-z])", " ", key) if key[0].islower() else key


def _unquote(value: str) -> str:
    quoted = QUOTED.fullmatch(value)
    return quoted[2].replace('\\"', '"') if quoted else value
