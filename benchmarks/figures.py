"""What a benchmark reports, and how it takes a time."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

TURN = 5
SETTLE_SECONDS = 0.1


@dataclass(frozen=True)
class Figure:
    """Most are ratios of two times taken in one run, which hold on a slow machine as on a fast one."""

    name: str
    value: float
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def holds(self) -> bool:
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )

    def __str__(self) -> str:
        limits = {"at most": self.at_most, "at least": self.at_least}
        bound = next((f"{words} {limit:g}" for words, limit in limits.items() if limit is not None), "no bound")
        return f"{'ok  ' if self.holds else 'MISS'} {self.name}: {self.value:.3g} ({bound}) {self.detail}"


def ratio(name: str, times: Sequence[Sequence[float]], at_most: float | None = None) -> Figure:
    """Of the medians of two sides."""
    ours, theirs = map(statistics.median, times)
    return Figure(name, ours / theirs, at_most, detail=f"{ours:.1f} ms against {theirs:.1f} ms")


def share(name: str, count: int, total: int, **bound: float) -> Figure:
    return Figure(name, count / total, detail=f"{count} of {total}", **bound)


def milliseconds(call: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    call(*arguments)
    return (time.perf_counter() - start) * 1000


def median_ms(call: Callable[[], object], repeats: int = 30) -> float:
    """The first call warms the caches, and is not counted."""
    call()
    return statistics.median(milliseconds(call) for _ in range(repeats))


def in_turns(inputs: Sequence[Any], *sides: Callable[[Any], float | None]) -> list[list[float]]:
    """Each side's times for the same inputs. The sides take turns, so that a busy machine slows all alike.

    The first turn warms the caches, and is not counted. Nor is an input for which any side gives None.
    """
    times: list[list[float | None]] = [[] for _ in sides]
    for start in range(0, len(inputs), TURN):
        for side, its_times in zip(sides, times, strict=True):
            time.sleep(SETTLE_SECONDS)  # torch's threads spin for a while after their work
            its_times += map(side, inputs[start : start + TURN])
    counted = [row for row in list(zip(*times, strict=True))[TURN:] if None not in row]
    return [list(column) for column in zip(*counted, strict=True)]
