"""The settings at the top of a rule file. They are no entries, but they may limit the rules to some files."""

import re

LONGEST_FRONT_MATTER = 100

SETTING = re.compile(r"[\w-]+\s*[:=]")
# Cursor's, Claude Code's and Copilot's names. Cursor writes `globs: *.ts`, which is not valid YAML.
FILE_PATTERNS = re.compile(r"^(?:globs|paths|applyTo) *:(.*(?:\n *- .*)*)", re.MULTILINE)
APPLIES_ALWAYS = re.compile(r"^(?:alwaysApply *: *true|trigger *: *always_on)\b", re.MULTILINE | re.IGNORECASE)
PATTERN = re.compile(r"""(?:\{[^{}]*\}|[^\s,"'`\[\]])+""")
EVERY_FILE = {"*", "**", "**/*", "*.*", "**/*.*"}


def measure_front_matter(lines: list[str]) -> int:
    """A file may also open with a rule, so it takes a setting right below and a closing line."""
    bare = [line.strip() for line in lines]
    start = next((number for number, line in enumerate(bare) if line), len(bare))
    match bare[start:]:
        case ["---" | "+++" as fence, first, *rest] if SETTING.match(first) and fence in rest:
            return start + rest.index(fence) + 3
    return 0


def read_file_patterns(lines: list[str]) -> list[str]:
    """The files that the rules are limited to, if they are."""
    settings = "".join(lines)
    setting = FILE_PATTERNS.search(settings)
    if not setting or APPLIES_ALWAYS.search(settings):
        return []
    patterns = [pattern for pattern in PATTERN.findall(setting[1]) if pattern not in ("-", "null")]
    return [] if EVERY_FILE.intersection(patterns) else patterns
