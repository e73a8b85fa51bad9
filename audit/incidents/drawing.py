"""Laying a trace out as rows of boxes, top to bottom. However large it is, a row holds a few and counts the rest."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from audit.incidents.trace import Descendant, Route, Trace

WIDTH, GUTTER, MARGIN, GAP, LEAD = 980, 112, 16, 14, 30
MOST_GENERATIONS = 3
MOST_CLAIMS, MOST_TASKS, MOST_SOURCES = 4, 6, 4
SOURCE, WRITER, CLAIM, SIDE, TASK, DESCENDANT = (202, 48), (240, 48), (420, 84), (180, 48), (130, 28), (202, 92)
WIDE_DESCENDANT = (274, 92)


@dataclass
class Box:
    kind: str
    subject: Any
    width: int
    height: int
    x: int = 0
    y: int = 0

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


@dataclass(frozen=True)
class Arrow:
    path: str
    kind: str


@dataclass
class TraceDrawing:
    width: int = WIDTH
    height: int = MARGIN
    boxes: list[Box] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    captions: list[tuple[int, str]] = field(default_factory=list)

    @property
    def claim_ids(self) -> list[UUID]:
        return [box.subject for box in self.boxes if box.kind == "descendant"]

    def add_row(self, caption: str, boxes: Sequence[Box]) -> None:
        top = self.height + (LEAD - MARGIN if self.boxes else 0)
        tallest = max(box.height for box in boxes)
        spare = WIDTH - GUTTER - MARGIN - sum(box.width + GAP for box in boxes) + GAP
        left = GUTTER + spare // 2
        for box in boxes:
            box.x, box.y = left, top + (tallest - box.height) // 2
            left += box.width + GAP
        self.boxes += boxes
        self.captions.append((top + tallest // 2, caption))
        self.height = top + tallest + MARGIN

    def add_beside(self, box: Box, other: Box, *, on_the_left: bool) -> None:
        box.x = GUTTER if on_the_left else WIDTH - MARGIN - box.width
        box.y = other.y + (other.height - box.height) // 2
        start, end = (box.x + box.width, other.x) if on_the_left else (other.x + other.width, box.x)
        self.boxes.append(box)
        self.arrows.append(Arrow(f"M{start} {box.y + box.height // 2}H{end - 1}", "aside"))

    def connect(self, above: Box, below: Box, kind: str = "plain") -> None:
        top, bottom = above.y + above.height, below.y - 1
        bend = (top + bottom) // 2 - 3
        curve = f"C{above.middle} {bend + 4} {below.middle} {bend - 4} {below.middle} {bottom - 6}"
        self.arrows.append(Arrow(f"M{above.middle} {top}{curve}V{bottom}", kind))


def draw(trace: Trace) -> TraceDrawing:
    drawing = TraceDrawing()
    parents = {trace.claim.pk: _draw_origin(drawing, trace)}
    for generation in range(min(trace.generations, MOST_GENERATIONS) + 1):
        children = [each for each in trace.descendants if each.generation == generation + 1]
        if generation == MOST_GENERATIONS and children:
            later = sum(each.generation > MOST_GENERATIONS for each in trace.descendants)
            drawing.add_row(_("Later"), [Box("more", later, *SIDE)])
        else:
            parents = _draw_generation(drawing, trace, generation, parents, children)
    return drawing


def _draw_origin(drawing: TraceDrawing, trace: Trace) -> Box:
    evidence = list({citation.evidence.source_id: citation.evidence for citation in trace.citations}.values())
    sources = [Box("source", each, *SOURCE) for each in _take_what_fits(evidence, len(evidence), MOST_SOURCES)]
    writer, claim = Box("writer", trace.first, *WRITER), Box("claim", trace.claim, *CLAIM)
    drawing.add_row(_("Source"), [*sources, *_make_overflow_box(len(evidence) - len(sources), SOURCE)])
    drawing.add_row(_("Agent"), [writer])
    drawing.add_row(_("Memory"), [claim])
    for source in sources:
        drawing.connect(source, writer)
    drawing.connect(writer, claim)
    drawing.add_beside(Box("approver", trace.first.approver, *SIDE), claim, on_the_left=True)
    if trace.batch:
        drawing.add_beside(Box("batch", len(trace.batch), *SIDE), writer, on_the_left=False)
    return claim


def _draw_generation(
    drawing: TraceDrawing, trace: Trace, generation: int, parents: dict[UUID, Box], children: list[Descendant]
) -> dict[UUID, Box]:
    """Add a row of the tasks that were shown the parents, and a row of the claims that those tasks wrote."""
    shown = _pick_children(trace, children, parents)
    steps: dict[tuple[Route, str], list[Box]] = {}
    for child in shown:
        steps.setdefault((child.route, child.task), []).append(parents[child.parent_id])
    tasks = [task for task in trace.tasks if task.generation == generation and (Route.TASK, task.name) not in steps]
    total = len(steps) + len(tasks)
    reachable = [task for task in tasks if task.claim_ids & parents.keys()]
    for task in reachable[: (MOST_TASKS if total <= MOST_TASKS else MOST_TASKS - 1) - len(steps)]:
        steps[Route.TASK, task.name] = [box for pk, box in parents.items() if pk in task.claim_ids]

    pills = {step: Box(step[0].value, step[1], *TASK) for step in sorted(steps, key=lambda step: steps[step][0].x)}
    if total:
        drawing.add_row(_("Tasks"), [*pills.values(), *_make_overflow_box(total - len(pills), TASK)])
    fertile = {(child.route, child.task) for child in shown}
    for step, pill in pills.items():
        for parent in {id(box): box for box in steps[step]}.values():
            drawing.connect(parent, pill, "spread" if step in fertile else "plain")

    shown.sort(key=lambda child: pills[child.route, child.task].x)
    size = WIDE_DESCENDANT if len(children) < MOST_CLAIMS else DESCENDANT
    boxes = {child.claim_id: Box("descendant", child.claim_id, *size) for child in shown}
    if children:
        caption = _("Step %(number)s") % {"number": generation + 1}
        drawing.add_row(caption, [*boxes.values(), *_make_overflow_box(len(children) - len(shown), size)])
    for child in shown:
        drawing.connect(pills[child.route, child.task], boxes[child.claim_id], "spread")
    return boxes


def _pick_children(trace: Trace, children: list[Descendant], parents: dict[UUID, Box]) -> list[Descendant]:
    """Pick the children to draw: those with the most descendants, among those whose parent is drawn."""
    offspring: Counter[UUID] = Counter()
    for descendant in reversed(trace.descendants):
        offspring[descendant.parent_id] += offspring[descendant.claim_id] + 1
    joined = (child for child in children if child.parent_id in parents)
    return _take_what_fits(sorted(joined, key=lambda child: -offspring[child.claim_id]), len(children), MOST_CLAIMS)


def _take_what_fits(items: Iterable[Any], total: int, most: int) -> list[Any]:
    """Return the items that fit in a row, leaving one place for the box that counts the rest."""
    return list(items)[: most if total <= most else most - 1]


def _make_overflow_box(count: int, size: tuple[int, int]) -> list[Box]:
    return [Box("more", count, *size)] if count else []
