"""The judge that ships: a pretrained entailment model, small fitted heads, and exact comparison."""

import threading
from collections.abc import Sequence

from approvals.judge import comparison, consequence, generality, injection, support, worth
from approvals.judge.interface import Comparison, Generality, Passage, Worth
from approvals.judge.scores import Scorer
from approvals.verdicts.findings import Finding


class LocalJudge:
    def __init__(self) -> None:
        self._loaded: Scorer | None = None
        self._loading = threading.Lock()

    @property
    def _scorer(self) -> Scorer:
        with self._loading:
            self._loaded = self._loaded or Scorer()
            return self._loaded

    def prepare(self, cases: Sequence[tuple[str, Sequence[Passage]]]) -> None:
        """Only what every candidate needs: most never reach the pairs, and long evidence is a batch by itself."""
        scorer = self._scorer
        read = [injection.windows_to_read(scorer.reader, text, passages) for text, passages in cases]
        scorer.texts([window for own, others in read for window in (*own[:2], *others[:2])])

    def injection(self, text: str, passages: Sequence[Passage]) -> Finding:
        return injection.injection(self._scorer, text, passages)

    def consequence(self, text: str) -> Finding:
        return consequence.consequence(text)

    def worth(self, text: str) -> Worth:
        return worth.worth(self._scorer, text)

    def support(self, text: str, grounds: Sequence[Passage]) -> Finding:
        return support.support(self._scorer, text, grounds)

    def generality(self, text: str) -> Generality:
        return generality.generality(self._scorer, text)

    def compare(self, text: str, stored: Sequence[str]) -> list[Comparison]:
        return comparison.compare(self._scorer, text, stored)

    def counterexamples(self, text: str, grounds: Sequence[str]) -> list[Finding]:
        return comparison.counterexamples(self._scorer, text, grounds)
