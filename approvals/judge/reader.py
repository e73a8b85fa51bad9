"""The entailment model, read for its hidden states: the numbers that the heads are fitted on."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from memory.ml.pretrained import READER

Matrix = NDArray[np.float32]
Pair = tuple[str, str]  # what is known, and the claim that is held against it

MOST_TOKENS = 512
BATCH_TOKENS = 384  # a larger batch is no faster on a CPU, and keeps other threads waiting
# What a text is shows in the low and middle layers; how two texts relate, in the last.
TEXT_LAYERS = [f"layer{number}" for number in (4, 8, 9, 10, 2, 6, 7, 11)]
PEAK_LAYERS = 4  # of the text layers, the first few also give their peaks
PAIR_LAYERS = [f"layer{number}" for number in (9, 10, 11, 12)]
MATCH_LAYERS = ["layer4", "layer8"]  # where each word is looked for in the other text
STATES_IN_ROW = 12 * 768  # eight means and four peaks, or four layers pooled three ways


class Reader:
    def __init__(self) -> None:
        self._session = READER.session()
        self._tokenizer = READER.tokenizer()
        self._marks = {token.content: number for number, token in self._tokenizer.get_added_tokens_decoder().items()}

    def token_starts(self, text: str) -> list[int]:
        return [start for start, _ in self._tokenizer.encode(text, add_special_tokens=False).offsets]

    def read_texts(self, texts: Sequence[str]) -> Matrix:
        """A row for each text: the mean and the peak of its tokens' states."""

        def pool(states: Matrix, _split: int, _logits: Matrix) -> Matrix:
            return np.append(states[:, 1:-1].mean(axis=1), states[:PEAK_LAYERS, 1:-1].max(axis=1))

        return self._read([(self._ids(text),) for text in texts], TEXT_LAYERS, pool)

    def read_pairs(self, pairs: Sequence[Pair]) -> Matrix:
        """A row for each pair, which ends in the model's own logits and in how well the two texts' words match."""

        def pool(states: Matrix, split: int, logits: Matrix) -> Matrix:
            known, claim = states[:, 1:split], states[:, split + 1 : -1]
            pooled = np.stack([known.mean(axis=1), claim.mean(axis=1), claim.max(axis=1)], axis=1)
            late = len(PAIR_LAYERS)
            return np.concatenate([pooled[:late].ravel(), logits, _matches(known[late:], claim[late:])])

        inputs = [(self._ids(known), self._ids(claim)) for known, claim in pairs]
        return self._read(inputs, PAIR_LAYERS + MATCH_LAYERS, pool)

    def _ids(self, text: str) -> list[int]:
        """Never empty, since nothing has no mean."""
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return ids or [self._marks["[UNK]"]]

    def _read(
        self,
        inputs: Sequence[tuple[list[int], ...]],
        layers: list[str],
        pool: Callable[[Matrix, int, Matrix], Matrix],
    ) -> Matrix:
        opening, closing = self._marks["[CLS]"], self._marks["[SEP]"]
        sequences = [[opening, *(token for part in parts for token in (*part, closing))] for parts in inputs]
        if any(len(sequence) > MOST_TOKENS for sequence in sequences):
            raise ValueError("The reader cuts nothing: give it windows.")
        rows = {}
        for batch in _batches(sequences):
            ids = np.zeros((len(batch), len(sequences[batch[0]])), dtype=np.int64)
            mask = np.zeros_like(ids)
            for row, index in enumerate(batch):
                ids[row, : len(sequences[index])] = sequences[index]
                mask[row, : len(sequences[index])] = 1
            logits, *states = self._session.run(["logits", *layers], {"ids": ids, "mask": mask})
            for row, index in enumerate(batch):
                own = np.stack([layer[row, : len(sequences[index])] for layer in states])
                rows[index] = pool(own, len(inputs[index][0]) + 1, logits[row])
        return np.array([rows[index] for index in range(len(inputs))], dtype=np.float32)


def _matches(known: Matrix, claim: Matrix) -> Matrix:
    """Each token's cosine with its likest in the other text: the mean and the least, both ways, in each layer."""
    known, claim = (states / np.linalg.norm(states, axis=2, keepdims=True) for states in (known, claim))
    cosines = known @ claim.transpose(0, 2, 1)
    likest = (cosines.max(axis=1), cosines.max(axis=2))
    return np.concatenate([summary for each in likest for summary in (each.mean(axis=1), each.min(axis=1))])


def _batches(sequences: list[list[int]]) -> Iterator[list[int]]:
    """Indexes, longest first, grouped so that little of a batch is padding."""
    batch: list[int] = []
    for index in sorted(range(len(sequences)), key=lambda index: -len(sequences[index])):
        width = len(sequences[batch[0]]) if batch else 0
        if batch and (width * (len(batch) + 1) > BATCH_TOKENS or width - len(sequences[index]) > 8):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
