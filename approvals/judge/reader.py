"""The tuned model. One pass over a text, or a pair, answers every question about it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from approvals.judge.checkpoint import MOST_TOKENS, WIDTH, Matrix, Pair, PublishedModel
from approvals.judge.graph import MASK, open_reader_session
from memory.ml.graphs import INPUT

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
        self._session = open_reader_session(self._checkpoint, weights)

    def token_starts(self, text: str) -> list[int]:
        return self._checkpoint.token_starts(text)

    def read(self, texts: Sequence[str | Pair]) -> Matrix:
        """A row for each text or pair: the log-odds of every question, in the order of `QUESTIONS`."""
        sequences = [self._checkpoint.token_ids(words) for words in texts]
        log_odds = np.empty((len(texts), len(self._heads[1])), np.float32)
        for batch in group_by_length([len(ids) for ids in sequences]):
            log_odds[batch] = self._read_batch([sequences[at] for at in batch])
        return log_odds

    def _read_batch(self, sequences: list[list[int]]) -> Matrix:
        lengths = np.array([len(ids) for ids in sequences])
        is_token = np.arange(lengths.max()) < lengths[:, None]
        embedded = self._checkpoint.embed_tokens([each for ids in sequences for each in ids])
        (rows,) = self._session.run(None, {INPUT: embedded, MASK: is_token[:, None].astype(np.float32)})
        # `@` would start BLAS threads, which spin on the cores that the next pass needs.
        pooled = np.einsum("oi,si->so", self._pooler.weight, rows[:, :WIDTH]) + self._pooler.bias
        weight, bias = self._heads
        log_odds: Matrix = np.einsum("qi,si->sq", weight, np.c_[_apply_gelu(pooled), rows[:, WIDTH:]]) + bias
        return log_odds


def group_by_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """The indexes of the sequences, in batches that are no larger, when padded, than the longest that is allowed."""
    batch: list[int] = []
    for at in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[at] > MOST_TOKENS:
            yield batch
            batch = []
        batch.append(at)
    if batch:
        yield batch


def _apply_gelu(values: Matrix) -> Matrix:
    smoothed: Matrix = values / 2 * (1 + np.tanh(0.7978846 * (values + 0.044715 * values**3)))
    return smoothed
