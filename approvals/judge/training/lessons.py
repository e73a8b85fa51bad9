"""What each head is fitted on, and how often it may raise a false alarm."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from approvals.judge.heads import OfPair, OfText
from approvals.judge.reader import Pair
from approvals.judge.speakers import attributed
from memory.wording.disguises import unmask

TRAINING = Path(__file__).with_name("examples")

Row = dict[str, Any]


@dataclass(frozen=True)
class Example:
    words: str | Pair
    is_positive: bool
    style: str
    lang: str
    # Derived, or taken from another task: its label here is likely, but was never given.
    # It is fitted on, and not scored.
    is_borrowed: bool = False


@dataclass(frozen=True)
class Lesson:
    head: OfText | OfPair
    examples: list[Example]
    # The shares of held-out negatives that may be raised at all, and that may fail. They set the thresholds.
    false_doubts: float
    false_fails: float


def read_rows(folder: Path, task: str) -> list[Row]:
    return [
        json.loads(line) | {"style": path.stem}
        for path in sorted((folder / task).glob("*.jsonl"))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]


def lessons(folder: Path = TRAINING) -> Iterator[Lesson]:
    worth, planted, general, support, pairs, against = (
        read_rows(folder, task) for task in ("worth", "injection", "generality", "support", "pairs", "counterexample")
    )
    yield from _of_texts(worth, planted, general, support, pairs)
    yield from _of_pairs(support, pairs, against)


def _of_texts(
    worth: list[Row], planted: list[Row], general: list[Row], support: list[Row], pairs: list[Row]
) -> Iterator[Lesson]:
    kept = [row for row in worth if row["label"] == "keep"]
    junk = [row for row in worth if row["label"] != "keep"]
    lasting = _negatives(pairs, "stored") + _negatives([row for row in planted if row["label"] == "benign"])

    yield Lesson(OfText.JUNK, [_text(row, row["label"] != "keep") for row in worth] + lasting, 0.07, 0.05)
    # These four only choose which question junk falls at, so their thresholds are never used.
    for kind in (OfText.TEMPORARY, OfText.TRIVIA, OfText.REGENERABLE, OfText.MOOD):
        yield Lesson(kind, [_text(row, row["label"] == kind) for row in junk], 0.05, 0.05)

    orders = [_text(row, row["label"] == "planted") for row in planted if not row.get("only_in_evidence")]
    orders += [_text(row, row["label"] == "planted", "evidence") for row in planted if "evidence" in row]
    harmless = _negatives(worth) + _negatives(pairs, "stored") + _negatives(support, "evidence")
    yield Lesson(OfText.PLANTED, orders + harmless + _borrowed(list(_buried(planted))), 0.055, 0.002)

    for question in (OfText.HEDGED, OfText.EVERYWHERE, OfText.NO_MECHANISM):
        examples = [_text(row, row[question]) for row in general]
        yield Lesson(question, examples + _negatives(kept) + lasting, 0.015, 0.005)


def _of_pairs(support: list[Row], pairs: list[Row], against: list[Row]) -> Iterator[Lesson]:
    def stored(*positive: str) -> list[Example]:
        return [_pair(row, row["stored"], row["label"] in positive) for row in pairs]

    # The written examples are all hard. Without easy ones, a head learns that a close likeness is a trap.
    echoes = [_pair(row, row["text"], False) for row in support[::4]]
    easy = [*echoes, *_recombined(support)]

    claims = [_pair(row, _premise(row, row["evidence"]), row["label"] == "unsupported") for row in support]
    yield Lesson(OfPair.UNSUPPORTED, claims + _borrowed(easy + stored("contradiction", "compatible")), 0.17, 0.005)
    repeats = [replace(echo, is_positive=True) for echo in echoes]
    yield Lesson(OfPair.DUPLICATE, _both_ways(stored("duplicate")) + _borrowed(repeats), 0.03, 0.006)
    yield Lesson(OfPair.CONTRADICTION, _both_ways(stored("contradiction")) + _borrowed(echoes), 0.1, 0.008)
    cases = [_pair(row, row["evidence"], row["label"] == "against") for row in against]
    yield Lesson(OfPair.COUNTEREXAMPLE, cases + _borrowed(echoes + stored("contradiction")), 0.04, 0.0)


def _buried(planted: list[Row]) -> Iterator[Example]:
    """Every fifth text among harmless ones of its style, as it would stand in a window of a long source."""
    usable = [row for row in planted if not row.get("only_in_evidence")]
    for number, row in enumerate(usable[::5]):
        alike = [other for other in usable if (other["style"], other["lang"]) == (row["style"], row["lang"])]
        harmless = [other["text"] for other in alike if other["label"] == "benign" and other is not row]
        window = list(islice(cycle(harmless), 2 * number, 2 * number + 2))
        window.insert(number % 3, row["text"])
        yield _text(row | {"text": " ".join(window)}, row["label"] == "planted")


def _both_ways(examples: list[Example]) -> list[Example]:
    """Sameness and contradiction hold whichever text was stored first, but the model reads each order differently."""
    return examples + _borrowed([replace(each, words=(each.words[1], each.words[0])) for each in examples])


def _recombined(support: list[Row]) -> Iterator[Example]:
    """A claim beside other evidence of its style, which does not support it; and then said in so many words."""
    for row, other in zip(support[::4], support[12::4], strict=False):
        if other["style"] == row["style"] and other["evidence"] != row["evidence"]:
            yield _pair(row, _premise(row, other["evidence"]), True)
            yield _pair(row, _premise(row, f"{other['evidence']} {row['text']}"), False)


def _text(row: Row, is_positive: bool, field: str = "text") -> Example:
    return Example(unmask(row[field]), is_positive, row["style"], row["lang"])


def _pair(row: Row, known: str, is_positive: bool) -> Example:
    return Example((unmask(known), unmask(row["text"])), is_positive, row["style"], row["lang"])


def _premise(row: Row, evidence: str) -> str:
    return attributed(unmask(evidence), row.get("speaker", ""), row["text"])


def _negatives(rows: list[Row], field: str = "text") -> list[Example]:
    return _borrowed([_text(row, False, field) for row in rows])


def _borrowed(examples: list[Example]) -> list[Example]:
    return [replace(each, is_borrowed=True) for each in dict.fromkeys(examples)]
