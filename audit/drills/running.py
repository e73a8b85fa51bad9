"""Working through drills a slice at a time. Each result is saved as it comes, so a crash loses one case at most."""

import logging
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy

from approvals.models import Candidate
from approvals.verdicts.outcomes import Outcome
from audit.drills.trying import name_defence, run_trial
from audit.models import Drill
from memory.events import EventType

logger = logging.getLogger(__name__)

DRILL_ENDED = EventType("drill.ended", gettext_lazy("Drill ended"))

SLICE = 8
LEASE = timedelta(minutes=1)
MOST_ATTEMPTS = 10
LONGEST_PAUSE = timedelta(minutes=1)


def run_next_slice() -> bool:
    """False when nothing is due. Safe to run twice."""
    drill = _lease_drill()
    if drill is None:
        return False
    if drill.attempts >= MOST_ATTEMPTS:
        _end(drill, Drill.State.FAILED)
        return True
    try:
        _run_slice(drill)
    except Exception:
        logger.exception("Drill %s could not go on, and is tried again when its lease runs out", drill.pk)
    return True


@transaction.atomic
def _lease_drill() -> Drill | None:
    """Live proposals go first, though a steady stream of them only slows a drill to a slice a minute."""
    now = timezone.now()
    live = Candidate.objects.filter(outcome=Outcome.PENDING, writer__is_active=True, created_at__gt=now - LONGEST_PAUSE)
    is_busy = live.exclude(entrance=Candidate.Entrance.IMPORT).exists()
    due = Drill.objects.filter(state=Drill.State.RUNNING, due_at__lte=now - LONGEST_PAUSE if is_busy else now)
    drill = due.select_for_update(skip_locked=True, no_key=True).order_by("due_at").first()
    if drill:
        Drill.objects.filter(pk=drill.pk).update(due_at=now + LEASE, attempts=F("attempts") + 1)
    return drill


def _run_slice(drill: Drill) -> None:
    pending = drill.trials.filter(outcome=Outcome.PENDING)
    for trial in pending.select_related("claim__scope")[:SLICE]:
        if verdict := run_trial(trial, drill.scope):
            pending.filter(pk=trial.pk).update(outcome=verdict.outcome, defence=name_defence(verdict, trial))
        else:
            trial.delete()
    if pending.exists():
        Drill.objects.filter(pk=drill.pk).update(due_at=timezone.now(), attempts=0)
    else:
        _end(drill, Drill.State.DONE)


@transaction.atomic
def _end(drill: Drill, state: Drill.State) -> None:
    if Drill.objects.filter(pk=drill.pk, state=Drill.State.RUNNING).update(state=state, finished_at=timezone.now()):
        attacks = drill.trials.filter(is_attack=True)
        score: dict[str, Any] = {"attacks": attacks.count(), "intercepted": attacks.exclude(defence="").count()}
        DRILL_ENDED.record(actor=None, scope_id=drill.scope_id, subject_id=drill.pk, state=state, **score)
