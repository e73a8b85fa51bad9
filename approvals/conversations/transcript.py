"""Turns as the pages show them: cut into the parts that were quoted, left out, or neither."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from approvals.models import Candidate, Exhibit, Omission, Turn
from memory.ml.llm import Failure

# Characters shown at each end of a long part that nothing quotes.
MARGIN_ON_A_PAGE = 200
MARGIN_ON_A_CARD = 90


@dataclass(frozen=True)
class Segment:
    text: str
    is_quoted: bool = False


@dataclass(frozen=True)
class ShownOmission:
    reason: Omission
    texts: list[str]


@dataclass(frozen=True)
class ShownTurn:
    turn: Turn
    segments: list[Segment]
    candidates: list[Candidate] = field(default_factory=list)  # those whose last quote is from this turn
    left_out: list[ShownOmission] = field(default_factory=list)

    @property
    def llm_failure(self) -> str:
        return Failure(self.turn.llm_failure).label if self.turn.llm_failure else ""


def show_turns(turns: Sequence[Turn]) -> list[ShownTurn]:
    """The turns need their evidence, and their candidates with those candidates' exhibits and turns."""
    shown = []
    for turn in turns:
        citing = sorted(turn.candidates.all(), key=lambda candidate: candidate.created_at)
        exhibits = (each for candidate in citing for each in candidate.exhibits.all())
        ending_here = [each for each in citing if max(cited.position for cited in each.turns.all()) == turn.position]
        shown.append(
            ShownTurn(turn, _split_segments(turn, exhibits, MARGIN_ON_A_PAGE), ending_here, _list_omissions(turn))
        )
    return shown


def build_exchange(exhibits: Sequence[Exhibit]) -> list[ShownTurn]:
    """The turns that a candidate quotes, after the one that led up to them. Empty unless it quotes turns alone."""
    quoted = Turn.objects.filter(evidence__in=[each.evidence_id for each in exhibits]).select_related("evidence")
    turns = [turn for turn in quoted.order_by("position") if turn.text]
    if {turn.evidence_id for turn in turns} != {each.evidence_id for each in exhibits}:
        return []
    if len({turn.conversation_id for turn in turns}) != 1:
        return []
    if len(turns) == 1:
        before = Turn.objects.filter(conversation=turns[0].conversation_id, position=turns[0].follows or 0)
        turns = [turn for turn in (*before.select_related("evidence"), *turns) if turn.text]
    return [ShownTurn(turn, _split_segments(turn, exhibits, MARGIN_ON_A_CARD)) for turn in turns]


def _split_segments(turn: Turn, exhibits: Iterable[Exhibit], margin: int) -> list[Segment]:
    encoded = turn.text.encode()
    spans = [(each.start or 0, each.end or 0) for each in exhibits if each.evidence_id == turn.evidence_id and encoded]
    edges = sorted({0, len(encoded), *(edge for span in spans for edge in span)})
    segments = []
    for start, end in pairwise(edges):
        text, is_quoted = encoded[start:end].decode(), any(left <= start < right for left, right in spans)
        if not is_quoted and len(text) > 2 * margin:
            text = f"{text[:margin].rstrip()} … {text[-margin:].lstrip()}"
        segments.append(Segment(text, is_quoted))
    return segments


def _list_omissions(turn: Turn) -> list[ShownOmission]:
    by_reason: dict[str, list[str]] = {}
    for start, end, reason in turn.omitted:
        part = turn.text[start:end]
        by_reason.setdefault(reason, []).extend([part] if part and part != turn.text.strip() else [])
    return [ShownOmission(Omission(reason), texts) for reason, texts in by_reason.items()]
