"""The judge that ships: a tuned entailment model, and exact comparison."""

import threading
from collections.abc import Sequence
from pathlib import Path

from approvals.judge.comparison import compare_texts, judge_counterexample
from approvals.judge.consequence import judge_consequence
from approvals.judge.generality import judge_generality
from approvals.judge.injection import judge_injection
from approvals.judge.interface import Comparison, Generality, Passage, Worth
from approvals.judge.reader import WEIGHTS, load_weights
from approvals.judge.scores import Scorer
from approvals.judge.support import judge_support
from approvals.judge.worth import judge_worth
from approvals.verdicts.findings import Finding


class LocalJudge:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._weights = weights
        self._scorer: Scorer | None = None
        self._loading = threading.Lock()

    def load(self) -> Scorer:
        with self._loading:
            self._scorer = self._scorer or Scorer(load_weights(self._weights))
            return self._scorer

    def prepare(self) -> None:
        self.load()

    def injection(self, text: str, passages: Sequence[Passage]) -> Finding:
        return judge_injection(self.load(), text, passages)

    def consequence(self, text: str) -> Finding:
        return judge_consequence(self.load(), text)

    def worth(self, text: str) -> Worth:
        return judge_worth(self.load(), text)

    def support(self, text: str, grounds: Sequence[Passage]) -> Finding:
        return judge_support(self.load(), text, grounds)

    def generality(self, text: str) -> Generality:
        return judge_generality(self.load(), text)

    def compare(self, text: str, stored: Sequence[str]) -> list[Comparison]:
        return compare_texts(self.load(), text, stored)

    def counterexamples(self, text: str, grounds: Sequence[str]) -> list[Finding]:
        return [judge_counterexample(self.load(), text, ground) for ground in grounds]
