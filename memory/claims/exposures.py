"""An account's latest recalls and what each was served, as far as the viewer may know."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet

from memory.access import Access, Right
from memory.models import Claim, Exposure, Recall, Scope

# Admins hold the second. They learn when an agent recalled and how much, and read no memory text or task.
MAY_SEE_RECALLS = (Right.INSPECT, Right.OVERSEE)


@dataclass(frozen=True)
class ServedClaim:
    claim: Claim  # from `Access.claims`
    corrected: bool | None


@dataclass(frozen=True)
class LoggedRecall:
    recall: Recall
    task: str | None
    count: int
    served: list[ServedClaim]


def find_recalls(access: Access, account_name: str | None = None) -> QuerySet[Recall]:
    """The viewer's own recalls, and those made in scopes that it inspects or oversees."""
    visible = Q(account=access.account) & access.where(Right.READ) | access.where(*MAY_SEE_RECALLS)
    recalls = Recall.objects.filter(visible).select_related("scope", "account")
    return recalls.filter(account__name=account_name) if account_name else recalls


def describe_recalls(access: Access, recalls: Sequence[Recall]) -> list[LoggedRecall]:
    """A personal claim that the viewer may not know of is neither listed nor counted."""
    countable = ~Q(claim__scope__kind=Scope.Kind.USER) | access.where(
        Right.READ, *MAY_SEE_RECALLS, field="claim__scope"
    )
    exposures = Exposure.objects.filter(countable, recall__in=recalls).order_by("pk")
    by_recall: dict[UUID, list[Exposure]] = defaultdict(list)
    for exposure in exposures:
        by_recall[exposure.recall_id].append(exposure)
    known = access.claims().select_related("scope").in_bulk({exposure.claim_id for exposure in exposures})

    def describe(recall: Recall) -> LoggedRecall:
        shown = by_recall[recall.pk]
        if recall.account_id != access.account.pk and not access.may(Right.INSPECT, recall.scope):
            return LoggedRecall(recall, None, len(shown), [])
        served = [ServedClaim(known[each.claim_id], each.corrected) for each in shown if each.claim_id in known]
        return LoggedRecall(recall, recall.task, len(shown), served)

    return [describe(recall) for recall in recalls]
