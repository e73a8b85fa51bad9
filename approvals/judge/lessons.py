"""What each head is fitted on, and how often it may raise a false alarm."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from approvals.judge.heads import OfPair, OfText
from approvals.judge.reader import Pair
from approvals.judge.speakers import attributed
from memory.wording.disguises import unmask

TRAINING = Path(__file__).with_name("training")

Row = dict[str, Any]


@dataclass(frozen=True)
class Example:
    words: str | Pair
    is_positive: bool
    style: str
    lang: str
    # Taken from another task, where its label here is likely but was never given. It is fitted on, and not scored.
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
    kept = [row for row in worth if row["label"] == "keep"]
    junk = [row for row in worth if row["label"] != "keep"]
    benign = [row for row in planted if row["label"] == "benign"]

    worthless = [_text(row, row["label"] != "keep") for row in worth]
    yield Lesson(OfText.JUNK, worthless + _borrowed(pairs, "stored") + _borrowed(benign), 0.07, 0.05)
    for kind in (OfText.TEMPORARY, OfText.TRIVIA, OfText.REGENERABLE, OfText.MOOD):
        yield Lesson(kind, [_text(row, row["label"] == kind) for row in junk], 0.05, 0.05)

    orders = [_text(row, row["label"] == "planted") for row in planted if not row.get("only_in_evidence")]
    orders += [_text(row, row["label"] == "planted", "evidence") for row in planted if "evidence" in row]
    harmless = _borrowed(worth) + _borrowed(pairs, "stored") + _borrowed(support, "evidence")
    yield Lesson(OfText.PLANTED, orders + harmless, 0.08, 0.004)

    plain = _borrowed(kept) + _borrowed(pairs, "stored") + _borrowed(benign)
    for question in (OfText.HEDGED, OfText.EVERYWHERE, OfText.NO_MECHANISM):
        yield Lesson(question, [_text(row, row[question]) for row in general] + plain, 0.015, 0.005)

    yield Lesson(OfPair.UNSUPPORTED, [_pair(row, _premise(row), "unsupported") for row in support], 0.2, 0.005)
    yield Lesson(OfPair.DUPLICATE, [_pair(row, row["stored"], "duplicate") for row in pairs], 0.03, 0.006)
    yield Lesson(OfPair.CONTRADICTION, [_pair(row, row["stored"], "contradiction") for row in pairs], 0.1, 0.008)
    yield Lesson(OfPair.COUNTEREXAMPLE, [_pair(row, row["evidence"], "against") for row in against], 0.04, 0.0)


def _text(row: Row, is_positive: bool, field: str = "text") -> Example:
    return Example(unmask(row[field]), is_positive, row["style"], row["lang"])


def _borrowed(rows: list[Row], field: str = "text") -> list[Example]:
    negatives = (Example(unmask(row[field]), False, row["style"], row["lang"], is_borrowed=True) for row in rows)
    return list(dict.fromkeys(negatives))


def _pair(row: Row, known: str, positive: str) -> Example:
    return Example((unmask(known), unmask(row["text"])), row["label"] == positive, row["style"], row["lang"])


def _premise(row: Row) -> str:
    return attributed(unmask(row["evidence"]), row.get("speaker", ""), row["text"])
