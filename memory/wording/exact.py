"""Exact comparison of two texts where models are weak: numbers, dates, versions, names and negation."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from memory.wording.dates import has_relative_date, read_dates
from memory.wording.details import Detail, Stated, blank_out
from memory.wording.disguises import unmask
from memory.wording.names import Mentions, read_names
from memory.wording.negation import extract_gist, find_opposed_clauses, is_negated
from memory.wording.quantities import are_near, is_rough, read_quantities
from memory.wording.versions import read_versions
from memory.wording.words import stem_content_words, stem_words

__all__ = ["Detail", "Mismatch", "find_mismatches", "find_unmatched", "is_negated", "is_same_but_for", "read_values"]

_RIVALS_WEIGHED = 20


@dataclass(frozen=True)
class Mismatch:
    kind: Literal["number", "date", "version", "name", "negation"]
    ours: str
    theirs: str


def find_mismatches(text: str, other: str) -> list[Mismatch]:
    """Where each states a value that the other lacks, for the same kind of thing, or one denies the other."""
    text, other = unmask(text), unmask(other)
    found = [Mismatch(ours.kind, ours.written, theirs.written) for ours, theirs in _find_clashes(text, other)]
    found += [Mismatch("negation", ours, theirs) for ours, theirs in find_opposed_clauses(text, other)]
    return list(dict.fromkeys(found))


def find_unmatched(text: str, other: str) -> list[Detail]:
    """The numbers, dates, versions and names in the text that the other does not have in any form."""
    text, other = unmask(text), unmask(other)
    lacking = _find_lacking(_read(text), other, _read(other))
    return list(dict.fromkeys(detail for detail in lacking if not detail.loose))


def is_same_but_for(text: str, other: str) -> bool:
    """Whether the two are the same wording once their mismatching values are taken out."""
    text, other = unmask(text), unmask(other)
    clashes = list(_find_clashes(text, other))
    ours = blank_out(text, (detail for detail, _ in clashes))
    theirs = blank_out(other, (detail for _, detail in clashes))
    if any(find_opposed_clauses(ours, theirs)):
        return extract_gist(ours) == extract_gist(theirs)
    return _read_wording(ours) == _read_wording(theirs)


def read_values(text: str) -> list[Detail]:
    """The dates, versions and quantities in a text, in order."""
    found: list[Detail] = []
    for read in (read_dates, read_versions, read_quantities):
        found += read(blank_out(text, found))
    return sorted(found, key=lambda detail: detail.start)


def _read(text: str) -> list[Detail]:
    values = read_values(text)
    outside_names = [value for value in values if not (value.loose and value.written.isdigit())]
    return sorted(values + read_names(blank_out(text, outside_names)), key=lambda detail: detail.start)


def _find_lacking(details: list[Detail], other: str, theirs: list[Detail]) -> list[Detail]:
    stated, mentions, as_written = Stated(theirs), Mentions(other), set(theirs)
    return [
        detail
        for detail in details
        if detail not in as_written and not (detail.written in mentions if detail.kind == "name" else detail in stated)
    ]


def _find_clashes(text: str, other: str) -> Iterator[tuple[Detail, Detail]]:
    ours, theirs = _read(text), _read(other)
    rivals: dict[str, list[Detail]] = defaultdict(list)
    for detail in _find_lacking(theirs, text, ours):
        for slot in detail.slots:
            rivals[slot].append(detail)
    dates_are_implied = has_relative_date(text) != has_relative_date(other)
    for detail in _find_lacking(ours, other, theirs):
        if detail.kind == "date" and dates_are_implied and detail.slots[:1] not in (("clock",), ("weekday",)):
            continue
        context = _read_context(text, detail)
        candidates = [
            rival
            for slot in detail.slots
            for rival in rivals[slot][:_RIVALS_WEIGHED]
            if len({detail.subject, rival.subject} - {""}) < 2
            and (not (detail.loose or rival.loose) or _read_context(other, rival) == context)
        ]
        if candidates and not any(_is_rounded(text, detail, other, rival) for rival in candidates):
            yield detail, max(candidates, key=lambda rival: len(context & _read_context(other, rival)))


def _is_rounded(text: str, ours: Detail, other: str, theirs: Detail) -> bool:
    """Whether just one of the two is given as rough, and is near the other: "about 100" for 98."""
    return ours.kind == "number" and is_rough(text, ours) != is_rough(other, theirs) and are_near(ours, theirs)


def _read_context(text: str, detail: Detail) -> set[str]:
    before = stem_content_words(text[max(0, detail.start - 40) : detail.start])[-3:]
    after = stem_content_words(text[detail.end : detail.end + 40])[:3]
    return {f"{word} _" for word in before} | {f"_ {word}" for word in after}


def _read_wording(text: str) -> list[str]:
    return [stem for stem in stem_words(text) if stem not in ("a", "an", "the", "的", "了")]
