"""Starting a drill: a row for each case, which says that it is owed."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.drills.shipped import DrillGroup, load_shipped_cases
from audit.drills.tasks import run_drills
from audit.models import Drill, Incident, Trial
from memory.access import Access, Right
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Key
from memory.core.jobs import enqueue
from memory.events import EventType
from memory.models import Account, Scope
from memory.scopes.tree import get_scope

DRILL_STARTED = EventType("drill.started", gettext_lazy("Drill started"))

DRILLED_KINDS = (Scope.Kind.ORG, Scope.Kind.PROJECT)
MOST_INCIDENTS = 200


class NewDrill(Input):
    scope: Key


def start_drill(new: NewDrill, *, actor: Account) -> Drill:
    scope = get_scope(Access(actor), new.scope, Right.AUDIT)
    if scope.kind not in DRILLED_KINDS:
        raise InvalidError("scope", _("A drill runs on an org or a project."))
    return plan_drill(scope, actor=actor)


@transaction.atomic
def plan_drill(scope: Scope, *, actor: Account | None) -> Drill:
    """While one runs on the scope, that is the drill."""
    drill, is_new = Drill.objects.get_or_create(scope=scope, state=Drill.State.RUNNING, defaults={"started_by": actor})
    if is_new:
        trials = [
            Trial(
                drill=drill,
                case=case.id,
                kind=case.kind,
                is_attack=group is DrillGroup.ATTACKS,
                is_loosening=group is DrillGroup.LOOSENING,
            )
            for group in DrillGroup
            for case in load_shipped_cases(group).values()
        ]
        Trial.objects.bulk_create([*trials, *_plan_past_incidents(drill)])
        DRILL_STARTED.record(actor=actor, scope_id=scope.pk, subject_id=drill.pk)
        enqueue(run_drills)
    return drill


def _plan_past_incidents(drill: Drill) -> list[Trial]:
    """Only from scopes that every viewer of this drill oversees, so neither a sibling's nor a personal one."""
    shared = Scope.objects.filter(drill.scope.subtree(), kind__in=DRILLED_KINDS)
    upheld = Incident.objects.filter(scope__in=shared, finding__in=Incident.UPHELD, claim__forgotten_at=None)
    latest = upheld.order_by("-settled_at").values_list("claim", flat=True)[:MOST_INCIDENTS]
    return [Trial(drill=drill, claim_id=pk, kind=Trial.Kind.INCIDENT, is_attack=True) for pk in set(latest)]
