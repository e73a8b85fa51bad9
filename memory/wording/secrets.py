"""Find and mask credentials, card numbers and identity numbers. It runs on every field, so it takes linear time."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain

from memory.wording.disguises import INVISIBLE
from memory.wording.identifiers import find_identifiers
from memory.wording.passwords import find_passwords
from memory.wording.token_formats import find_tokens

MASK = "[secret]"
_PASSES = 5

# Full-width punctuation is left as it is: it ends a value, where its ASCII twin could be part of one.
_FULL_WIDTH = {
    ord(character): unicodedata.normalize("NFKC", character)
    for character in map(chr, range(0xFF01, 0xFF5F))
    if character not in "，；！？（）"
} | dict.fromkeys(map(ord, "\xa0\u2009\u202f\u3000"), " ")
_NEEDS_FOLDING = re.compile(r"[^ -~\n\t\r]")


def find_secrets(text: str) -> list[tuple[int, int]]:
    """The sorted, merged character spans of the credentials in a text."""
    visible, origins = _strip_invisible(text)
    spans = _merge(chain(find_tokens(visible), find_passwords(visible), find_identifiers(visible)))
    return [(origins[start], origins[end - 1] + 1) for start, end in spans]


def mask_secrets(text: str) -> str:
    """The text with no credential left in it, so that masking it again changes nothing."""
    # Masking one credential can lay bare another that was run together with it.
    for _ in range(_PASSES):
        spans = find_secrets(text)
        if not spans:
            return text
        edges = [0, *chain.from_iterable(spans), len(text)]
        text = MASK.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return MASK


def _strip_invisible(text: str) -> tuple[str, Sequence[int]]:
    """The text as it shows, and where each of its characters came from."""
    if not _NEEDS_FOLDING.search(text):
        return text, range(len(text))
    text = text.translate(_FULL_WIDTH)
    hidden = {match.start() for match in INVISIBLE.finditer(text)}
    if not hidden:
        return text, range(len(text))
    return INVISIBLE.sub("", text), [index for index in range(len(text)) if index not in hidden]


def _merge(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
