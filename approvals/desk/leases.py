"""Opening a card leases it, so that a team spreads over the queue. A lease that nobody gives up simply lapses."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from approvals.models import Lease
from memory.models import Account

TERM = timedelta(minutes=5)


@transaction.atomic
def take_lease(item_id: UUID, holder: Account) -> Lease:
    """The lease that now stands on the item, which is someone else's if they came first. A person holds one."""
    now = timezone.now()
    Lease.objects.filter(Q(holder=holder) | Q(item_id=item_id, expires_at__lte=now)).delete()
    return Lease.objects.get_or_create(item_id=item_id, defaults={"holder": holder, "expires_at": now + TERM})[0]


def give_up_lease(item_id: UUID, holder: Account) -> None:
    Lease.objects.filter(item_id=item_id, holder=holder).delete()


def find_others_leases(me: Account) -> QuerySet[Lease]:
    return Lease.objects.filter(expires_at__gt=timezone.now()).exclude(holder=me)


def map_lease_holders(item_ids: Iterable[UUID], me: Account) -> dict[UUID, str]:
    """The holder's name for each of these items that someone else has open."""
    return dict(find_others_leases(me).filter(item_id__in=item_ids).values_list("item_id", "holder__name"))
