"""What each ruling does to the stored claims that a new one contradicts."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q

from approvals.ladder.overturns import overturn
from approvals.messages import conflict as messages
from approvals.models import Action, Decision, Overturn
from approvals.verdicts.checks import Check
from approvals.verdicts.outcomes import Outcome
from memory.claims import changes
from memory.models import Account, Claim, Mark, Relation, Scope


def apply_ruling(decision: Decision, new: Claim, rivals: Sequence[Claim], *, keep: Sequence[UUID]) -> None:
    """Runs in the decision's transaction. The rivals to `keep` coexist with the new claim, whatever the ruling."""
    actor, cause_id = decision.reviewer, decision.pk
    between = Q(claim=new, other__in=rivals) | Q(claim__in=rivals, other=new)
    changes.lift_marks(Mark.objects.filter(between, kind=Mark.Kind.CONFLICT), actor=actor)
    is_replacing = decision.action in (Action.SUPERSEDE, Action.CORRECT)
    exceptions = select_exceptions([each for each in rivals if each.pk not in keep], new.scope) if is_replacing else []
    for old in (rival for rival in rivals if rival not in exceptions):
        action = Action.COEXIST if old.pk in keep else decision.action
        match action:
            case Action.SUPERSEDE if old.scope.is_above(new.scope):
                changes.make_exception(old, new, actor=actor)
            case Action.SUPERSEDE:
                changes.supersede(old, new, actor=actor, cause_id=cause_id)
                changes.end_conflicts(old, actor=actor)
            case Action.CORRECT:
                changes.retract(old, actor=actor, cause_id=cause_id, successor=new)
                overturn(old, Overturn.Cause.CORRECTION, actor=actor, cause_id=cause_id)
            case Action.UNDECIDED:
                changes.open_conflict(new, old, actor=actor, cause_id=cause_id)
            case Action.COEXIST:
                Relation.objects.create(claim=new, kind=Relation.Kind.COEXISTS_WITH, other=old)
        if old.pk not in keep and not is_replacing and decision.found_outcome == Outcome.CONFLICT:
            _share_exceptions(old, new, actor=actor)


def _share_exceptions(old: Claim, new: Claim, *, actor: Account) -> None:
    """The new claim was never compared with the rule that the old one overrides, and may outlast the old one."""
    for exception in old.relations.filter(kind=Relation.Kind.EXCEPTION_TO).select_related("other__scope"):
        if exception.other.scope.is_above(new.scope):
            changes.make_exception(exception.other, new, actor=actor)


def replace_shorter_lived(decision: Decision, new: Claim, duplicate: Check | None) -> None:
    """A candidate that was queued for outlasting its twin takes the twin's place, or both would be served."""
    if duplicate and duplicate.finding.message.code == messages.OUTLASTS.code:
        alike = {"scope": new.scope, "text": new.text, "authority": new.authority, "only_with": new.only_with}
        for twin in Claim.objects.served().filter(pk__in=duplicate.claim_ids, **alike):
            changes.supersede(twin, new, actor=decision.reviewer, cause_id=decision.pk)


def select_exceptions(rivals: Sequence[Claim], scope: Scope) -> list[Claim]:
    """The narrower rivals that are exceptions to a rival in this scope. They become exceptions to its successor."""
    rules = [rival for rival in rivals if rival.scope_id == scope.pk]
    exceptions = Relation.objects.filter(kind=Relation.Kind.EXCEPTION_TO, claim__in=rivals, other__in=rules)
    claim_ids = set(exceptions.values_list("claim", flat=True))
    return [rival for rival in rivals if rival.pk in claim_ids]
