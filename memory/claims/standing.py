"""Standing claims: those that a reviewer or an owner puts at the head of every briefing."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from memory.access import Access, Right
from memory.claims.changes import lift_marks, mark_standing
from memory.core.errors import StaleError
from memory.core.inputs import Input
from memory.models import Account, Claim, Mark
from memory.models.vocabulary import Status
from memory.scopes.tree import lock_scopes


class StandingChange(Input):
    standing: bool


def may_be_standing(claim: Claim) -> bool:
    """For a claim from `with_status`: it is in force now or will be."""
    return claim.status in (Status.CURRENT, Status.FUTURE)


@transaction.atomic
def set_standing(claim_id: UUID, *, standing: bool, actor: Account) -> Claim:
    """Marks or unmarks the claim. Asking for the state that it has already changes nothing."""
    access = Access(actor)
    lock_scopes(access.get(Claim.objects.all(), claim_id, Right.DECIDE).scope_id)
    claim = access.claim(claim_id)
    if not standing:
        lift_marks(claim.marks.filter(kind=Mark.Kind.STANDING), actor=actor)
    elif may_be_standing(claim):
        mark_standing(claim, actor=actor)
    else:
        raise StaleError(_("Only a memory that is in use can be made standing."))
    return access.claim(claim_id)
