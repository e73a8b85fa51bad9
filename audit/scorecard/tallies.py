"""Counts that add up across areas and months. An open month and a frozen one are read through the same ones."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate
from typing import Any
from uuid import UUID

from django.db.models import Count

from audit.scorecard.months import Month
from audit.scorecard.sources import SOURCES, CountSource
from memory.models import Scope

Cell = dict[str, Any]  # `n` rows are alike in each of its other values


@dataclass(frozen=True)
class Tally:
    cells: list[Cell]

    @property
    def total(self) -> int:
        return sum(cell["n"] for cell in self.cells)

    def where(self, **wanted: Any) -> "Tally":
        return Tally([cell for cell in self.cells if wanted.items() <= cell.items()])

    def by(self, *names: str) -> dict[tuple[Any, ...], "Tally"]:
        """The largest group comes first."""
        groups = defaultdict(list)
        for cell in self.cells:
            groups[tuple(cell[name] for name in names)].append(cell)
        tallies = {values: Tally(cells) for values, cells in groups.items()}
        return dict(sorted(tallies.items(), key=lambda group: (-group[1].total, str(group[0]))))

    def mean(self, name: str) -> float | None:
        return sum(cell[name] * cell["n"] for cell in self.cells) / self.total if self.cells else None

    def median(self, name: str) -> float | None:
        if not self.cells:
            return None
        cells = sorted(self.cells, key=lambda cell: cell[name])
        so_far = list(accumulate(cell["n"] for cell in cells))
        middle = ((so_far[-1] - 1) // 2, so_far[-1] // 2)
        return float(sum(cells[bisect_right(so_far, place)][name] for place in middle) / 2)


Counts = Callable[[CountSource], Tally]


def count(source: CountSource, month: Month, areas: list[Scope]) -> Tally:
    """One query."""
    countable = SOURCES[source](month)
    rows = countable.within(areas)
    if not countable.by:
        total = rows.count()
        return Tally([{"n": total}] if total else [])
    columns = {f"by_{name}": expression for name, expression in countable.by.items()}
    alike: Counter[tuple[Any, ...]] = Counter()
    for *values, n in rows.values(**columns).annotate(n=Count("*")).values_list(*columns, "n"):
        alike[tuple(_make_storable(value) for value in values)] += n
    return Tally([dict(zip(countable.by, values, strict=True), n=n) for values, n in alike.items()])


def _make_storable(value: Any) -> Any:
    """A length of time keeps three significant digits, which bounds the size of a sheet."""
    match value:
        case timedelta():
            return _make_storable(round(max(value / timedelta(hours=1), 0.0), 3))
        case float():
            return float(f"{value:.3g}")
        case UUID() | date():
            return str(value)
    return value
