"""Fitting the heads. Every threshold and figure comes from styles that the fit which scored them never saw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.utils.extmath import randomized_svd

from approvals.judge.heads import Head, Space
from approvals.judge.reader import STATES_IN_ROW, Pair, Reader
from approvals.judge.scores import pair_rows
from approvals.judge.training.lessons import Example, Lesson

FOLDS = 5
SHRINKAGE = 0.35
AXES = 96


@dataclass(frozen=True)
class Fit:
    head: Head
    held_out: list[tuple[Example, float]]  # each example of the head's own task, with its log-odds

    def shares(self, *, positive: bool, lang: str) -> list[float]:
        """Of these examples, the shares raised at all and failed."""
        scores = np.array([score for each, score in self.held_out if (each.is_positive, each.lang) == (positive, lang)])
        return [float(np.mean(scores >= threshold)) for threshold in self.head.thresholds]


class Fitter:
    """For lessons of one kind, texts or pairs. Each example is read once, however many lessons have it."""

    def __init__(self, reader: Reader, lessons: Sequence[Lesson]) -> None:
        inputs: list[str | Pair] = list(dict.fromkeys(each.words for lesson in lessons for each in lesson.examples))
        texts = [words for words in inputs if isinstance(words, str)]
        pairs = [words for words in inputs if not isinstance(words, str)]
        rows = reader.read_texts(texts) if texts else pair_rows(reader, pairs)
        states, self._cues = rows[:, :STATES_IN_ROW], rows[:, STATES_IN_ROW:]
        self._index = {words: number for number, words in enumerate(inputs)}

        plain = Space(states.mean(axis=0), states.std(axis=0) + 1e-3, axes=np.empty(0, dtype=np.float32))
        self._units = plain.place(rows)
        self.space = replace(plain, axes=randomized_svd(self._units, AXES, n_iter=3, random_state=0)[2])
        self._principal = self._units @ self.space.axes.T
        # There are more weights than examples, so the dual is the smaller problem, and every fit shares its matrix.
        self._kernel = 1 + self._units @ self._units.T + (self._principal @ self._principal.T) ** 2

    def fit(self, lesson: Lesson) -> Fit:
        """Ridge regression makes one number of the states. A logistic regression weighs it against the few cues."""
        chosen = np.array([self._index[each.words] for each in lesson.examples])
        labels = np.array([each.is_positive for each in lesson.examples], dtype=np.float32)
        styles = np.array([each.style for each in lesson.examples])
        own = np.array([not each.is_borrowed for each in lesson.examples])

        kernel, ridge = self._kernel[np.ix_(chosen, chosen)], KernelRidge(alpha=SHRINKAGE, kernel="precomputed")
        unseen = cross_val_predict(ridge, kernel, labels, groups=styles, cv=GroupKFold(FOLDS))
        inputs = np.column_stack([unseen, self._cues[chosen]]).astype(np.float64)
        spread = inputs.std(axis=0) + 1e-3
        inputs /= spread
        blend = LogisticRegression(max_iter=1000).fit(inputs, labels)
        weights = blend.coef_[0] / spread
        log_odds = cross_val_predict(
            blend, inputs, labels, groups=styles, cv=GroupKFold(FOLDS), method="decision_function"
        )[own]

        duals = ridge.fit(kernel, labels).dual_coef_ * weights[0]
        principal = self._principal[chosen]
        head = Head(
            linear=duals @ self._units[chosen],
            quadratic=principal.T * duals @ principal,
            cues=weights[1:],
            bias=blend.intercept_ + duals.sum(),
            thresholds=np.quantile(log_odds[labels[own] == 0], [1 - lesson.false_doubts, 1 - lesson.false_fails]),
        )
        return Fit(head, list(zip((each for each in lesson.examples if not each.is_borrowed), log_odds, strict=True)))
