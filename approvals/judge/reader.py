"""The tuned model. One pass over a text, or a pair, answers every question about it."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from approvals.judge.checkpoint import Matrix, Pair, PublishedModel
from approvals.judge.graph import build_graph
from memory.ml.graphs import INPUT, open_session

WEIGHTS = Path(__file__).with_name("weights.safetensors")


def load_weights(path: Path = WEIGHTS) -> dict[str, Matrix]:
    return {name: numbers.astype(np.float32) for name, numbers in load_file(path).items()}


class Reader:
    def __init__(self, weights: Mapping[str, Matrix]) -> None:
        self._checkpoint = PublishedModel()
        self._pooler, self._heads = (
            self._checkpoint.affine("pooler.dense"),
            (weights["heads.weight"], weights["heads.bias"]),
        )
        self._session = open_session(build_graph(self._checkpoint, weights))

    def token_starts(self, text: str) -> list[int]:
        return self._checkpoint.token_starts(text)

    def read(self, words: str | Pair) -> Matrix:
        """The log-odds of every question, in the order of `QUESTIONS`."""
        embedded = self._checkpoint.embed_tokens(self._checkpoint.token_ids(words))
        (rows,) = self._session.run(None, {INPUT: embedded})
        # `@` would start BLAS threads, which spin on the cores that the next pass needs.
        first = _apply_gelu(np.einsum("oi,i->o", self._pooler.weight, rows[0]) + self._pooler.bias)
        weight, bias = self._heads
        log_odds: Matrix = np.einsum("qi,i->q", weight, np.r_[first, rows[1:].ravel()]) + bias
        return log_odds


def _apply_gelu(values: Matrix) -> Matrix:
    smoothed: Matrix = values / 2 * (1 + np.tanh(0.7978846 * (values + 0.044715 * values**3)))
    return smoothed
