"""Automatic narrowing, in the orgs that set `auto_narrow`."""

import logging

from approvals.claims.revisions import narrow
from memory.claims.narrowable import find_narrowable
from memory.core.errors import StaleError
from memory.models import Claim, Scope
from memory.models.claims import is_served
from memory.scopes.policy import get_policy
from memory.scopes.tree import find_scope

logger = logging.getLogger(__name__)


def narrow_automatically() -> None:
    for org in Scope.objects.filter(kind=Scope.Kind.ORG):
        if not get_policy(org).auto_narrow:
            continue
        claims = Claim.objects.filter(scope=org).with_status().annotate(served=is_served())  # type: ignore[no-redef]
        for claim in find_narrowable(claims):
            try:
                if not claim.is_replaced:
                    narrow(claim, find_scope(claim.only_project), actor=None)
            except StaleError:
                logger.info("Claim %s could not be narrowed, and stays on offer", claim.pk)
