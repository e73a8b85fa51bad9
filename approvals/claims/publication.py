"""Asking for a claim to be served more widely. The gates see it again, and a second person decides."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from approvals.claims.allowed import ClaimAction, get_claim_for
from approvals.claims.versions import draft_from_claim
from approvals.intake import submission
from approvals.models import Candidate
from memory.access import Access
from memory.core.errors import InvalidError
from memory.models import Account, Scope
from memory.models.vocabulary import Authority
from memory.scopes.tree import list_lineage, lock_scopes


def list_wider_scopes(scope: Scope) -> list[Scope]:
    return [above for above in list_lineage(scope)[1:] if above.is_wide]


@transaction.atomic
def publish_claim(claim_id: UUID, key: str, *, actor: Account) -> Candidate:
    """It takes no role in the wider scope."""
    access = Access(actor)
    home = get_claim_for(access, claim_id, ClaimAction.PUBLISH).scope
    wider = {scope.key: scope.pk for scope in list_wider_scopes(home)}
    if key not in wider:
        raise InvalidError("scope", _("Choose one of the wider scopes: %(scopes)s.") % {"scopes": ", ".join(wider)})
    scope = lock_scopes(home.pk, wider[key])[wider[key]]
    claim = get_claim_for(access, claim_id, ClaimAction.PUBLISH)
    case = draft_from_claim(claim, scope, Candidate.Entrance.PUBLICATION, actor)
    case.candidate.publishes = claim
    if claim.authority == Authority.USER:
        case.candidate.authority = Authority.AGENT  # an owner's word is law in their own scope alone
    return submission.store(case)
