"""Which scope each entry of a file goes to."""

from functools import lru_cache

from django.utils.translation import gettext as _

from approvals.imports.batches import Staged
from approvals.imports.entries import Entry
from approvals.imports.readers.records import BadRow, BadRowError
from approvals.messages import imports as problems
from memory.access import Access, Right
from memory.core.errors import InvalidError
from memory.models import Scope
from memory.models.vocabulary import ClaimType
from memory.scopes.naming import refuse_if_archived
from memory.scopes.tree import find_scope, get_scope, list_lineage_keys, make_personal_key


def get_importable_scope(access: Access, key: str) -> Scope:
    scope = get_scope(access, key)
    if not may_import(access, scope):
        access.require(Right.PROPOSE, scope)
    refuse_if_archived(scope)
    if scope.kind == Scope.Kind.GLOBAL:
        raise InvalidError("scope", _("An import has an agent's authority, so it cannot go to global."))
    return scope


def may_import(access: Access, scope: Scope) -> bool:
    is_shared = scope.kind in (Scope.Kind.PROJECT, Scope.Kind.ORG)
    return access.may(Right.PROPOSE, scope) or (is_shared and access.may(Right.PRESET, scope))


class Destinations:
    """An entry that names its user goes to that person's scope, and any other to the scope of the import."""

    def __init__(self, access: Access, scope: Scope) -> None:
        self.access = access
        self.scope = scope
        self.org_key = list_lineage_keys(scope.key)[-2]
        self.only_user = ""
        self._find = lru_cache(maxsize=1000)(find_scope)

    def stage(self, position: int, entry: Entry) -> Staged | BadRow:
        proposal = entry.proposal
        if entry.is_personal and not self.scope.is_personal:
            return BadRow(entry.place, problems.UNNAMED_PERSON())
        try:
            requested = destination = self._requested(entry.user)
            if proposal.type == ClaimType.PREFERENCE and proposal.subject:
                destination = self._scope_of(proposal.subject)
        except BadRowError as error:
            return BadRow(entry.place, error.problem)
        proposal.scope, proposal.scope_epoch = requested.key, requested.epoch
        if requested.key != self.scope.key:
            proposal.subject = proposal.subject or entry.user
        return Staged(position, entry.place, proposal, destination.key, destination.epoch)

    def _requested(self, user: str) -> Scope:
        if user and self.scope.is_personal:
            # The other store may know this person by another name, but two names are two people.
            self.only_user = self.only_user or user
            if user != self.only_user:
                raise InvalidError(
                    "file", _("The file holds several users' memories, which cannot go to one person's scope.")
                )
        elif user:
            personal = self._scope_of(user)
            if not self.access.may(Right.PROPOSE, personal):
                raise BadRowError(problems.NOT_ALLOWED_FOR_USER())
            return personal
        elif self.scope.kind == Scope.Kind.USERS:
            raise BadRowError(problems.NO_USER())
        return self.scope

    def _scope_of(self, name: str) -> Scope:
        try:
            return self._find(make_personal_key(self.org_key, name))
        except InvalidError:
            raise BadRowError(problems.BAD_PERSON()) from None
