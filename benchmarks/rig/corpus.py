"""Memories, questions and proposals to measure with."""

import json
import random
from pathlib import Path
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from approvals.judge.training.lessons import EXAMPLES, read_rows
from benchmarks.rig import CACHE
from memory.ml.embeddings import embed
from memory.ml.pretrained import EMBEDDER
from memory.models.search import Vector

SIZE, WRITTEN = 100_000, 5_000
LONGEST = 200
# By least squares, on the real vectors of 500 splices.
FROM_EACH_PARENT, FROM_NEITHER = 0.48, 0.71
FILE = CACHE / f"corpus-{EMBEDDER.revision[:12]}.npz"
LOG_CHARACTERS = 6000
SERVICES = ("orders", "search", "billing", "mailer", "accounts", "images", "reports")
LOG_ENTRIES = (
    "INFO GET /api/{name}/{number} 200 request={id}",
    "INFO POST /api/{name} 201 in {number} ms",
    "DEBUG cache miss for {name}:{id}",
    "WARN slow query on {name} took {number} ms",
    "ERROR connection to {name} reset by peer, retrying",
    "INFO worker {id} sent {number} messages to the {name} queue",
    "INFO token refreshed for service account {name}",
    "tests/test_{name}.py::test_case_{number} PASSED",
)


def memories(count: int) -> tuple[list[str], Vector]:
    """Written sentences come first, with the real embedder's vectors. The rest are splices of them."""
    if not FILE.exists():
        _make()
    with np.load(FILE) as saved:
        return json.loads(saved["texts"].tobytes())[:count], saved["vectors"][:count]


def questions() -> list[str]:
    return _shuffled([row["question"] for row in _recall_cases() if "question" in row])


def proposals() -> list[tuple[str, str]]:
    """Claims that are not among the memories, each with evidence that supports it in other words."""
    rows = read_rows(EXAMPLES, "support")
    supported = {row["text"]: row["evidence"] for row in rows if row["label"] == "supported"}
    return _shuffled([(text, evidence) for text, evidence in supported.items() if text != evidence])


def in_a_log(proposal: tuple[str, str]) -> tuple[str, str]:
    """The same claim, with its evidence somewhere in a log that no other proposal has."""
    text, said = proposal
    dice, lines = random.Random(text), [said]
    while sum(map(len, lines)) < LOG_CHARACTERS:
        entry = dice.choice(LOG_ENTRIES).format(
            name=dice.choice(SERVICES), number=dice.randrange(9999), id=f"{dice.getrandbits(32):x}"
        )
        lines.insert(dice.randrange(len(lines) + 1), f"10:{dice.randrange(60):02}:{dice.randrange(60):02} {entry}")
    return text, "\n".join(lines)


def _make() -> None:
    written = _written()
    real = embed(written)
    spliced = _splices(written, SIZE - len(written))
    vectors = np.vstack([real, _blends(real, np.array(list(spliced.values())))])
    CACHE.mkdir(parents=True, exist_ok=True)
    draft = FILE.with_suffix(".draft.npz")
    np.savez(draft, texts=np.frombuffer(json.dumps([*written, *spliced]).encode(), np.uint8), vectors=vectors)
    draft.rename(FILE)


def _written() -> list[str]:
    rows = [row for task in ("worth", "pairs", "generality", "counterexample") for row in read_rows(EXAMPLES, task)]
    texts = {row[field] for row in rows + _recall_cases() for field in ("text", "stored", "memory") if field in row}
    return _shuffled(sorted(text for text in texts if len(text) <= LONGEST))[:WRITTEN]


def _splices(written: list[str], count: int) -> dict[str, tuple[int, int]]:
    """The start of one sentence and the end of another, with the places of the two."""
    english = [(place, text.split()) for place, text in enumerate(written) if text.isascii()]
    chinese = [(place, list(text)) for place, text in enumerate(written) if regex.search(r"\p{Han}", text)]
    dice, taken, splices = random.Random(0), set(written), {}
    while len(splices) < count:
        sentences, space = dice.choices([(english, " "), (chinese, "")], [len(english), len(chinese)])[0]
        (first, start), (second, end) = dice.sample(sentences, 2)
        if (text := space.join(start[: (len(start) + 1) // 2] + end[len(end) // 2 :])) not in taken:
            splices[text] = (first, second)
    return splices


def _blends(real: Vector, parents: NDArray[np.int64]) -> Vector:
    """Embedding them all would take a quarter of an hour. The noise has the covariance of the real vectors."""
    centre = real.mean(axis=0)
    noise = np.random.default_rng(0).multivariate_normal(np.zeros_like(centre), np.cov(real.T), len(parents))
    blends = centre + FROM_EACH_PARENT * (real - centre)[parents].sum(axis=1) + FROM_NEITHER * noise
    return (blends / np.linalg.norm(blends, axis=1, keepdims=True)).astype(np.float32)


def _recall_cases() -> list[dict[str, Any]]:
    paths = sorted((Path(__file__).parents[1] / "recall_cases").glob("*.jsonl"))
    return [json.loads(line) for path in paths for line in path.read_text(encoding="utf-8").splitlines()]


def _shuffled(items: list[Any]) -> list[Any]:
    return random.Random(0).sample(items, len(items))
