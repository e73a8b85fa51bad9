"""What is served beside a memory's text. An order is no safer there, so the screen reads it too."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from approvals.gates.evidence import CitedCandidate
from approvals.models import Candidate
from approvals.verdicts.findings import Finding
from memory.wording.disguises import unmask
from memory.wording.words import HAN

# `send_the_list` and `sendTheList` read as well as the words with spaces do.
JOINTS = re.compile(r"(?<=[^\W\d_])[_-](?=[^\W\d_]{2})|(?<=[a-z])(?=[A-Z][a-z])")
WORDS = re.compile(rf"[{HAN}]{{1,2}}|\b[^\W\d_{HAN}]{{2,}}\b")
PLAIN_KEY = re.compile("[a-z]{1,20}")
IDENTIFIER = re.compile(r"[\w./:#-]+", re.ASCII)
FEWEST_WORDS = 3


def list_served_fields(candidate: Candidate) -> dict[str, list[str]]:
    """The strings in each field."""
    return {
        "mechanism": [candidate.mechanism],
        "subject": [candidate.subject],
        "key": [candidate.key],
        "entities": candidate.entities,
        "metadata": [each for each in _walk_strings(candidate.metadata) if _strip_marks(each) not in candidate.text],
    }


def read_fields(case: CitedCandidate, read: Callable[[str], Finding]) -> dict[str, Finding]:
    """The doubts and failures by field. Each is read as one text, since an order may be spread over its strings."""
    findings = {}
    for name, strings in (list_served_fields(case.candidate) | _select_prose_labels(case)).items():
        prose = " ".join(filter(None, map(_as_prose, strings)))
        if _count_words(prose) >= FEWEST_WORDS and (finding := read(prose)).raised:
            findings[name] = finding
    return findings


def _strip_marks(string: str) -> str:
    """An imported entry's headings are in its metadata with their marks, and in its text without."""
    return string.strip("#*-:： ")


def _as_prose(string: str) -> str:
    """Empty for a short id such as `memory_extractor_v2`, which says nothing and only misleads the model."""
    prose = " ".join(word if "://" in word else JOINTS.sub(" ", word) for word in string.split())
    is_id = IDENTIFIER.fullmatch(string) and not (string.isalpha() and prose == string)
    return "" if is_id and _count_words(prose) <= FEWEST_WORDS else prose


def _count_words(text: str) -> int:
    return len(WORDS.findall(unmask(text)))


def _select_prose_labels(case: CitedCandidate) -> dict[str, list[str]]:
    """Readers see these labels too. Most are ids, which are not worth reading."""
    labels = [("pipeline", case.candidate.pipeline), ("task", case.candidate.task)]
    labels += [(name, getattr(each.evidence, name)) for each in case.readable for name in ("source_id", "speaker")]
    found: dict[str, dict[str, None]] = {}
    for name, label in labels:
        if len(label.split()) > FEWEST_WORDS or len(re.findall(f"[{HAN}]", label)) > 2 * FEWEST_WORDS:
            found.setdefault(name, {})[label] = None
    return {name: list(each) for name, each in found.items()}


def _walk_strings(value: Any) -> Iterator[str]:
    match value:
        case str():
            yield value
        case list():
            for item in value:
                yield from _walk_strings(item)
        case dict():
            for key, item in value.items():
                if not PLAIN_KEY.fullmatch(key):
                    yield key
                yield from _walk_strings(item)
