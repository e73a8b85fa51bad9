"""Keeping forgotten passages out of the evidence that arrives later."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from uuid import UUID

from memory.claims.attribution import extract_content_words
from memory.models import BarredPassage, Scope
from memory.scopes.tree import list_lineage_keys, make_personal_key
from memory.wording.passages import PassageKey, Span, find_passages, make_passage_key

GAP = "[…]"
ANCHORS_A_QUERY = 5_000


@dataclass(frozen=True)
class Cut:
    """A text, and the spans that must go."""

    original: str
    spans: list[Span]

    def part(self, start: int = 0, end: int | None = None) -> str:
        """That part of the text, with a gap for each span that starts in it."""
        end = len(self.original) if end is None else end
        pieces = []
        for first, last in self.spans:
            if first < end and last > start:
                pieces += [self.original[start:first], GAP] if first >= start else []
                start = last
        return "".join([*pieces, self.original[start:end]])

    def removed(self, start: int, end: int) -> str:
        return " ".join(self.original[max(first, start) : min(last, end)] for first, last in self.spans)


class ForgottenPassages:
    """Those forgotten in a scope, in the scopes whose memory it is served, and in these people's own scopes."""

    def __init__(self, scope: Scope, people: Iterable[str] = ()) -> None:
        keys = [scope.key] if scope.is_personal else list_lineage_keys(scope.key)
        org = next((key for key in list_lineage_keys(scope.key) if key.startswith("org:")), None)
        names = {spelling for name in people if name for spelling in (name.strip(), name.strip().lower())}
        keys += [make_personal_key(org, name) for name in names] if org else []
        self.rows = BarredPassage.objects.filter(scope__key__in=keys)
        self.is_empty = not self.rows.exists()

    def cut(self, text: str, *, cited_for: str = "") -> Cut:
        """A sentence that only stood beside a forgotten memory is spared, if it is what `cited_for` is about."""
        if self.is_empty:
            return Cut(text, [])
        core: set[PassageKey] = set()

        def keys_for(anchors: set[int]) -> Iterator[PassageKey]:
            ordered = list(anchors)
            for first in range(0, len(ordered), ANCHORS_A_QUERY):
                for row in self.rows.filter(anchor__in=ordered[first : first + ANCHORS_A_QUERY]):
                    key = PassageKey(row.anchor, row.length, row.digest)
                    core.update([key] if row.is_core else [])
                    yield key

        found, spans = sorted(find_passages(text, keys_for)), []
        wanted = extract_content_words(cited_for) if found else frozenset()
        for (start, end), key in found:
            words = extract_content_words(text[start:end])
            if key in core or not 2 * len(words & wanted) >= min(len(words), len(wanted)) > 0:
                spans.append((start, end))
        return Cut(text, _merge(spans))


def bar_passages(passages: Iterable[tuple[UUID, str, bool]]) -> None:
    """Each is a scope's id, a text, and whether that says the forgotten memory itself."""
    rows = [
        BarredPassage(scope_id=scope_id, is_core=is_core, **key._asdict())
        for scope_id, text, is_core in passages
        if (key := make_passage_key(text)).length
    ]
    BarredPassage.objects.bulk_create(rows, ignore_conflicts=True)


def lift_bars(passages: Iterable[tuple[UUID, str]]) -> None:
    """For sentences that another memory of the scope goes on quoting."""
    for scope_id, text in passages:
        key = make_passage_key(text)
        BarredPassage.objects.filter(scope=scope_id, anchor=key.anchor, digest=key.digest).delete()


def _merge(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
