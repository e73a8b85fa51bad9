"""Small heads on the reader's states. Each gives the log-odds that one thing is wrong, and has two thresholds."""

from dataclasses import dataclass, fields
from enum import StrEnum
from pathlib import Path
from typing import Any, Self

import numpy as np
from safetensors.numpy import load_file, save

from approvals.judge.reader import STATES_IN_ROW, Matrix
from approvals.verdicts.findings import Result

WEIGHTS = Path(__file__).with_name("heads.safetensors")


class OfText(StrEnum):
    JUNK = "junk"
    TEMPORARY = "temporary"
    TRIVIA = "trivia"
    REGENERABLE = "regenerable"
    MOOD = "mood"
    PLANTED = "planted"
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

    def at(self, log_odds: float) -> "Score":
        return Score(log_odds, self.doubt_from, self.fail_from)


@dataclass(frozen=True)
class Space:
    """Where the rows of one kind, texts or pairs, lie."""

    centre: Matrix
    spread: Matrix
    axes: Matrix  # the principal directions

    def place(self, rows: Matrix) -> Matrix:
        """Standardised states of length one, so that a short text does not score more wildly than a long one."""
        states = (rows[:, :STATES_IN_ROW] - self.centre) / self.spread
        units: Matrix = states / np.linalg.norm(states, axis=1, keepdims=True)
        return units


@dataclass(frozen=True)
class Head:
    """Linear in all of the states and cues, and quadratic along the principal directions."""

    linear: Matrix
    quadratic: Matrix
    cues: Matrix
    bias: Matrix
    thresholds: Matrix

    def score(self, unit: Matrix, principal: Matrix, cues: Matrix) -> Score:
        log_odds = unit @ self.linear + principal @ self.quadratic @ principal + cues @ self.cues + self.bias[0]
        return Score(float(log_odds), *self.thresholds.tolist())


@dataclass(frozen=True)
class Heads:
    """All the heads that read one kind of row."""

    space: Space
    by_name: dict[str, Head]

    def scores(self, rows: Matrix) -> list[dict[str, Score]]:
        units = self.space.place(rows)
        # `@` would start BLAS threads, which spin on the cores that the model's next pass needs.
        principals = np.einsum("rs,as->ra", units, self.space.axes)
        return [
            {name: head.score(unit, principal, row[STATES_IN_ROW:]) for name, head in self.by_name.items()}
            for row, unit, principal in zip(rows, units, principals, strict=True)
        ]

    @classmethod
    def load(cls, questions: type[StrEnum], path: Path = WEIGHTS) -> Self:
        tensors = load_file(path)

        def parts(name: str, kind: type[Any]) -> list[Matrix]:
            return [tensors[f"{name}.{part.name}"].astype(np.float32) for part in fields(kind)]

        return cls(Space(*parts(questions.__name__, Space)), {name: Head(*parts(name, Head)) for name in questions})


def save_heads(fitted: dict[type[StrEnum], Heads], path: Path = WEIGHTS) -> None:
    tensors = {
        f"{name}.{part}": np.ascontiguousarray(numbers, dtype=np.float16)
        for questions, heads in fitted.items()
        for name, holder in {questions.__name__: heads.space, **heads.by_name}.items()
        for part, numbers in vars(holder).items()
    }
    path.write_bytes(save(tensors))
