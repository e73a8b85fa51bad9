"""What a person may do with a stored claim. The same answer draws the buttons and checks the request."""

from enum import StrEnum
from uuid import UUID

from django.utils.translation import gettext as _

from approvals.ladder.overturns import may_retire
from memory.access import Access, Right
from memory.core.errors import ForbiddenError, StaleError
from memory.models import Claim, Scope
from memory.models.vocabulary import Authority, Provider, Status, Support

IN_FORCE = (Status.CURRENT, Status.FUTURE)
ENDED = (Status.RETRACTED, Status.FORGOTTEN)


class ClaimAction(StrEnum):
    CONFIRM = "confirm"
    CORRECT = "correct"
    REWORD = "reword"
    LOWER = "lower"
    NARROW = "narrow"
    PUBLISH = "publish"
    COEXIST = "coexist"
    RETRACT = "retract"


def list_claim_actions(access: Access, claim: Claim) -> list[ClaimAction]:
    """For a claim from `Access.claims`, as it stands now."""
    return [action for action in ClaimAction if _is_theirs(access, claim, action) and _fits(claim, action)]


def get_claim_for(access: Access, claim_id: UUID, action: ClaimAction) -> Claim:
    """The claim, or the refusal that says why `list_claim_actions` leaves the action out."""
    claim = access.claim(claim_id)
    if not _is_theirs(access, claim, action):
        if action in (ClaimAction.CONFIRM, ClaimAction.CORRECT):
            raise ForbiddenError(_("Only the owner of a personal scope confirms or corrects its memories."))
        raise ForbiddenError(
            _("You cannot change this memory. Ask a reviewer of its scope, a designer if it is a preset, or its owner.")
        )
    if not _fits(claim, action):
        standing = {"status": claim.status_label, "support": claim.support_label}
        raise StaleError(_("This does not apply to the memory as it stands: %(status)s, %(support)s.") % standing)
    return claim


def _is_theirs(access: Access, claim: Claim, action: ClaimAction) -> bool:
    is_owner = access.owns(claim.scope)
    if action in (ClaimAction.CONFIRM, ClaimAction.CORRECT):
        return is_owner
    if action in (ClaimAction.REWORD, ClaimAction.LOWER) and is_owner:
        return False  # what an owner writes is their own word, which is a correction
    if action == ClaimAction.REWORD and claim.authority == Authority.DESIGNER:
        return may_retire(access, claim) and access.may(Right.PRESET, claim.scope)
    return may_retire(access, claim)


def _fits(claim: Claim, action: ClaimAction) -> bool:
    has_successor = claim.is_replaced
    is_sound = claim.status in IN_FORCE and claim.support == Support.GROUNDED and not has_successor
    is_confirmed = claim.provider == Provider.USER and is_sound
    return {
        ClaimAction.CONFIRM: claim.status in (*IN_FORCE, Status.HYPOTHESIS) and not (is_confirmed or has_successor),
        ClaimAction.CORRECT: claim.status not in (*ENDED, Status.QUARANTINED) and not has_successor,
        ClaimAction.REWORD: is_sound,
        ClaimAction.LOWER: is_sound,
        ClaimAction.NARROW: is_sound and claim.scope.is_wide,
        ClaimAction.PUBLISH: is_sound and claim.served and not claim.flagged and claim.scope.kind != Scope.Kind.GLOBAL,
        ClaimAction.COEXIST: claim.status == Status.CONFLICT,
        ClaimAction.RETRACT: claim.status not in ENDED,
    }[action]
