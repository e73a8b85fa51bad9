"""Ruling, later on, that two claims which were left in conflict are both true."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from approvals.claims.allowed import ClaimAction, get_claim_for
from memory.access import Access
from memory.claims.changes import lift_marks
from memory.core.errors import StaleError
from memory.models import Account, Mark, Relation
from memory.scopes.tree import lock_scopes


@transaction.atomic
def let_coexist(claim_id: UUID, other_id: UUID, *, actor: Account) -> None:
    """A ruling takes the role on every claim that it changes."""
    access = Access(actor)
    lock_scopes(*(access.claim(pk).scope_id for pk in (claim_id, other_id)))
    claim = get_claim_for(access, claim_id, ClaimAction.COEXIST)
    other = get_claim_for(access, other_id, ClaimAction.RETRACT)
    between = Q(claim=claim, other=other) | Q(claim=other, other=claim)
    marks = Mark.objects.filter(between, kind=Mark.Kind.CONFLICT, lifted_at=None)
    if not marks.exists():
        raise StaleError(_("These two memories are not in conflict with each other."))
    lift_marks(marks, actor=actor)
    Relation.objects.create(claim=claim, kind=Relation.Kind.COEXISTS_WITH, other=other)
