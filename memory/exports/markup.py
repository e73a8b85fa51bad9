"""Making a memory's Markdown inert. Inline code, emphasis and plain links stay as they are."""

import regex

from memory.wording.disguises import INVISIBLE, find_disguise

INLINE = regex.compile(
    r"""
      (?P<kept>
          \\[!-/:-@\[-`{-~]                                  # escaped already
        | (?P<ticks>`++) (?: [^`]++ | (?!(?P=ticks)(?!`))`++ )*+ (?P=ticks)(?!`)   # inline code, where nothing acts
        | (?<=\]) \( (?: https?://|mailto:|(?![^/\#)]*[:&]) ) [^\s()`<>\\@]* \)  # a link's plain target
      )
    | (?P<unpaired>`++)
    | (?<![^\W_]) @ (?=\S)    # loads a file; a mail address does not
    | < (?=[A-Za-z/!?])       # HTML
    | (?<=!) \[               # an image, which is fetched
    | (?<=\]) \(              # a link to a script, or one whose target could hide a backtick
    """,
    regex.VERBOSE,
)
OPENS_BLOCK = regex.compile(
    r"""
      ^(?: \#(?=\#*(?:\s|$|\p{L})) | [>•◦▪●|] | [-+*](?=\s|$) | ([-*_=])(?=(?:\s*\1)*\s*$) | ~(?=~~) | \[(?=.*\]:) )
    | (?<=^\d+)[.)](?!\S)
    """,
    regex.VERBOSE,
)
ESCAPED = regex.compile(r"(?P<ticks>`++).*?(?<!`)(?P=ticks)(?!`)|\\(?P<mark>[@<\[(#>•◦▪●|+*_=~.)`-])")


def escape_markup(text: str) -> str:
    """The text on one line, in which nothing loads a file, is HTML or an image, or starts a new block."""
    line = " ".join(text.split())
    if find_disguise(line) == "invisible":
        line = INVISIBLE.sub(lambda hidden: f"<U+{ord(hidden[0]):04X}>", line)
    line = INLINE.sub(lambda found: found["kept"] or "".join(f"\\{mark}" for mark in found[0]), line)
    return OPENS_BLOCK.sub(r"\\\g<0>", line, count=1)


def unescape(line: str) -> str:
    """Undoes `inert`, for a file that was exported."""
    return ESCAPED.sub(lambda found: found["mark"] or found[0], line)
