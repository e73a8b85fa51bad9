"""What a benchmark reports, and how it takes a time."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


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
        bound = f"at most {self.at_most:g}" if self.at_most is not None else f"at least {self.at_least:g}"
        return f"{'ok  ' if self.holds else 'MISS'} {self.name}: {self.value:.3g} ({bound}) {self.detail}"


def median_ms(call: Callable[[], object], repeats: int = 30) -> float:
    """The first call warms the caches, and is not counted."""
    call()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000
