"""A briefing as Markdown. Models read it and repositories keep it, so it has no timestamp and is not translated."""

from collections.abc import Sequence
from datetime import tzinfo

from memory.exports.markup import escape_markup
from memory.models import Claim

STANDING_HEADING = "### Standing memories"
PERSONAL_HEADING = "### About the user"
OTHERS_HEADING = "### Memories"
HEADINGS = (STANDING_HEADING, PERSONAL_HEADING, OTHERS_HEADING)


def choose_heading(claim: Claim) -> str:
    if claim.standing:
        return STANDING_HEADING
    return PERSONAL_HEADING if claim.scope.is_personal else OTHERS_HEADING


def format_line(claim: Claim, zone: tzinfo) -> str:
    """One list item, which ends with the day when it was said."""
    notes = [f"said {claim.observed_at.astimezone(zone):%Y-%m-%d}"]
    if claim.valid_until:
        notes.append(f"until {claim.valid_until.astimezone(zone):%Y-%m-%d}")
    if claim.standing and claim.scope.is_personal:
        notes.append("about the user")
    if not claim.reviewed:
        notes.append("not reviewed")
    return f"- {escape_markup(claim.text)} ({', '.join(notes)})\n"


def format_heading(heading: str) -> str:
    return f"\n{heading}\n\n"


def format_omitted(count: int) -> str:
    return f"\n{count} more left out; use recall.\n" if count else ""


def format_briefing(claims: Sequence[Claim], omitted: int, zone: tzinfo) -> str:
    """Within a section the oldest comes first, so the text changes only when the choice of claims does."""
    parts = []
    for heading in HEADINGS:
        if section := [claim for claim in claims if choose_heading(claim) == heading]:
            section.sort(key=lambda claim: (claim.created_at, claim.pk))
            parts += [format_heading(heading), *(format_line(claim, zone) for claim in section)]
    return "".join([*parts, format_omitted(omitted)]).lstrip()
