"""The retention policy: personal memory that no agent has recalled for `retention_days` expires or is forgotten."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from pydantic import Field

from approvals.models import Candidate
from approvals.verdicts.outcomes import Outcome
from audit.erasure.forgetting import forget_unused_claim
from audit.erasure.plan import ErasurePlan
from audit.erasure.retention import RECALLS_DROPPED
from audit.models import Incident
from memory.access import Access, Right
from memory.claims.changes import mark_claim
from memory.core.inputs import Input, Key
from memory.models import Claim, Event, Exposure, Mark, Scope
from memory.models.claims import is_served
from memory.scopes.policy import LONGEST_RETENTION, Policy, get_policies
from memory.scopes.tree import get_scope, lock_scopes

RETENTION_FIELDS = ["retention_days", "retention_action"]


class RetentionTrial(Input):
    """The values to suppose on a scope. One that is left out is inherited."""

    scope: Key
    retention_days: int | None = Field(None, ge=0, le=LONGEST_RETENTION)
    retention_action: Literal["expire", "forget"] | None = None


@dataclass(frozen=True)
class RetentionPreview:
    expired: int
    forgotten: int
    people: int
    is_on: bool
    recalls_are_missing: bool  # for some of the time, so the policy waits


def preview_retention(trial: RetentionTrial, access: Access) -> RetentionPreview:
    """Counts what the next run would do under these values, in this scope and those below it."""
    scope = get_scope(access, trial.scope, Right.MANAGE)
    kept = {name: value for name, value in scope.policy.items() if name not in RETENTION_FIELDS}
    scope.policy = kept | trial.model_dump(include=set(RETENTION_FIELDS), exclude_none=True)
    groups = [(where, policy) for where, policy in _group_by_policy(scope) if policy.retention_days]
    counts, people = {"expire": 0, "forget": 0}, 0
    for where, policy in groups:
        unused = _find_unused(where, policy)
        counts[policy.retention_action] += unused.count()
        people += unused.values("scope").distinct().count()
    are_missing = not all(_recalls_are_kept_since(_compute_cutoff(policy)) for _where, policy in groups)
    return RetentionPreview(counts["expire"], counts["forget"], people, bool(groups), are_missing)


@shared_task
def retire_unused_claims() -> None:
    for root in Scope.objects.filter(kind=Scope.Kind.GLOBAL):
        for where, policy in _group_by_policy(root):
            for claim in list(_find_unused(where, policy).select_related("scope")):
                _retire(claim, policy)


def _retire(claim: Claim, policy: Policy) -> None:
    still_unused = _find_unused(Q(pk=claim.pk), policy)
    if policy.retention_action == "forget":
        forget_unused_claim(claim, lambda plan: still_unused.exists() and not _takes_more(plan, claim, policy))
        return
    with transaction.atomic():
        lock_scopes(claim.scope_id)
        if still_unused.exists():
            mark_claim(claim, Mark.Kind.EXPIRED, actor=None, effective_at=timezone.now())


def _takes_more(plan: ErasurePlan, claim: Claim, policy: Policy) -> bool:
    """Forgetting takes every copy of the same words, and one of those may be new or in use."""
    in_use = plan.claims.filter(is_served()).exclude(pk=claim.pk)
    return in_use.exists() or plan.candidates.filter(created_at__gte=_compute_cutoff(policy)).exists()


def _group_by_policy(top: Scope) -> Iterator[tuple[Q, Policy]]:
    """The personal claims in and below `top`, as filters with their policy. `top.policy` need not be saved."""
    if top._state.adding:
        return
    below = Scope.objects.filter(top.subtree())
    apart = list(below.filter(Q(policy__has_any_keys=RETENTION_FIELDS) | Q(pk=top.pk), kind=Scope.Kind.USER))
    for scope, policy in get_policies([*below.filter(kind=Scope.Kind.USERS), *apart], supposing=top).items():
        yield (Q(scope=scope) if scope.is_personal else Q(scope__parent=scope) & ~Q(scope__in=apart)), policy


def _find_unused(where: Q, policy: Policy) -> QuerySet[Claim]:
    """Claims that were not written, recalled or said again in the period. An open incident keeps what it holds."""
    cutoff = _compute_cutoff(policy)
    if not (policy.retention_days and _recalls_are_kept_since(cutoff)):
        return Claim.objects.none()
    recalled = Exposure.objects.filter(claim=OuterRef("pk"), recall__created_at__gte=cutoff)
    said_again = Candidate.objects.filter(claim=OuterRef("pk"), outcome=Outcome.DUPLICATE, created_at__gte=cutoff)
    held = Incident.objects.filter(claims=OuterRef("pk"), settled_at=None)
    # Forgetting a version may take the later ones along, so it stays for as long as its successor does.
    succeeded = Mark.objects.filter(claim=OuterRef("pk"), lifted_at=None, other__isnull=False, other__forgotten_at=None)
    last_versions = Claim.objects.filter(~Exists(succeeded), forgotten_at=None)
    kept = last_versions if policy.retention_action == "forget" else Claim.objects.served()
    old = kept.filter(where, created_at__lt=cutoff, valid_from__lt=cutoff)
    return old.filter(~Exists(recalled), ~Exists(said_again), ~Exists(held)).order_by("created_at")


def _compute_cutoff(policy: Policy) -> datetime:
    return timezone.now() - timedelta(days=policy.retention_days)


def _recalls_are_kept_since(cutoff: datetime) -> bool:
    """Once an operator has dropped a period's recalls, a memory that was used then would look unused."""
    if settings.HAROCUE_EXPOSURE_DAYS and cutoff < timezone.now() - timedelta(days=settings.HAROCUE_EXPOSURE_DAYS + 1):
        return False
    last_drop = Event.objects.filter(action=RECALLS_DROPPED.action).order_by("created_at").last()
    return last_drop is None or datetime.fromisoformat(last_drop.details["before"]) <= cutoff
