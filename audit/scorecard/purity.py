"""The monthly sample of all that an org serves, however and whenever it was written."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from approvals.ladder.levels import open_spot_check
from approvals.models import SpotCheck
from memory.models import Claim, Scope
from memory.models.vocabulary import Authority

SAMPLE_SIZE = 30


def draw_sample(scope: Scope, size: int = SAMPLE_SIZE) -> list[Claim]:
    """It reads every claim, so call it outside a transaction. An owner's own words are no reviewer's to judge."""
    waiting = SpotCheck.objects.filter(claim=OuterRef("pk"), verdict="")
    served = Claim.objects.served().filter(~Exists(waiting), scope__in=Scope.objects.filter(scope.subtree()))
    return list(served.exclude(authority=Authority.USER).order_by("?")[:size])


def queue_sample(claims: Iterable[Claim]) -> None:
    for claim in claims:
        open_spot_check(claim, None, SpotCheck.Kind.PURITY)
