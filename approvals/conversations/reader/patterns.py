"""Building one pattern from English and Chinese phrases, written one or a few to a line."""

import re
from textwrap import dedent

FLAGS = re.IGNORECASE | re.ASCII
NEVER = "(?!)"


def join_alternatives(lines: str) -> str:
    """Each line is an alternative, but a line that is indented further continues the one above."""
    joined = re.sub(r"\n +", "", dedent(lines).strip())
    return f"(?:{'|'.join(joined.splitlines()) or NEVER})"


def join_phrases(english: str, chinese: str = "") -> str:
    """English phrases match whole words. Chinese has no spaces, so its phrases match anywhere."""
    return rf"(?:(?<![\w'-]){join_alternatives(english)}(?![\w-]|'t)|{join_alternatives(chinese)})"


def compile_cue(english: str, chinese: str = "") -> re.Pattern[str]:
    return re.compile(join_phrases(english, chinese), FLAGS)
