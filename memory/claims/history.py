"""What happened to one claim, and who was shown it, as far as an account may know."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Q
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from memory.access import Access, Right
from memory.events import EVENT_TYPES
from memory.models import Claim, Event, Mark

MAX_EVENTS = 100
MAX_AUDIENCES = 20
# These explain its status, which every reader is told.
PUBLIC = {"claim.written", "claim.revised", "claim.mark_lifted", "claim.support_lost", "claim.forgotten"}
PUBLIC |= {"claim.exception_made"}
PUBLIC |= {f"claim.{kind}" for kind in Mark.Kind.values}
FOR_INSPECTORS = {"claim.overturned", "claim.reported", "candidate.undone", "spot_check.answered"}
DETAILS: dict[str, StrOrPromise] = {
    **dict(Mark.Kind.choices),
    "confirm": _("Confirmed"),
    "correct": _("Corrected"),
    "reword": _("Reworded"),
    "lower": _("Confidence lowered"),
    "narrow": _("Narrowed"),
    "right": _("Right"),
    "flawed": _("Flawed"),
    "wrong": _("Wrong"),
}


@dataclass(frozen=True)
class TimelineEvent:
    at: datetime
    action: str
    label: StrOrPromise
    code: str  # the verdict, the mark that was lifted, or the kind of new version
    actor: str | None
    note: str

    @property
    def detail(self) -> StrOrPromise:
        return DETAILS.get(self.code, "")


@dataclass(frozen=True)
class Audience:
    """One account's exposures to a claim in one task."""

    account: str
    task: str
    recalls: int
    corrected: int
    last_at: datetime


@dataclass(frozen=True)
class ExposureSummary:
    recalls: int
    tasks: int
    latest: list[Audience]


@dataclass(frozen=True)
class RelatedClaim:
    """A recorded relation, from this claim's side."""

    kind: str
    is_incoming: bool
    claim: Claim


def build_timeline(access: Access, claim: Claim) -> list[TimelineEvent]:
    """The claim's events, newest first. Without the right to inspect, they have no actor or note."""
    inspects = access.may(Right.INSPECT, claim.scope)
    events = Event.objects.filter(claim_id=claim.pk, action__in=PUBLIC | FOR_INSPECTORS if inspects else PUBLIC)
    return [
        TimelineEvent(
            at=event.created_at,
            action=event.action,
            label=EVENT_TYPES[event.action].label,
            code=next((event.details[name] for name in ("how", "verdict", "kind") if name in event.details), ""),
            actor=event.actor.name if inspects and event.actor else None,
            note=event.note.text if inspects and hasattr(event, "note") else "",
        )
        for event in events.select_related("actor", "note").order_by("-created_at", "-pk")[:MAX_EVENTS]
    ]


def summarize_exposures(access: Access, claim: Claim) -> ExposureSummary | None:
    if not access.may(Right.INSPECT, claim.scope):
        return None
    exposures = claim.exposures.all()
    totals = exposures.aggregate(
        recalls=Count("pk"), tasks=Count("recall__task", distinct=True, filter=~Q(recall__task=""))
    )
    audiences = (
        exposures.values_list("recall__account__name", "recall__task")
        .annotate(Count("pk"), wrong=Count("pk", filter=Q(corrected=True)), last=Max("recall__created_at"))
        .order_by("-last")
    )
    return ExposureSummary(**totals, latest=[Audience(*row) for row in audiences[:MAX_AUDIENCES]])


def list_related_claims(access: Access, claim: Claim) -> list[RelatedClaim]:
    outgoing = [(kind, False, pk) for kind, pk in claim.relations.values_list("kind", "other")]
    incoming = [(kind, True, pk) for kind, pk in claim.inverse_relations.values_list("kind", "claim")]
    known = access.claims().select_related("scope").in_bulk([pk for _kind, _side, pk in (*outgoing, *incoming)])
    return [RelatedClaim(kind, side, known[pk]) for kind, side, pk in (*outgoing, *incoming) if pk in known]
