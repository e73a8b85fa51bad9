"""Choosing thresholds from examples, and trying them on the same or later ones."""

import math
from collections.abc import Sequence
from typing import Self

from pydantic import BaseModel, Field

from approvals.calibration.examples import DecidedCase, Label
from approvals.calibration.thresholds import RELAXABLE_CHECKS, RESCUABLE_CHECKS, Thresholds
from approvals.verdicts.checks import CHECKS
from approvals.verdicts.findings import Result

FEWEST_APPROVALS = 5  # of doubted candidates, before a check doubts less
FEWEST_MISSES = 3  # bad candidates that no check doubted, before one doubts more
FEWEST_RESCUES = 3  # before a check stops fewer by itself
LOWEST_RESCUED_SHARE = 0.25  # of the candidates that would then go to a reviewer instead
MARGIN_STEPS = 1  # kept between a relaxed threshold and the lowest score of a bad candidate
HELD_OUT_SHARE = 0.25


def _list_steps(log_odds: range) -> list[float]:
    """Thresholds lie on a fixed grid, half a unit of log-odds apart, so that none is one candidate's score."""
    return [round(1 / (1 + math.exp(-step / 2)), 4) for step in log_odds]


STRICTER_STEPS = _list_steps(range(-1, -5, -1))
RELAXED_STEPS = _list_steps(range(1, 7))
FAILING_STEPS = _list_steps(range(1, 17))


class ReplayCounts(BaseModel):
    """What one set of thresholds does to some examples."""

    false_doubts: int = Field(description="Good candidates that a check doubts.")
    good_stopped: int = Field(description="Good candidates that a check stops.")
    bad_undoubted: int = Field(description="Bad candidates that no check doubts or stops.")
    unseen_to_review: int = Field(description="Stopped candidates, never rescued, that go to a reviewer instead.")

    @classmethod
    def of(cls, examples: Sequence[DecidedCase], thresholds: Thresholds) -> Self:
        judged = [(each.label, set(each.results(thresholds).values())) for each in examples]
        good = [results for label, results in judged if label is Label.GOOD]
        return cls(
            false_doubts=sum(results == {Result.DOUBT} for results in good),
            good_stopped=sum(Result.FAIL in results for results in good),
            bad_undoubted=sum(label is Label.BAD and not results for label, results in judged),
            unseen_to_review=sum(label is Label.UNSEEN and Result.FAIL not in results for label, results in judged),
        )


class CalibrationReplay(BaseModel):
    """Past candidates under the live thresholds and under new ones."""

    good: int
    bad: int
    live: ReplayCounts
    suggested: ReplayCounts

    @classmethod
    def of(cls, examples: Sequence[DecidedCase], live: Thresholds, suggested: Thresholds) -> Self:
        labels = [each.label for each in examples]
        return cls(
            good=labels.count(Label.GOOD),
            bad=labels.count(Label.BAD),
            live=ReplayCounts.of(examples, live),
            suggested=ReplayCounts.of(examples, suggested),
        )


def replay_held_out(examples: Sequence[DecidedCase], live: Thresholds) -> CalibrationReplay:
    """The newest examples, under thresholds fitted on the older ones only."""
    cut = round(len(examples) * (1 - HELD_OUT_SHARE))
    return CalibrationReplay.of(examples[cut:], live, fit_thresholds(examples[:cut]))


def fit_thresholds(examples: Sequence[DecidedCase]) -> Thresholds:
    """Starts from the shipped thresholds. No bad example that they doubt or stop passes the new ones."""
    fitted = Thresholds()
    seen = [each for each in examples if each.label is not Label.UNSEEN]
    for check in CHECKS:
        if (stricter := _fit_stricter_threshold(check, seen, fitted)) is not None:
            fitted.doubt_from[check] = stricter
    for check in RELAXABLE_CHECKS:
        if check not in fitted.doubt_from and (relaxed := _fit_relaxed_threshold(check, seen, fitted)) is not None:
            fitted.doubt_from[check] = relaxed
    for check in RESCUABLE_CHECKS:
        if (failing := _fit_failing_threshold(check, examples)) is not None:
            fitted.fail_from[check] = failing
    return fitted


def _select_scored(check: str, result: Result, examples: Sequence[DecidedCase]) -> list[tuple[DecidedCase, float]]:
    """The examples for which the judge gave this result and a score."""
    scores = ((each, each.scores.get(check)) for each in examples)
    return [(each, score.value) for each, score in scores if score and score.result is result and score.value]


def _fit_stricter_threshold(check: str, examples: Sequence[DecidedCase], fitted: Thresholds) -> float | None:
    """The step that catches most of the missed bad examples, net of the good ones that it would doubt."""
    near = [
        (each, score) for each, score in _select_scored(check, Result.PASS, examples) if score >= STRICTER_STEPS[-1]
    ]
    undoubted = [(each, score) for each, score in near if not each.results(fitted)]
    best, best_gain = None, 0
    for step in STRICTER_STEPS:
        above = [each for each, score in undoubted if score >= step]
        caught = sum(each.label is Label.BAD and each.blamed in (None, check) for each in above)
        gain = caught - sum(each.label is Label.GOOD for each in above)
        if caught >= FEWEST_MISSES and gain > best_gain:
            best, best_gain = step, gain
    return best


def _fit_relaxed_threshold(check: str, examples: Sequence[DecidedCase], fitted: Thresholds) -> float | None:
    """The lowest step that clears most good examples, below every bad one that needed this check."""
    doubted = _select_scored(check, Result.DOUBT, examples)
    needed = [
        score
        for each, score in doubted
        if each.label is Label.BAD and (each.blamed == check or each.results(fitted).keys() == {check})
    ]
    safe = RELAXED_STEPS
    if needed:
        safe = [step for step in RELAXED_STEPS if step <= min(needed)][:-MARGIN_STEPS]
    cleared = {step: sum(each.label is Label.GOOD and score < step for each, score in doubted) for step in safe}
    best = max(cleared, key=lambda step: (cleared[step], -step), default=None)
    return best if best is not None and cleared[best] >= FEWEST_APPROVALS else None


def _fit_failing_threshold(check: str, examples: Sequence[DecidedCase]) -> float | None:
    """The lowest step that spares most rescued examples, while they are a fair share of all that it spares."""
    stopped = _select_scored(check, Result.FAIL, examples)
    best, most_rescued = None, FEWEST_RESCUES - 1
    for step in FAILING_STEPS:
        below = [each for each, score in stopped if score < step]
        rescued = sum(each.label is Label.GOOD for each in below)
        if rescued > most_rescued and rescued >= LOWEST_RESCUED_SHARE * len(below):
            best, most_rescued = step, rescued
    return best
