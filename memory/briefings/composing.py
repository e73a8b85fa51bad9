"""Fitting the most useful claims into a briefing's size, and recording who was given them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo
from uuid import UUID
from zoneinfo import ZoneInfo

from pydantic import Field

from memory.access import Access
from memory.briefings import markdown
from memory.briefings.ranking import rank_claims
from memory.models import Account, Claim, Recall, Scope
from memory.recall import ReadRequest, record_exposures, resolve_scopes
from memory.scopes.policy import get_policy

DEFAULT_CHARACTERS = 8_000
MAX_CHARACTERS = 100_000
SHORTEST_LINE = 25
MIN_CONSIDERED = 300


class BriefingRequest(ReadRequest):
    max_characters: int = Field(DEFAULT_CHARACTERS, ge=1, le=MAX_CHARACTERS, description="The limit for `markdown`.")


@dataclass(frozen=True)
class Briefing:
    scope: Scope
    markdown: str
    claims: list[Claim]
    omitted: int
    omitted_standing: list[Claim]


def give_briefing(request: BriefingRequest, *, actor: Account) -> tuple[UUID, Briefing]:
    """Composes the briefing and records it as a recall, whose id it returns too."""
    briefing = compose_briefing(request, Access(actor))
    task = request.task or ""
    record = record_exposures(briefing.scope, briefing.claims, kind=Recall.Kind.BRIEFING, task=task, actor=actor)
    return record.pk, briefing


def compose_briefing(request: BriefingRequest, access: Access) -> Briefing:
    """Records nothing, so it also serves as a person's preview."""
    scope, scopes = resolve_scopes(request, access)
    served = Claim.objects.served_in(scope).filter(scope__in=[each.pk for each in scopes])
    ranked = rank_claims(served, scopes, max(MIN_CONSIDERED, request.max_characters // SHORTEST_LINE))
    total = max(served.count(), len(ranked))
    zone = ZoneInfo(get_policy(scope).time_zone)

    chosen = _fit_claims(ranked, request.max_characters, zone)
    if len(chosen) < total:
        chosen = _fit_claims(ranked, request.max_characters - len(markdown.format_omitted(total)), zone)
    text = markdown.format_briefing(chosen, total - len(chosen), zone)
    included = set(chosen)
    return Briefing(
        scope=scope,
        markdown=text if len(text) <= request.max_characters else "",
        claims=chosen,
        omitted=total - len(chosen),
        omitted_standing=[claim for claim in ranked if claim.standing and claim not in included],
    )


def _fit_claims(ranked: Sequence[Claim], room: int, zone: tzinfo) -> list[Claim]:
    """Takes claims in order. One that is too long is passed over and never cut, since half a rule may mislead."""
    chosen, headings = [], set()
    for claim in ranked:
        heading = markdown.choose_heading(claim)
        size = len(markdown.format_line(claim, zone))
        size += 0 if heading in headings else len(markdown.format_heading(heading))
        if size <= room:
            room -= size
            chosen.append(claim)
            headings.add(heading)
    return chosen
