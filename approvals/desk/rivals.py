"""The stored claims that a text conflicts with, each laid word by word beside it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from approvals.desk.differences import Difference
from approvals.models import Candidate
from approvals.review.allowed import is_exception
from approvals.review.rulings import select_exceptions
from memory.access import Access
from memory.models import Claim
from memory.wording.statements import split_statements


@dataclass(frozen=True)
class Rival:
    claim: Claim
    difference: Difference | None  # None where the reviewer may know its status and not its text
    caution: str  # what a ruling does to it, where that is not what the buttons say


def compare_with_rivals(candidate: Candidate, text: str, rivals: Sequence[Claim], access: Access) -> list[Rival]:
    if not rivals:
        return []
    visible = access.claims().select_related("scope", "writer").in_bulk([claim.pk for claim in rivals])
    exceptions = select_exceptions(rivals, candidate.scope)
    return [
        Rival(
            claim,
            None if claim.shown_text is None else Difference.between(claim.shown_text, text),
            _write_caution(candidate, text, claim, is_kept=claim in exceptions),
        )
        for claim in (visible[rival.pk] for rival in rivals if rival.pk in visible)
    ]


def _write_caution(candidate: Candidate, text: str, claim: Claim, *, is_kept: bool) -> str:
    scopes = {"here": candidate.scope.label, "there": claim.scope.label}
    if is_kept:
        return _("This memory is an exception that %(there)s made, and it stays in use there.") % scopes
    if is_exception(candidate, claim):
        return _("“Things changed” makes an exception in %(here)s. The rest of %(there)s keeps this memory.") % scopes
    if len(split_statements(claim.text)) > len(split_statements(text)):
        return _("Replacing this memory takes all of it out of use. Edit the candidate to keep its other parts.")
    return ""
