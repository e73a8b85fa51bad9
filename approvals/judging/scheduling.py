"""Which pending candidates are judged next. Orgs share the judge evenly, and so do the writers within an org."""

from collections import Counter, deque
from datetime import timedelta
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Min, Q, QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import gettext as _

from approvals.models import Candidate, Exhibit
from approvals.verdicts.outcomes import Outcome
from memory.core.errors import RateLimitedError
from memory.models import Account

RELATED = ("scope", "requested_scope", "writer")
IMPORTED = Q(entrance=Candidate.Entrance.IMPORT)

BATCH_SIZE = 8
# Work is counted in characters of evidence, plus a fixed amount for each candidate.
CANDIDATE_COST = 1_000
BATCH_COST = 16_000
USAGE_KEPT_PER_BATCH = 0.8
IMPORT_PATIENCE = timedelta(minutes=1)

LEASE = timedelta(seconds=45)
OUTAGE_PAUSE = timedelta(seconds=10)
LONGEST_PAUSE = timedelta(days=1)
STUCK_AFTER_ATTEMPTS = 4
RETRY_AFTER_SECONDS = 30


class Queue(NamedTuple):
    org_id: UUID | None
    writer_id: UUID
    is_import: bool


# Recent work, by org and by queue. Each process is fair by itself, so together they are too.
_usage: Counter[Queue | UUID | None] = Counter()
_usage_lock = Lock()


def find_unjudged() -> QuerySet[Candidate]:
    """A suspended writer's candidates stay pending."""
    return Candidate.objects.filter(outcome=Outcome.PENDING, writer__is_active=True)


def refuse_if_backlogged(writer: Account) -> None:
    """Imports pace themselves, and a stuck candidate waits for an admin, so neither counts."""
    backlog = Candidate.objects.filter(~IMPORTED, outcome=Outcome.PENDING, writer=writer)
    if backlog.filter(attempts__lt=STUCK_AFTER_ATTEMPTS)[settings.HAROCUE_BACKLOG_LIMIT - 1 :].exists():
        message = _("%(count)s of your candidates are still waiting for their verdict. Send this one again later.")
        raise RateLimitedError(message % {"count": settings.HAROCUE_BACKLOG_LIMIT}, retry_after=RETRY_AFTER_SECONDS)


@transaction.atomic
def lease_batch() -> list[Candidate]:
    """Takes candidates for one worker. A lease that a killed worker held runs out, and counts as a failed attempt."""
    now = timezone.now()
    due = find_unjudged().filter(due_at__lte=now)
    with _usage_lock:
        batch = _fill_batch(due)
    attempts = batch[0].attempts + 1 if batch else 0
    leased = Candidate.objects.filter(pk__in=[candidate.pk for candidate in batch])
    leased.update(due_at=now + max(LEASE, _pause_after(attempts)), attempts=attempts)
    return batch


def postpone(candidate_id: UUID, *, is_outage: bool) -> None:
    """After a failed attempt. An outage is not the candidate's fault, so it is not counted."""
    pending = Candidate.objects.filter(pk=candidate_id, outcome=Outcome.PENDING)
    for attempts in pending.values_list("attempts", flat=True):
        if is_outage:
            pending.update(due_at=timezone.now() + OUTAGE_PAUSE, attempts=max(attempts - 1, 0))
        else:
            pending.update(due_at=timezone.now() + _pause_after(attempts))


def _pause_after(attempts: int) -> timedelta:
    return min(timedelta(seconds=4 ** min(attempts, 10)), LONGEST_PAUSE)


def _fill_batch(due: QuerySet[Candidate]) -> list[Candidate]:
    """Each next candidate comes from the queue that has had least of the judge. One that failed before goes alone."""
    queues = _list_competing_queues(due)
    heads: dict[Queue, deque[tuple[Candidate, int]]] = {}
    batch: list[Candidate] = []
    spent = 0
    while queues and len(batch) < BATCH_SIZE and not (batch and batch[0].attempts):
        queue = min(queues, key=lambda each: (_usage[each.org_id], _usage[each]))
        if queue not in heads:
            heads[queue] = _lock_head(due, queue)
        if not heads[queue]:
            queues.remove(queue)
            continue
        candidate, cost = heads[queue].popleft()
        if batch and (candidate.attempts or spent + cost > BATCH_COST):
            break
        batch.append(candidate)
        spent += cost
        _usage.update({queue.org_id: cost, queue: cost})
    _decay_usage()
    return batch


def _list_competing_queues(due: QuerySet[Candidate]) -> list[Queue]:
    """Oldest first. An import gives way to live proposals until it has waited a minute."""
    grouped = due.annotate(is_import=IMPORTED).values_list("scope__org", "writer", "is_import")
    oldest = {Queue(*row[:3]): row[3] for row in grouped.annotate(oldest=Min("created_at")).order_by("oldest")}
    overdue = timezone.now() - IMPORT_PATIENCE
    return [queue for queue, since in oldest.items() if not queue.is_import or since < overdue] or list(oldest)


def _lock_head(due: QuerySet[Candidate], queue: Queue) -> deque[tuple[Candidate, int]]:
    """The queue's oldest candidates, each with its cost."""
    own = due.filter(IMPORTED if queue.is_import else ~IMPORTED, scope__org=queue.org_id, writer=queue.writer_id)
    locked = own.select_for_update(skip_locked=True, no_key=True, of=["self"]).select_related(*RELATED)
    head = list(locked.order_by("created_at")[:BATCH_SIZE])
    exhibits = Exhibit.objects.filter(candidate__in=head).order_by().values_list("candidate")
    sizes = dict(exhibits.annotate(size=Sum(Length("evidence__text"))))
    return deque((candidate, CANDIDATE_COST + sizes.get(candidate.pk, 0)) for candidate in head)


def _decay_usage() -> None:
    for key, used in list(_usage.items()):
        _usage[key] = int(used * USAGE_KEPT_PER_BATCH)
        if not _usage[key]:
            del _usage[key]
