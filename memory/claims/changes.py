"""Changes to claims. The caller has checked the right, and holds the scope's lock in its transaction."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from memory.core.digests import digest
from memory.events import EventType
from memory.models import Account, Citation, Claim, Entity, Evidence, Exposure, Mark, Relation, Shelf
from memory.models.claims import is_reviewed
from memory.models.search import Vector
from memory.scopes.tree import raise_revision
from memory.search import index

CLAIM_WRITTEN = EventType("claim.written", _("Memory added"))
EXCEPTION_MADE = EventType("claim.exception_made", _("Exception made to a wider memory"))
MARK_LIFTED = EventType("claim.mark_lifted", _("Mark lifted"))
MARKED = {kind: EventType(f"claim.{kind.value}", kind.label) for kind in Mark.Kind}


def digest_claim(claim: Claim) -> str:
    """The digest of a claim's fields that its event records, so that verification detects a direct edit."""
    # PostgreSQL gives a JSON number back in a form of its own: -0.0 as 0.0, and 1e+16 as an integer.
    metadata = json.loads(json.dumps(claim.metadata), parse_int=float, parse_float=lambda number: float(number) + 0.0)
    said = [claim.type, claim.text, claim.fingerprint, claim.subject, claim.mechanism, metadata]
    said += [claim.key] if claim.key else []
    placed = [claim.scope_id, claim.only_with_id, claim.grade, claim.authority, claim.provider, claim.confidence]
    traced = [claim.writer_id, claim.token_id, claim.approver_id, claim.pipeline, claim.task]
    moments = (claim.created_at, claim.proposed_at, claim.valid_from, claim.valid_until)
    times = [moment and moment.astimezone(UTC) for moment in moments]
    return digest("claim", claim.pk, *said, *placed, *traced, *times)


def digest_mark(mark: Mark) -> str:
    times = [moment and moment.astimezone(UTC) for moment in (mark.created_at, mark.effective_at)]
    return digest("mark", mark.pk, mark.claim_id, mark.kind, mark.other_id, *times)


def digest_citations(claim_id: UUID, citations: Iterable[Citation]) -> str:
    return digest("citations", claim_id, sorted((each.evidence_id, each.start, each.end) for each in citations))


def write_claim(
    claim: Claim, citations: Sequence[Citation], entities: Iterable[str], vector: Vector, *, actor: Account | None
) -> None:
    if not citations:
        raise ValueError("A claim cites at least one piece of evidence.")
    claim.citations_digest = digest_citations(claim.pk, citations)
    claim.save(force_insert=True)
    for citation in citations:
        citation.claim = claim
        citation.readable_until = citation.evidence.erased_at or citation.evidence.expires_at
    Citation.objects.bulk_create(citations)
    Entity.objects.bulk_create(Entity(claim=claim, name=name) for name in dict.fromkeys(entities))
    _relate_to_recalled(claim, citations)
    index.add_entry(claim.pk, Shelf.CLAIMS, claim.scope_id, vector, claim.text)
    raise_revision(claim.scope_id)
    CLAIM_WRITTEN.record(actor=actor, scope_id=claim.scope_id, claim_id=claim.pk, digest=digest_claim(claim))


def _relate_to_recalled(claim: Claim, citations: Sequence[Citation]) -> None:
    """Links the claim to the recalled claims that its evidence names by id, if its writer was served them."""
    named = []
    for echo in (each.evidence for each in citations if each.evidence.origin == Evidence.Origin.MEMORY):
        with suppress(ValueError):
            named.append(UUID(echo.source_id))
    shown = Exposure.objects.filter(claim__in=named, recall__account=claim.writer_id).values_list("claim", flat=True)
    Relation.objects.bulk_create(
        Relation(claim=claim, kind=Relation.Kind.DERIVED_FROM, other_id=pk) for pk in set(shown)
    )


def mark_claim(
    claim: Claim,
    kind: Mark.Kind,
    *,
    actor: Account | None,
    cause_id: UUID | None = None,
    other: Claim | None = None,
    effective_at: datetime | None = None,
    note: str = "",
) -> None:
    mark = Mark.objects.create(claim=claim, kind=kind, other=other, cause_id=cause_id, effective_at=effective_at)
    raise_revision(claim.scope_id)
    vouched = {"mark_id": mark.pk, "mark_digest": digest_mark(mark)}
    MARKED[kind].record(
        actor=actor, scope_id=claim.scope_id, claim_id=claim.pk, subject_id=cause_id, note=note, **vouched
    )


def lift_marks(marks: QuerySet[Mark], *, actor: Account | None) -> None:
    for mark in marks.filter(lifted_at=None).select_related("claim"):
        mark.lifted_at = timezone.now()
        mark.save(update_fields=["lifted_at"])
        raise_revision(mark.claim.scope_id)
        MARK_LIFTED.record(
            actor=actor, scope_id=mark.claim.scope_id, claim_id=mark.claim_id, mark_id=mark.pk, kind=mark.kind
        )


def supersede(old: Claim, new: Claim, *, actor: Account | None, cause_id: UUID | None = None) -> None:
    """Marks the old claim superseded from the new one's `valid_from`."""
    mark_claim(old, Mark.Kind.SUPERSEDED, actor=actor, cause_id=cause_id, other=new, effective_at=new.valid_from)
    _link_successor(old, new, actor=actor, cause_id=cause_id)


def make_exception(rule: Claim, exception: Claim, *, actor: Account) -> None:
    """Has the exception served instead of the wider claim in its own scope. Other scopes are not affected."""
    Relation.objects.get_or_create(claim=exception, kind=Relation.Kind.EXCEPTION_TO, other=rule)
    EXCEPTION_MADE.record(actor=actor, scope_id=exception.scope_id, claim_id=exception.pk, to=rule.pk)


def retract(
    claim: Claim, *, actor: Account | None, cause_id: UUID | None = None, successor: Claim | None = None, note: str = ""
) -> None:
    mark_claim(claim, Mark.Kind.RETRACTED, actor=actor, cause_id=cause_id, other=successor, note=note)
    if successor:
        _link_successor(claim, successor, actor=actor, cause_id=cause_id)
    end_conflicts(claim, actor=actor)


def _link_successor(old: Claim, new: Claim, *, actor: Account | None, cause_id: UUID | None) -> None:
    """Records the replacement. A standing mark passes on if a person saw the new claim and it reaches no further."""
    Relation.objects.create(claim=new, kind=Relation.Kind.REPLACES, other=old)
    _carry_exceptions(old, new)
    if not (old.marks.filter(kind=Mark.Kind.STANDING, lifted_at=None).exists() and old.scope.contains(new.scope)):
        return
    if new.text == old.text or Claim.objects.filter(is_reviewed(), pk=new.pk).exists():
        mark_standing(new, actor=actor, cause_id=cause_id)


def mark_standing(claim: Claim, *, actor: Account | None, cause_id: UUID | None = None) -> None:
    """Does nothing to a claim that is standing already."""
    if not claim.marks.filter(kind=Mark.Kind.STANDING, lifted_at=None).exists():
        mark_claim(claim, Mark.Kind.STANDING, actor=actor, cause_id=cause_id)


def open_conflict(first: Claim, second: Claim, *, actor: Account, cause_id: UUID) -> None:
    for claim, rival in ((first, second), (second, first)):
        mark_claim(claim, Mark.Kind.CONFLICT, actor=actor, cause_id=cause_id, other=rival)
    Relation.objects.create(claim=first, kind=Relation.Kind.CONFLICTS_WITH, other=second)


def end_conflicts(claim: Claim, *, actor: Account | None) -> None:
    """Lifts the conflict marks between this claim and its rivals, which are then served again."""
    lift_marks(Mark.objects.filter(Q(claim=claim) | Q(other=claim), kind=Mark.Kind.CONFLICT), actor=actor)


def find_latest_version(claim: Claim) -> Claim:
    """The last claim in the chain of those that superseded or corrected this one."""
    ended = Mark.objects.filter(
        kind__in=[Mark.Kind.SUPERSEDED, Mark.Kind.RETRACTED], lifted_at=None, other__isnull=False
    ).select_related("other")
    while (mark := ended.filter(claim=claim).first()) and mark.other:
        claim = mark.other
    return claim


def _carry_exceptions(old: Claim, new: Claim) -> None:
    """The successor takes over the exceptions that the old claim made, and those that were made to it."""
    exceptions = Relation.objects.filter(Q(claim=old) | Q(other=old), kind=Relation.Kind.EXCEPTION_TO)
    for each in exceptions.select_related("claim__scope", "other__scope"):
        exception, rule = (new, each.other) if each.claim == old else (each.claim, new)
        if rule.scope.is_above(exception.scope):
            Relation.objects.get_or_create(claim=exception, kind=Relation.Kind.EXCEPTION_TO, other=rule)
