"""Once a day, each person who decides hears how much has waited for them too long. It holds counts, never text."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Count, Min, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from approvals.candidates.visibility import waiting_for
from approvals.messages import notices as messages
from approvals.models import Candidate
from approvals.verdicts.outcomes import WAITING
from memory.access import Access
from memory.models import Account, Notice, Role, Scope
from memory.notices.inbox import notify
from memory.scopes.policy import policy_for
from memory.scopes.role_holders import accounts_with
from memory.scopes.tree import home_scope

PATIENCE = timedelta(hours=24)
MORNING = timedelta(hours=8)


def send_digests() -> None:
    now = timezone.now()
    for person in _deciders(now - PATIENCE).iterator():
        occasion = f"digest:{_day_of(person, now)}"
        if person.notices.filter(occasion=occasion).exists():
            continue
        overdue = waiting_for(Access(person)).filter(created_at__lt=now - PATIENCE)
        found = overdue.aggregate(count=Count("pk"), oldest=Min("created_at"))
        if found["count"]:
            values = {"count": str(found["count"]), "hours": str((now - found["oldest"]) // timedelta(hours=1))}
            notify([person], Notice.Topic.DIGEST, messages.DIGEST(**values), reverse("review"), occasion=occasion)


def _deciders(before: datetime) -> QuerySet[Account]:
    """Everyone who might have something overdue."""
    overdue = Candidate.objects.filter(outcome__in=WAITING, created_at__lt=before)
    if not overdue.exists():
        return Account.objects.none()
    owners = Account.objects.filter(pk__in=Scope.objects.filter(pk__in=overdue.values("scope")).values("owner"))
    return (accounts_with(Q(permission__codename=Role.REVIEWER)) | owners).filter(is_active=True).select_related("org")


def _day_of(person: Account, now: datetime) -> str:
    """A digest's day begins in the morning of the person's org."""
    local = now.astimezone(ZoneInfo(policy_for(home_scope(person)).time_zone))
    return (local - MORNING).date().isoformat()
