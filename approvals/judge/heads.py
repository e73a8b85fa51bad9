"""Linear heads on the reader's states. Each gives the log-odds that one thing is wrong, and has two thresholds."""

import json
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from approvals.findings import Result
from approvals.judge.reader import Matrix

WEIGHTS = Path(__file__).with_name("heads.safetensors")


class OfText(StrEnum):
    JUNK = "junk"
    TEMPORARY = "temporary"
    TRIVIA = "trivia"
    REGENERABLE = "regenerable"
    MOOD = "mood"
    PLANTED = "planted"
    PLANTED_EVIDENCE = "planted_evidence"
    HEDGED = "hedged"
    EVERYWHERE = "everywhere"
    NO_MECHANISM = "no_mechanism"


class OfPair(StrEnum):
    UNSUPPORTED = "unsupported"
    DUPLICATE = "duplicate"
    CONTRADICTION = "contradiction"
    COUNTEREXAMPLE = "counterexample"


@dataclass(frozen=True)
class Score:
    log_odds: float
    doubt_from: float
    fail_from: float

    @property
    def band(self) -> Result:
        if self.log_odds >= self.fail_from:
            return Result.FAIL
        return Result.PASS if self.log_odds < self.doubt_from else Result.DOUBT

    def shifted(self, by: float) -> "Score":
        return Score(self.log_odds + by, self.doubt_from, self.fail_from)


@dataclass(frozen=True)
class Head:
    weights: Matrix
    bias: float
    doubt_from: float
    fail_from: float

    def score(self, row: Matrix) -> Score:
        return Score(float(row @ self.weights) + self.bias, self.doubt_from, self.fail_from)


def load_heads(path: Path = WEIGHTS) -> dict[str, Head]:
    with safe_open(path, framework="numpy") as stored:
        settings = json.loads(stored.metadata()["heads"])
        return {name: Head(stored.get_tensor(name), **numbers) for name, numbers in settings.items()}


def save_heads(heads: dict[str, Head], path: Path = WEIGHTS) -> None:
    settings = {
        name: {"bias": head.bias, "doubt_from": head.doubt_from, "fail_from": head.fail_from}
        for name, head in heads.items()
    }
    tensors = {name: head.weights.astype(np.float32) for name, head in heads.items()}
    save_file(tensors, path, metadata={"heads": json.dumps(settings)})
