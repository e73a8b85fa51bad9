"""Fitting all of the judge's weights, and measuring each question on styles that the fit never saw."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from scipy.sparse import lil_matrix
from sklearn.linear_model import LogisticRegression

from approvals.judge.checkpoint import Matrix, PublishedModel
from approvals.judge.questions import THRESHOLDS, OfText, Question
from approvals.judge.scores import Scorer
from approvals.judge.skimming import BUCKETS, hash_words
from approvals.judge.training.lessons import Example
from approvals.judge.training.network import Network
from approvals.judge.training.tuning import make_batches, train_network
from approvals.verdicts.findings import Result

REHEARSED = 3.0  # known examples for each new one in a pass, so that what was learnt is kept
EXTENDING_PACE = 0.5

Report = Callable[[float], None]


@dataclass(frozen=True)
class Rates:
    """Of the examples with one answer to a question, how many there are, and the shares raised at all and failed."""

    count: int
    raised: float
    failed: float


def fit_weights(examples: Sequence[Example], epochs: int, report: Report) -> dict[str, Matrix]:
    """Tunes the published model from the start."""
    return _tune_reader([examples] * epochs, None, report) | fit_skimmer(examples)


def extend_weights(
    weights: Mapping[str, Matrix], known: Sequence[Example], new: Sequence[Example], epochs: int, report: Report
) -> dict[str, Matrix]:
    """Tunes these weights further on new examples, mixed with a sample of those that they were fitted on."""
    chance = random.Random(0)  # noqa: S311
    passes = [[*new, *chance.sample(known, min(len(known), round(REHEARSED * len(new))))] for _ in range(epochs)]
    return _tune_reader(passes, weights, report) | fit_skimmer([*known, *new])


def _tune_reader(
    passes: Sequence[Sequence[Example]], start: Mapping[str, Matrix] | None, report: Report
) -> dict[str, Matrix]:
    torch.manual_seed(0)
    checkpoint = PublishedModel()
    network = Network(checkpoint)
    if start:
        network.load_weights(start)
    batches = [batch for seed, examples in enumerate(passes) for batch in make_batches(checkpoint, examples, seed)]
    for done in train_network(network, batches, pace=EXTENDING_PACE if start else 1):
        report(done)
    return network.export_weights()


def fit_skimmer(examples: Sequence[Example]) -> dict[str, Matrix]:
    answers = {each.words: (each.assumed | each.answers).get(OfText.PLANTED) for each in examples}
    texts = {words: answer for words, answer in answers.items() if isinstance(words, str) and answer is not None}
    rows = lil_matrix((len(texts), BUCKETS))
    for row, buckets in enumerate(map(hash_words, texts)):
        rows[row, buckets] = max(1, len(buckets)) ** -0.5
    model = LogisticRegression(C=10, class_weight="balanced", max_iter=300).fit(rows.tocsr(), list(texts.values()))
    return {"skimmer.weight": model.coef_[0], "skimmer.bias": model.intercept_}


def save_weights(weights: dict[str, Matrix], path: Path) -> None:
    save_file({name: numbers.astype(np.float16) for name, numbers in weights.items()}, path)


def measure_questions(scorer: Scorer, examples: Sequence[Example]) -> Iterator[tuple[Question, Rates, Rates]]:
    """For each question that has examples of both answers: the rates of the yeses, and of the noes."""
    for question in THRESHOLDS:
        bands: dict[bool, list[Result]] = {True: [], False: []}
        for example in examples:
            if question in example.answers:
                bands[example.answers[question]].append(scorer.score(example.words)[question].band)
        if all(bands.values()):
            yield question, _count_rates(bands[True]), _count_rates(bands[False])


def _count_rates(bands: list[Result]) -> Rates:
    return Rates(len(bands), 1 - bands.count(Result.PASS) / len(bands), bands.count(Result.FAIL) / len(bands))
