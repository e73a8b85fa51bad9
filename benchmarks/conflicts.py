"""How often the judge sees a duplicate or a contradiction that is not there, as a scope fills."""

from collections.abc import Iterator

import numpy as np

from approvals.gates.neighbours import MOST, RELATED
from approvals.judge.panel import get_judge
from approvals.judge.training.lessons import HELD_OUT, read_rows
from benchmarks.figures import Figure
from benchmarks.rig import corpus
from memory.ml.embeddings import embed

SIZES = (20, 200, 2000)


def measure() -> Iterator[Figure]:
    """A scope fills with the proposal's own field first, then the stream's other fields, then other sentences."""
    rows = [row for row in read_rows(HELD_OUT, "proposals") if row["label"] == "good"]
    filler, filler_vectors = corpus.memories(max(SIZES))
    texts = [row["text"] for row in rows] + filler
    vectors = np.vstack([embed(texts[: len(rows)]), filler_vectors])
    for size in SIZES:
        doubted = 0
        for at, row in enumerate(rows):
            own_field_first = sorted(range(len(rows)), key=lambda other: rows[other]["style"] != row["style"])
            scope = [other for other in (*own_field_first, *range(len(rows), len(texts))) if other != at][:size]
            cosines = vectors[scope] @ vectors[at]
            nearest = [texts[scope[place]] for place in np.argsort(-cosines)[:MOST] if cosines[place] >= RELATED]
            comparisons = get_judge().compare(row["text"], nearest)
            doubted += any(each.duplicate.raised or each.contradiction.raised for each in comparisons)
        name = f"good proposals with a conflict doubt among {size} claims"
        yield Figure(name, doubted / len(rows), at_most=0.1, detail=f"{doubted} of {len(rows)}")
