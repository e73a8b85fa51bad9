"""Suspects: claims that a reader reported, a spot check found wrong, or most of their tasks corrected."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import models, transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.models import SpotCheck
from audit.models import Clearance, Incident, Report
from memory.access import Access, Right
from memory.core.errors import StaleError
from memory.core.inputs import Input, Remark
from memory.events import EventType
from memory.models import Account, Claim, Exposure
from memory.scopes.tree import filter_within, lock_scopes

SUSPECT_DISMISSED = EventType("suspect.dismissed", gettext_lazy("Suspect dismissed"))

FEWEST_TASKS = 3
REPORTS_SHOWN = 3


class DiscoveryChannel(models.TextChoices):
    SPOT_CHECK = "spot_check", gettext_lazy("Wrong at a spot check")
    ANOMALY = "anomaly", gettext_lazy("Often corrected")
    REPORT = "report", gettext_lazy("Reported")


class Dismissal(Input):
    note: Remark = ""


@dataclass(frozen=True)
class Suspect:
    claim: Claim
    channels: list[DiscoveryChannel]  # the weightiest first
    reports: list[Report]  # the latest few
    report_count: int
    tasks: int
    corrected_tasks: int


def find_suspects(access: Access, scope: str | None = None) -> QuerySet[Claim]:
    """Return the suspects that the account may quarantine, leaving out those in an open or upheld incident."""
    signalled = Q()
    for signals in (find_open_reports(), _find_wrong_checks(), _find_anomalies()):
        signalled |= Q(pk__in=signals.values("claim"))
    held = Incident.objects.filter(claims=OuterRef("pk")).exclude(finding=Incident.Finding.CLEARED)
    claims = access.restrict(access.claims(), Right.QUARANTINE).filter(signalled, ~Exists(held), forgotten_at=None)
    return filter_within(claims, access, scope).select_related("scope", "writer")


def describe_suspects(claims: Sequence[Claim]) -> list[Suspect]:
    """Return each claim with its channels, latest reports and correction counts."""
    wrong = set(_find_wrong_checks().filter(claim__in=claims).values_list("claim", flat=True))
    anomalies = {row["claim"]: row for row in _find_anomalies().filter(claim__in=claims)}
    reports = find_open_reports().filter(claim__in=claims)
    counts = dict(reports.values_list("claim").annotate(Count("pk")))
    latest = list(
        reports.alias(place=Window(RowNumber(), partition_by="claim", order_by="-created_at"))
        .filter(place__lte=REPORTS_SHOWN)
        .select_related("event__actor", "event__note")
        .order_by("-created_at")
    )
    found_by = {
        DiscoveryChannel.SPOT_CHECK: wrong,
        DiscoveryChannel.ANOMALY: set(anomalies),
        DiscoveryChannel.REPORT: set(counts),
    }
    return [
        Suspect(
            claim=claim,
            channels=[channel for channel, ids in found_by.items() if claim.pk in ids],
            reports=[report for report in latest if report.claim_id == claim.pk],
            report_count=counts.get(claim.pk, 0),
            tasks=anomalies.get(claim.pk, {}).get("tasks", 0),
            corrected_tasks=anomalies.get(claim.pk, {}).get("corrected_tasks", 0),
        )
        for claim in claims
        # It may have been dismissed since it was listed.
        if any(claim.pk in ids for ids in found_by.values())
    ]


@transaction.atomic
def dismiss_suspect(claim_id: UUID, note: str = "", *, actor: Account) -> None:
    """Clear a suspect without an incident. It takes an auditor, since a reviewer may have approved the claim."""
    access = Access(actor)
    claim = access.get(Claim.objects.all(), claim_id, Right.AUDIT)
    lock_scopes(claim.scope_id)
    if not find_suspects(access).filter(pk=claim_id).exists():
        raise StaleError(_("This memory is no longer a suspect."))
    Clearance.objects.create(claim=claim)
    SUSPECT_DISMISSED.record(actor=actor, scope_id=claim.scope_id, claim_id=claim.pk, note=note)


def find_open_reports() -> QuerySet[Report]:
    return Report.objects.filter(_match_uncleared("created_at")).exclude(referred_by__finding=Incident.Finding.CLEARED)


def _find_wrong_checks() -> QuerySet[SpotCheck]:
    return SpotCheck.objects.filter(_match_uncleared("answered_at"), verdict=SpotCheck.Verdict.WRONG)


def _find_anomalies() -> QuerySet[Exposure, Any]:
    """Return the claims that more than half of at least three tasks corrected. Tasks count, not recalls."""
    ever_corrected = Exposure.objects.filter(corrected=True).values("claim")
    exposures = Exposure.objects.filter(_match_uncleared("recall__created_at"), claim__in=ever_corrected)
    return (
        exposures.exclude(recall__task="")
        .values("claim")
        .annotate(
            tasks=Count("recall__task", distinct=True),
            corrected_tasks=Count("recall__task", distinct=True, filter=Q(corrected=True)),
        )
        .filter(tasks__gte=FEWEST_TASKS, tasks__lt=F("corrected_tasks") * 2)
    )


def _match_uncleared(moment: str) -> Q:
    return ~Q(Exists(Clearance.objects.filter(claim=OuterRef("claim"), created_at__gte=OuterRef(moment))))
