"""The reader's answers, each with the thresholds of its question. Recent answers are remembered."""

import hashlib
import json
import math
import secrets
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from cachetools import LRUCache

from approvals.judge.checkpoint import Matrix, Pair
from approvals.judge.questions import KINDS, QUESTIONS, THRESHOLDS, Question
from approvals.judge.reader import Reader
from approvals.judge.skimming import Skimmer
from approvals.verdicts.findings import Result

REMEMBERED = 4096


@dataclass(frozen=True, order=True)
class Score:
    log_odds: float
    doubt_from: float
    fail_from: float

    @property
    def band(self) -> Result:
        if self.log_odds >= self.fail_from:
            return Result.FAIL
        return Result.PASS if self.log_odds < self.doubt_from else Result.DOUBT

    @property
    def scaled(self) -> float:
        """From 0 to 1, and 0.5 where the doubt begins."""
        return 1 / (1 + math.exp(self.doubt_from - self.log_odds))

    def shifted(self, by: float) -> Self:
        return replace(self, log_odds=self.log_odds + by)


@dataclass(frozen=True)
class Scores:
    """What one pass over a text, or a pair, gave."""

    log_odds: dict[Question, float]

    def __getitem__(self, question: Question) -> Score:
        return Score(self.log_odds[question], *THRESHOLDS[question])

    def likeliest_kind(self, question: Question) -> Question:
        return max(KINDS[question], key=self.log_odds.__getitem__)


class Scorer:
    def __init__(self, weights: Mapping[str, Matrix]) -> None:
        self.reader, self.skimmer = Reader(weights), Skimmer(weights)
        # Keyed by a salted digest, so that a forgotten text lives on in no cache.
        self._recent: LRUCache[bytes, Scores] = LRUCache(REMEMBERED)
        self._salt = secrets.token_bytes(16)
        self._lock = threading.Lock()

    def score(self, words: str | Pair) -> Scores:
        return self.score_all([words])[0]

    def score_all(self, texts: Sequence[str | Pair]) -> list[Scores]:
        """Quicker than one at a time, since those that are not remembered share their passes."""
        keys = {words: hashlib.blake2b(json.dumps(words).encode(), key=self._salt).digest() for words in texts}
        with self._lock:
            known = {words: self._recent[key] for words, key in keys.items() if key in self._recent}
        if unread := [words for words in keys if words not in known]:
            for words, log_odds in zip(unread, self.reader.read(unread).tolist(), strict=True):
                known[words] = Scores(dict(zip(QUESTIONS, log_odds, strict=True)))
            with self._lock:
                self._recent.update({keys[words]: known[words] for words in unread})
        return [known[words] for words in texts]
