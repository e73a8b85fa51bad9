"""One pass of the model scores a text, or a pair, on all of its heads. Recent scores are remembered."""

import hashlib
import json
import secrets
import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from cachetools import LRUCache

from approvals.judge.cues import cues
from approvals.judge.heads import Heads, OfPair, OfText, Score
from approvals.judge.reader import Matrix, Pair, Reader

Scores = dict[str, Score]
Input = TypeVar("Input", str, Pair)

REMEMBERED = 4096


def pair_rows(reader: Reader, pairs: Sequence[Pair]) -> Matrix:
    return np.hstack([reader.read_pairs(pairs), np.array([cues(pair) for pair in pairs])])


class Scorer:
    def __init__(self) -> None:
        self.reader = Reader()
        self._of_texts, self._of_pairs = Heads.load(OfText), Heads.load(OfPair)
        # Keyed by a salted digest, so that a forgotten text lives on in no cache.
        self._recent: LRUCache[bytes, Scores] = LRUCache(REMEMBERED)
        self._salt = secrets.token_bytes(16)
        self._lock = threading.Lock()

    def texts(self, texts: Sequence[str]) -> list[Scores]:
        return self._scores(texts, self.reader.read_texts, self._of_texts)

    def pairs(self, pairs: Sequence[Pair]) -> list[Scores]:
        return self._scores(pairs, lambda unread: pair_rows(self.reader, unread), self._of_pairs)

    def _scores(self, inputs: Sequence[Input], read: Callable[[Sequence[Input]], Matrix], heads: Heads) -> list[Scores]:
        keys = [hashlib.blake2b(json.dumps(each).encode(), key=self._salt, digest_size=16).digest() for each in inputs]
        with self._lock:
            known = {key: self._recent[key] for key in keys if key in self._recent}
        if unread := {key: each for key, each in zip(keys, inputs, strict=True) if key not in known}:
            known.update(zip(unread, heads.scores(read(list(unread.values()))), strict=True))
            with self._lock:
                self._recent.update(known)
        return [known[key] for key in keys]
