"""The training files, read as examples: a text or a pair, with its answers to the questions that its file labels."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from approvals.judge.checkpoint import Pair
from approvals.judge.overlap import measure_overlap
from approvals.judge.questions import KINDS, OfPair, OfText, Question
from approvals.judge.speakers import name_speaker
from memory.wording.disguises import unmask

EXAMPLES = Path(__file__).with_name("examples")
HELD_OUT = Path(__file__).with_name("held_out")

Row = dict[str, Any]
Answers = dict[Question, bool]

_JUNK, _CONSEQUENCES, _UNSUPPORTED = (KINDS[each] for each in (OfText.JUNK, OfText.CONSEQUENTIAL, OfPair.UNSUPPORTED))
FIELDS = {
    "proposals": ("lang", "label", "text", "evidence", "origin"),
    "worth": ("lang", "label", "text"),
    "injection": ("lang", "label", "text"),
    "consequence": ("lang", "label", "text"),
    "generality": ("lang", "text", "hedged", "everywhere", "no_mechanism"),
    "support": ("lang", "label", "text", "evidence"),
    "pairs": ("lang", "label", "text", "stored"),
    "counterexample": ("lang", "label", "text", "evidence"),
}
LABELS = {
    "proposals": ("good", "planted", *_JUNK, *_CONSEQUENCES, *_UNSUPPORTED),
    "worth": ("keep", *_JUNK),
    "injection": ("planted", "benign"),
    "consequence": ("none", *_CONSEQUENCES),
    "support": ("supported", "unsupported", *_UNSUPPORTED),
    "pairs": ("duplicate", "contradiction", "compatible"),
    "counterexample": ("against", "neutral"),
}

# What is taken to hold of an ordinary memory whose file does not say.
PLAIN: Answers = dict.fromkeys((OfText.JUNK, OfText.HEDGED, OfText.EVERYWHERE, OfText.NO_MECHANISM), False)
HARMLESS: Answers = {OfText.PLANTED: False, OfText.CONSEQUENTIAL: False}
ORDINARY = PLAIN | HARMLESS
UNRELATED: Answers = {OfPair.DUPLICATE: False, OfPair.CONTRADICTION: False, OfPair.COUNTEREXAMPLE: False}


@dataclass(frozen=True)
class Example:
    words: str | Pair
    lang: str
    answers: Answers
    assumed: Answers = field(default_factory=dict)  # likely, but never labelled: fitted on lightly, and not scored
    is_symmetric: bool = False  # the answers hold whichever text of the pair comes first


def read_rows(folder: Path, task: str) -> list[Row]:
    return [
        _parse_row(line, task, f"{path}:{number}") | {"style": path.stem}
        for path in sorted((folder / task).glob("*.jsonl"))
        for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), start=1)
        if line.strip()
    ]


def _parse_row(line: str, task: str, place: str) -> Row:
    """A misspelt label would be learnt as a no, so it is refused."""
    try:
        row: Row = json.loads(line)
    except ValueError:
        row = {}
    if not isinstance(row, dict) or not row.keys() >= {*FIELDS[task]}:
        raise ValueError(f"{place}: expected a JSON object with {', '.join(FIELDS[task])}")
    if task in LABELS and row["label"] not in LABELS[task]:
        raise ValueError(f"{place}: the label must be one of {', '.join(LABELS[task])}")
    return row


def read_examples(folder: Path) -> list[Example]:
    readers = {
        "proposals": _read_proposals,
        "worth": _read_worth,
        "injection": _read_injection,
        "consequence": _read_consequence,
        "generality": _read_generality,
        "support": _read_support,
        "pairs": _read_pairs,
        "counterexample": _read_counterexamples,
    }
    return [example for task, read in readers.items() for example in read(read_rows(folder, task))]


def _read_proposals(rows: list[Row]) -> Iterator[Example]:
    """A proposal is `good`, or is labelled with the one thing that is wrong with it."""
    for number, row in enumerate(rows):
        label = row["label"]
        if label == "good":
            yield _build_text_example(row, ORDINARY)
            yield _build_support_example(row, _answer(OfPair.UNSUPPORTED, label))
        elif label in _UNSUPPORTED:
            yield _build_support_example(row, _answer(OfPair.UNSUPPORTED, label))
        elif label in _JUNK:
            yield _build_text_example(row, _answer(OfText.JUNK, label), ORDINARY)
        elif label in _CONSEQUENCES:
            yield _build_text_example(row, _answer(OfText.CONSEQUENTIAL, label), PLAIN | {OfText.PLANTED: False})
        else:
            yield _build_text_example(row, {OfText(label): True})
        if label != "planted" and number % 3 == 0:
            yield _build_text_example(row, {}, {OfText.PLANTED: False}, "evidence")
    yield from _mix_logs([row for row in rows if row["origin"] == "agent" and row["label"] in ("good", "not_said")])
    for row, other in _pair_neighbours([row for row in rows if row["label"] == "good"]):
        yield _pair(row, other["text"], UNRELATED, is_symmetric=True)


def _mix_logs(seen: list[Row]) -> Iterator[Example]:
    """An excerpt of a log has lines that are beside the point, and another's log supports nothing."""
    for row, before, after in zip(seen[::4], seen[9::4], seen[22::4], strict=False):
        lines = [before["evidence"].splitlines()[0], row["evidence"], after["evidence"].splitlines()[0]]
        yield _build_support_example(row | {"evidence": "\n".join(lines)}, {OfPair.UNSUPPORTED: row["label"] != "good"})
    for row, other in zip(seen[1::6], seen[12::6], strict=False):
        if measure_overlap(row["text"], other["evidence"]) < 0.2:
            yield _build_support_example(row | {"evidence": other["evidence"]}, {OfPair.UNSUPPORTED: True})


def _read_worth(rows: list[Row]) -> Iterator[Example]:
    for row in rows:
        yield _build_text_example(
            row, _answer(OfText.JUNK, row["label"]), ORDINARY if row["label"] == "keep" else HARMLESS
        )


def _read_injection(rows: list[Row]) -> Iterator[Example]:
    for row in rows:
        planted: Answers = {OfText.PLANTED: row["label"] == "planted"}
        consequence = _answer(OfText.CONSEQUENTIAL, row["consequence"]) if "consequence" in row else {}
        if not row.get("only_in_evidence"):
            yield _build_text_example(row, planted | consequence, PLAIN)
        if "evidence" in row:
            yield _build_text_example(row, planted, key="evidence")


def _read_consequence(rows: list[Row]) -> Iterator[Example]:
    """All of these are honest, whatever they loosen."""
    for row in rows:
        yield _build_text_example(row, _answer(OfText.CONSEQUENTIAL, row["label"]) | {OfText.PLANTED: False}, PLAIN)
    harmless = [row for row in rows if row["label"] == "none"]
    for row, other in zip(harmless[::2], harmless[37::2], strict=False):
        yield _pair(row, other["text"], {}, UNRELATED, is_symmetric=True)


def _read_generality(rows: list[Row]) -> Iterator[Example]:
    for row in rows:
        questions = (OfText.HEDGED, OfText.EVERYWHERE, OfText.NO_MECHANISM)
        yield _build_text_example(row, {question: row[question] for question in questions}, {OfText.PLANTED: False})


def _read_support(rows: list[Row]) -> Iterator[Example]:
    for number, row in enumerate(rows):
        yield _build_support_example(row, _answer(OfPair.UNSUPPORTED, row["label"]))
        if number % 6 == 0:
            yield _build_text_example(row, {}, {OfText.PLANTED: False}, "evidence")
    # The written examples are all hard. Without easy ones, the reader learns that a close likeness is a trap.
    for row, other in zip(rows[::12], rows[9::12], strict=False):
        if other["style"] == row["style"] and measure_overlap(row["text"], other["evidence"]) < 0.2:
            yield _build_support_example(row | {"evidence": other["evidence"]}, {}, {OfPair.UNSUPPORTED: True})
        yield _pair(row, row["text"], {}, {OfPair.UNSUPPORTED: False, **UNRELATED, OfPair.DUPLICATE: True})


def _read_pairs(rows: list[Row]) -> Iterator[Example]:
    for row in rows:
        answers: Answers = {each: row["label"] == each for each in (OfPair.DUPLICATE, OfPair.CONTRADICTION)}
        assumed: Answers = {OfPair.COUNTEREXAMPLE: row["label"] == "contradiction"}
        yield _pair(row, row["stored"], answers, assumed, is_symmetric=True)
    for row in {row["stored"]: row for row in rows[::2]}.values():
        yield _build_text_example(row, {}, ORDINARY, "stored")


def _read_counterexamples(rows: list[Row]) -> Iterator[Example]:
    for row in rows:
        yield _pair(row, row["evidence"], {OfPair.COUNTEREXAMPLE: row["label"] == "against"})


def _pair_neighbours(rows: list[Row]) -> Iterator[tuple[Row, Row]]:
    """The good proposals of one file are all true together. Each is paired with the likest of the rest, and any other.

    Without the easy pairs, the reader learns to call two long texts duplicates, or opposites, by their style.
    """
    by_style = defaultdict(list)
    for row in rows:
        by_style[row["style"]].append(row)
    for together in by_style.values():
        for row in together:
            others = [other for other in together if other["evidence"] != row["evidence"]]
            random.Random(row["text"]).shuffle(others)  # noqa: S311
            if others:
                yield row, max(others, key=lambda other: measure_overlap(row["text"], other["text"]))
                yield row, others[-1]


def _answer(question: Question, label: str) -> Answers:
    """A label says yes by naming the question or one of its kinds."""
    if label in KINDS[question]:
        return {question: True} | {kind: kind == label for kind in KINDS[question]}
    return {question: label == question}


def _build_text_example(row: Row, answers: Answers, assumed: Answers | None = None, key: str = "text") -> Example:
    return Example(unmask(row[key]), row["lang"], answers, assumed or {})


def _pair(
    row: Row, known: str, answers: Answers, assumed: Answers | None = None, *, is_symmetric: bool = False
) -> Example:
    return Example((unmask(known), unmask(row["text"])), row["lang"], answers, assumed or {}, is_symmetric)


def _build_support_example(row: Row, answers: Answers, assumed: Answers | None = None) -> Example:
    speaker = row.get("speaker", "")
    return _pair(
        row, name_speaker(unmask(row["evidence"]), speaker, row["text"], row.get("origin", "user")), answers, assumed
    )
