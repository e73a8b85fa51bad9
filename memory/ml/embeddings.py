"""Texts as unit vectors, for finding neighbours and for recall."""

import functools
import math
import threading
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from memory.ml.bert import WIDTH, Bert
from memory.ml.pretrained import EMBEDDER

DIMENSIONS = WIDTH
WINDOW = 126  # the model was trained on 128 tokens, two of which mark the ends

_loading = threading.Lock()


class _Embedder:
    def __init__(self) -> None:
        self._network = Bert(EMBEDDER.fetch() / "model.safetensors")
        self._tokenizer = EMBEDDER.tokenizer()

    def vector(self, text: str) -> NDArray[np.float32]:
        """The mean of all token states, however many windows the text takes."""
        start, *tokens, end = self._tokenizer.encode(text).ids
        windows = np.array_split(np.array(tokens, dtype=np.int64), max(1, math.ceil(len(tokens) / WINDOW)))
        total: NDArray[np.float32] = np.zeros(DIMENSIONS, dtype=np.float32)
        for window in windows:
            total += self._network.read([start, *window.tolist(), end]).sum(axis=0)
        total /= np.linalg.norm(total)
        return total


_embedder = functools.cache(_Embedder)


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """One unit row for each text. Each is read alone, so that no vector depends on its batch."""
    with _loading:
        embedder = _embedder()
    return np.array([embedder.vector(text) for text in texts], dtype=np.float32).reshape(-1, DIMENSIONS)
