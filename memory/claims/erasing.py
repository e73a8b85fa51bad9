"""This app's part in forgetting. The caller has checked the right, and holds the scopes' locks in its transaction.

Each eraser takes a queryset and works in bulk. The queryset is read several times, so it must not filter on what
is being erased.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from memory.claims.changes import digest_claim, lift_marks
from memory.events import EventType, erase_notes
from memory.models import Account, Citation, Claim, Entity, Evidence, IndexEntry, Mark, Note, Scope, Tombstone
from memory.models.claims import Statement
from memory.scopes.tree import list_served_scopes, raise_revision

CLAIM_FORGOTTEN = EventType("claim.forgotten", _("Memory forgotten"))
SUPPORT_LOST = EventType("claim.support_lost", _("A quote was erased"))
EVIDENCE_ERASED = EventType("evidence.erased", _("Evidence erased"))

BLANK_STATEMENT = {"text": "", "subject": "", "mechanism": "", "key": "", "metadata": {}}


def bar_texts(statements: QuerySet[Statement]) -> None:
    texts = statements.exclude(text="").values_list("scope", "fingerprint").distinct()
    tombstones = [Tombstone(scope_id=scope_id, fingerprint=fingerprint) for scope_id, fingerprint in texts]
    Tombstone.objects.bulk_create(tombstones, ignore_conflicts=True)


def find_barred_fingerprints(fingerprints: Iterable[str], scope: Scope) -> set[str]:
    """Those whose text was forgotten in a scope that this one is served."""
    among = Q(scope__in=[each.pk for each in list_served_scopes(scope)], fingerprint__in=list(fingerprints))
    being_erased = Claim.objects.filter(among, forgotten_at__isnull=False).exclude(text="").values_list("fingerprint")
    return {text for (text,) in Tombstone.objects.filter(among).values_list("fingerprint").union(being_erased)}


def find_open_conflicts(claims: QuerySet[Claim]) -> QuerySet[Mark]:
    return Mark.objects.filter(Q(claim__in=claims) | Q(other__in=claims), kind=Mark.Kind.CONFLICT, lifted_at=None)


def withdraw_claims(claims: QuerySet[Claim], at: datetime) -> None:
    """Marks them forgotten, after which no one is shown their text. `erase_claims` must follow."""
    raise_revision(*claims.filter(forgotten_at=None).values_list("scope", flat=True).distinct())
    claims.filter(forgotten_at=None).update(forgotten_at=at)


def erase_claims(claims: QuerySet[Claim], *, actor: Account | None) -> None:
    now = timezone.now()
    withdraw_claims(claims, now)
    fresh = Claim.objects.filter(pk__in=list(claims.exclude(text="").values_list("pk", flat=True)))
    fresh.update(**BLANK_STATEMENT)
    _filter_readable(Citation.objects.filter(claim__in=claims)).update(readable_until=now)
    Entity.objects.filter(claim__in=claims).delete()
    IndexEntry.objects.filter(item_id__in=claims.values("pk")).delete()
    erase_notes(Note.objects.filter(event__claim_id__in=claims.values("pk")))
    lift_marks(find_open_conflicts(claims), actor=actor)
    CLAIM_FORGOTTEN.record_each(
        {"actor": actor, "scope_id": claim.scope_id, "claim_id": claim.pk, "digest": digest_claim(claim)}
        for claim in fresh
    )


def erase_evidence(evidence: QuerySet[Evidence], *, actor: Account | None) -> None:
    """Claims that still cite it lose that support."""
    now = timezone.now()
    citations = _filter_readable(Citation.objects.filter(evidence__in=evidence))
    of_kept_claims = citations.filter(claim__forgotten_at=None).order_by()
    weakened = list(of_kept_claims.values_list("claim", "claim__scope").distinct())
    citations.update(readable_until=now)
    raise_revision(*{scope_id for _claim_id, scope_id in weakened})
    SUPPORT_LOST.record_each({"actor": actor, "scope_id": scope_id, "claim_id": pk} for pk, scope_id in weakened)

    IndexEntry.objects.filter(item_id__in=evidence.values("pk")).delete()
    fresh = evidence.filter(erased_at=None)
    EVIDENCE_ERASED.record_each(
        {"actor": actor, "scope_id": scope_id, "subject_id": pk} for pk, scope_id in fresh.values_list("pk", "scope")
    )
    fresh.update(text="", text_signature="", erased_at=now)


def _filter_readable(citations: QuerySet[Citation]) -> QuerySet[Citation]:
    return citations.filter(Q(readable_until=None) | Q(readable_until__gt=timezone.now()))
