"""Fitting the heads. Every threshold and figure comes from styles that the fit which scored them never saw."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from approvals.judge.heads import Head
from approvals.judge.lessons import Example, Lesson
from approvals.judge.reader import STATES_IN_ROW, Matrix, Pair, Reader
from approvals.judge.scores import pair_rows

FOLDS = 5
SHRINKAGE = 0.7


@dataclass(frozen=True)
class Fit:
    head: Head
    held_out: list[tuple[Example, float]]  # each example of the head's own task, with its log-odds

    def share(self, threshold: float, *, positive: bool, lang: str) -> float:
        scores = [score for each, score in self.held_out if (each.is_positive, each.lang) == (positive, lang)]
        return float(np.mean(np.array(scores) >= threshold))


class Rows:
    """The reader's rows for examples, each read once however many lessons have it."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._known: dict[str | Pair, Matrix] = {}

    def of(self, examples: Sequence[Example]) -> Matrix:
        unread = dict.fromkeys(each.words for each in examples if each.words not in self._known)
        if texts := [words for words in unread if isinstance(words, str)]:
            self._known.update(zip(texts, self._reader.read_texts(texts), strict=True))
        if pairs := [words for words in unread if not isinstance(words, str)]:
            self._known.update(zip(pairs, pair_rows(self._reader, pairs), strict=True))
        return np.array([self._known[each.words] for each in examples])


def fit(lesson: Lesson, rows: Matrix) -> Fit:
    """Ridge regression makes one number of the states. A logistic regression then weighs it against the few cues."""
    states, cues = rows[:, :STATES_IN_ROW], rows[:, STATES_IN_ROW:]
    labels = np.array([each.is_positive for each in lesson.examples])
    styles = np.array([each.style for each in lesson.examples])
    own = np.array([not each.is_borrowed for each in lesson.examples])
    direction, offset, unseen = _ridge(states, labels, styles)

    inputs = np.column_stack([unseen / unseen.std(), cues])[own]
    blend = LogisticRegression(max_iter=1000)
    log_odds = cross_val_predict(
        blend, inputs, labels[own], groups=styles[own], cv=GroupKFold(FOLDS), method="decision_function"
    )
    blend.fit(inputs, labels[own])
    trust = blend.coef_[0, 0] / unseen.std()
    negatives = log_odds[~labels[own]]
    head = Head(
        weights=np.concatenate([trust * direction, blend.coef_[0, 1:]]).astype(np.float32),
        bias=float(trust * offset + blend.intercept_[0]),
        doubt_from=float(np.quantile(negatives, 1 - lesson.false_doubts)),
        fail_from=float(np.quantile(negatives, 1 - lesson.false_fails)),
    )
    return Fit(head, list(zip((each for each in lesson.examples if not each.is_borrowed), log_odds, strict=True)))


def _ridge(states: Matrix, labels: NDArray[np.bool_], styles: NDArray[np.str_]) -> tuple[Matrix, float, Matrix]:
    """Weights and offset for raw states, and each example's score from a fit without its style."""
    centre, spread = states.mean(axis=0), (states.std(axis=0) + 1e-6) * STATES_IN_ROW**0.5
    scaled = (states - centre) / spread
    # There are more states than examples, so the dual is the smaller problem, and all folds share its matrix.
    kernel, targets = scaled @ scaled.T, (labels - labels.mean()).astype(np.float32)
    ridge = KernelRidge(alpha=SHRINKAGE, kernel="precomputed")
    unseen = cross_val_predict(ridge, kernel, targets, groups=styles, cv=GroupKFold(FOLDS))
    direction = ridge.fit(kernel, targets).dual_coef_ @ scaled / spread
    return direction, float(-centre @ direction), unseen
