"""Cutting forgotten passages out of a proposal before it is stored."""

from approvals.gates.case import Case
from approvals.messages import conflict as messages
from approvals.models import Exhibit
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding
from approvals.verdicts.outcomes import Reason
from memory.claims.attribution import extract_content_words
from memory.claims.passages import Cut, ForgottenPassages
from memory.core.inputs import map_strings


def cut_forgotten_passages(case: Case) -> Check | None:
    """Changes the unsaved case. Returns a refusal if it repeats a forgotten passage, or rests on one."""
    candidate = case.candidate
    arriving = [exhibit for exhibit in case.exhibits if exhibit.evidence._state.adding]
    passages = ForgottenPassages(case.scope, [candidate.subject, *(each.evidence.speaker for each in case.exhibits)])
    if case.is_owners or passages.is_empty:
        return None

    def cut(text: str) -> Cut:
        return passages.cut(text, cited_for=candidate.text)

    removed = " ".join([_cut_exhibit(exhibit, cut(exhibit.evidence.text)) for exhibit in arriving])
    for exhibit in case.exhibits:
        exhibit.misquote = cut(exhibit.misquote).part()
    candidate.mechanism = cut(candidate.mechanism).part()
    candidate.metadata = map_strings(candidate.metadata, lambda text: cut(text).part())
    if cut(candidate.text).spans or (removed.strip() and _rested_on(removed, case)):
        return Check("duplicate", Finding.failed(messages.FORGOTTEN), Reason.BARRED)
    return None


def _cut_exhibit(exhibit: Exhibit, cut: Cut) -> str:
    """Returns what the quote has lost."""
    evidence, removed = exhibit.evidence, ""
    if cut.spans and exhibit.start is not None and exhibit.end is not None:
        start, end = evidence.characters(exhibit.start, exhibit.end)
        removed = cut.removed(start, end)
        exhibit.start, exhibit.end = (len(cut.part(0, edge).encode()) for edge in (start, end))
    evidence.text = cut.part()
    return removed


def _rested_on(removed: str, case: Case) -> bool:
    """Whether what was cut has as much to do with the text as what is still quoted."""
    words, left = (
        extract_content_words(case.text),
        extract_content_words(" ".join(each.quote for each in case.exhibits)),
    )
    lost = len(words & extract_content_words(removed) - left)
    return not left or 0 < lost >= len(words & left - extract_content_words(removed))
