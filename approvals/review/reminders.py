"""Once a day, each person who decides hears how much has waited for them too long. It holds counts, never text."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Count, Min, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from approvals.candidates.visibility import find_waiting
from approvals.messages import notices as messages
from approvals.models import Candidate
from approvals.verdicts.outcomes import WAITING
from memory.access import Access
from memory.models import Account, Channel, Notice, Role, Scope
from memory.notices.channels import queue_post
from memory.notices.inbox import notify
from memory.scopes.policy import get_policy
from memory.scopes.role_holders import find_accounts_with_role
from memory.scopes.tree import get_home_scope

PATIENCE = timedelta(hours=24)
MORNING = timedelta(hours=8)


def send_digests() -> None:
    now = timezone.now()
    for person in _find_deciders(now - PATIENCE).iterator():
        occasion = _name_occasion(get_home_scope(person), now)
        if person.notices.filter(occasion=occasion).exists():
            continue
        if values := _count_overdue(find_waiting(Access(person)), now):
            notify([person], Notice.Topic.DIGEST, messages.DIGEST(**values), reverse("review"), occasion=occasion)
    for channel in Channel.objects.select_related("scope"):
        scope = channel.scope
        waiting = Candidate.objects.filter(outcome__in=WAITING, scope__in=Scope.objects.filter(scope.subtree()))
        if Notice.Topic.DIGEST in channel.topics and (values := _count_overdue(waiting, now)):
            message = messages.SCOPE_DIGEST(scope=scope.key, **values)
            queue_post(channel, Notice.Topic.DIGEST, message, reverse("review"), _name_occasion(scope, now))


def _count_overdue(waiting: QuerySet[Candidate], now: datetime) -> dict[str, int]:
    """Return `count` and the oldest's age in `hours`, or nothing if none is overdue."""
    found = waiting.filter(created_at__lt=now - PATIENCE).aggregate(count=Count("pk"), oldest=Min("created_at"))
    return {"count": found["count"], "hours": (now - found["oldest"]) // timedelta(hours=1)} if found["count"] else {}


def _find_deciders(before: datetime) -> QuerySet[Account]:
    """Everyone who might have something overdue."""
    overdue = Candidate.objects.filter(outcome__in=WAITING, created_at__lt=before)
    if not overdue.exists():
        return Account.objects.none()
    owners = Account.objects.filter(pk__in=Scope.objects.filter(pk__in=overdue.values("scope")).values("owner"))
    return (
        (find_accounts_with_role(Q(permission__codename=Role.REVIEWER)) | owners)
        .filter(is_active=True)
        .select_related("org")
    )


def _name_occasion(scope: Scope, now: datetime) -> str:
    """A digest's day begins in the morning, in the scope's time zone."""
    local = now.astimezone(ZoneInfo(get_policy(scope).time_zone))
    return f"digest:{(local - MORNING).date().isoformat()}"
