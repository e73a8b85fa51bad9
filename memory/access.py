"""Who may do what, and where. Every check of a right, and every list that an account reads, starts here."""

from collections.abc import Collection, Iterable
from datetime import datetime
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Case, F, Model, Q, QuerySet, When
from django.utils.translation import gettext as _

from memory.core.errors import ForbiddenError, NotFoundError
from memory.models import Account, AccountGrant, Claim, GroupGrant, Role, Scope
from memory.models.claims import ClaimQuerySet, is_served, was_true_once
from memory.models.scopes import ScopeQuerySet

Row = TypeVar("Row", bound=Model)
Rows = TypeVar("Rows", bound=QuerySet[Any])


class Right(Enum):
    READ = auto()  # served, superseded and expired claims, with their quotes
    INSPECT = auto()  # candidates, sources, exposures and the text of unserved claims
    PROPOSE = auto()
    RECORD = auto()
    PRESET = auto()
    DECIDE = auto()
    QUARANTINE = auto()
    DEMOTE = auto()
    AUDIT = auto()
    OVERSEE = auto()  # lanes and figures, which hold no memory text
    MANAGE = auto()
    ERASE = auto()


OWNER = "owner"
RIGHTS: dict[str, set[Right]] = {
    Role.READER: {Right.READ},
    Role.PROPOSER: {Right.PROPOSE},
    Role.RECORDER: {Right.RECORD},
    Role.DELEGATE: set(),  # it gives nothing until the account acts for a person
    Role.DESIGNER: {Right.READ, Right.PRESET},
    Role.REVIEWER: {Right.READ, Right.INSPECT, Right.DECIDE, Right.QUARANTINE, Right.DEMOTE, Right.OVERSEE},
    Role.AUDITOR: {Right.READ, Right.INSPECT, Right.QUARANTINE, Right.AUDIT, Right.OVERSEE},
    Role.ADMIN: {Right.MANAGE, Right.ERASE, Right.DEMOTE, Right.OVERSEE},
    OWNER: {Right.READ, Right.INSPECT, Right.PROPOSE, Right.DECIDE, Right.ERASE},
}
AGENT_ROLES = {Role.READER, Role.PROPOSER, Role.RECORDER, Role.DELEGATE}
PERSONAL_KINDS = (Scope.Kind.USERS, Scope.Kind.USER)
SHARED_KINDS = (Scope.Kind.GLOBAL, Scope.Kind.ORG, Scope.Kind.PROJECT, Scope.Kind.USERS)
NOTHING = Q(pk__in=[])
MOST_NAMED = 1_000

# Every request asks this, and the ORM needs ten times as long to build it as the database to answer.
HELD = """
    SELECT scope.*, held.role FROM memory_scope scope JOIN (
        SELECT content_object_id AS id, codename AS role FROM memory_accountgrant
        JOIN auth_permission ON auth_permission.id = permission_id WHERE user_id = %(account)s
        UNION ALL
        SELECT content_object_id, codename FROM memory_groupgrant JOIN memory_account_groups USING (group_id)
        JOIN auth_permission ON auth_permission.id = permission_id WHERE account_id = %(account)s
        UNION ALL
        SELECT id, %(owner)s FROM memory_scope WHERE owner_id = %(account)s
    ) held USING (id)
"""


def stops_at_personal(role: str, granted_on: Scope) -> bool:
    """Only `admin` passes from above into the personal scopes."""
    return role != Role.ADMIN and granted_on.kind not in PERSONAL_KINDS


def reaches(role: str, granted_on: Scope, scope: Scope) -> bool:
    return granted_on.contains(scope) and not (scope.kind in PERSONAL_KINDS and stops_at_personal(role, granted_on))


def match_reach(role: str, granted_on: Scope) -> Q:
    """`reaches`, as a filter on scopes."""
    if stops_at_personal(role, granted_on):
        return granted_on.subtree() & Q(kind__in=set(Scope.Kind) - set(PERSONAL_KINDS))
    return granted_on.subtree()


def match_within(scopes: Collection[Scope], field: str = "scope") -> Q:
    """Rows whose `field` is one of these scopes, or a personal scope in one of them.

    It names them, since PostgreSQL takes each scope of a subquery to be as small as the usual personal one.
    """
    users = [scope.pk for scope in scopes if scope.kind == Scope.Kind.USERS]
    if not users:
        return Q(**{f"{field}__in": [scope.pk for scope in scopes]})
    # By key, so that both halves are asked of the scope's row and its indexes.
    path = "" if field == "pk" else f"{field}__"
    return Q(**{f"{path}key__in": [scope.key for scope in scopes]}) | Q(**{f"{path}parent__in": users})


class Access:
    """One account's rights. They are read once, so make a new one for each request or change."""

    def __init__(self, account: Account) -> None:
        self.account = account

    @cached_property
    def granted(self) -> list[tuple[str, Scope]]:
        """Each role with the scope that it was granted on: directly, through a group, or as the owner."""
        account = self.account
        if not account.is_active:
            return []
        scopes: Iterable[Any] = Scope.objects.raw(HELD, {"account": account.pk.hex, "owner": OWNER})
        return [(scope.role, scope) for scope in scopes if account.is_person or scope.role in AGENT_ROLES]

    @cached_property
    def held(self) -> list[tuple[str, Scope]]:
        """The roles in force. A delegate that acts for a person owns that scope, and holds nothing else."""
        if person := self.account.acting_for:
            return [(OWNER, person)] if self.may_act_for(person) else []
        return [(role, scope) for role, scope in self.granted if role != Role.DELEGATE]

    def is_delegate_in(self, scope: Scope) -> bool:
        return any(role == Role.DELEGATE and reaches(role, on, scope) for role, on in self.granted)

    def may_act_for(self, scope: Scope) -> bool:
        """A person who has an account speaks for themselves."""
        return scope.is_personal and scope.owner_id is None and self.is_delegate_in(scope)

    def as_an_agent_in(self, scope: Scope) -> "Access":
        """For dry runs only: the rights of an agent that proposes there, and reads no more than this account."""
        imagined = Access(self.account)
        imagined.held = [(Role.PROPOSER, scope), *([(Role.READER, scope)] if self.may(Right.READ, scope) else [])]
        return imagined

    def _holding(self, rights: Iterable[Right]) -> list[tuple[str, Scope]]:
        """With no rights named, any role counts."""
        return [(role, scope) for role, scope in self.held if not rights or RIGHTS[role].intersection(rights)]

    def roles_on(self, scope: Scope) -> set[str]:
        return {role for role, granted_on in self.held if reaches(role, granted_on, scope)}

    def owns(self, scope: Scope) -> bool:
        return OWNER in self.roles_on(scope)

    def may(self, right: Right, scope: Scope) -> bool:
        return any(right in RIGHTS[role] for role in self.roles_on(scope))

    def may_anywhere(self, *rights: Right) -> bool:
        return bool(self._holding(rights))

    def require(self, right: Right, scope: Scope) -> None:
        if not self.roles_on(scope):
            raise NotFoundError
        if not self.may(right, scope):
            raise ForbiddenError(_("Your roles on %(scope)s do not allow this.") % {"scope": scope.label})

    def require_anywhere(self, *rights: Right) -> None:
        if not self.may_anywhere(*rights):
            raise ForbiddenError(_("None of your roles allows this."))

    def scopes(self, *rights: Right) -> ScopeQuerySet:
        """Where the account has any of these rights."""
        condition = NOTHING
        for role, granted_on in self._holding(rights):
            condition |= match_reach(role, granted_on)
        return Scope.objects.filter(condition)

    @cached_property
    def _shared(self) -> list[Scope]:
        """`global` first, then the scopes that its roles reach, but for single people's."""
        reached = (self.scopes() | Scope.objects.filter(kind=Scope.Kind.GLOBAL)).filter(kind__in=SHARED_KINDS)
        return list(reached.only("key", "kind", "parent", "org").order_by("kind")[: MOST_NAMED + 1])

    def where(self, *rights: Right, field: str = "scope") -> Q:
        """Rows whose `field` is one of `scopes`."""
        holding = self._holding(rights)
        if len(self._shared) + len(holding) > MOST_NAMED:
            return Q(**{f"{field}__in": self.scopes(*rights)})
        shared = {scope for scope in self._shared if any(reaches(role, on, scope) for role, on in holding)}
        return match_within(shared | {granted_on for _role, granted_on in holding}, field)

    def restrict(self, rows: Rows, *rights: Right, field: str = "scope") -> Rows:
        return rows.filter(self.where(*rights, field=field))

    def get(self, rows: QuerySet[Row], pk: UUID, right: Right, *, field: str = "scope") -> Row:
        """One row, which is missing where no role reaches it and forbidden where none gives this right."""
        row = rows.select_related(field).filter(pk=pk).first()
        if row is None:
            raise NotFoundError
        self.require(right, getattr(row, field))
        return row

    def claims(self, known_at: datetime | None = None, valid_at: datetime | None = None) -> ClaimQuerySet:
        """The claims that it may know of. Show `shown_text`, never `text`: it is null where only the status may be."""
        readable = self.where(Right.READ) | (self._inherited() & is_served())
        shown = Q(forgotten_at=None) & (self.where(Right.INSPECT) | is_served() | was_true_once())
        for_this_account = {"served": is_served(), "shown_text": Case(When(shown, F("text")))}
        return Claim.objects.filter(readable).with_status(known_at, valid_at).annotate(**for_this_account)

    def claim(self, pk: UUID, known_at: datetime | None = None, valid_at: datetime | None = None) -> Claim:
        claim = self.claims(known_at, valid_at).select_related("scope", "writer", "approver").filter(pk=pk).first()
        if claim is None:
            self.get(Claim.objects.all(), pk, Right.READ)
            raise NotFoundError
        return claim

    def _inherited(self) -> Q:
        """Whoever reads a project also reads what its org and `global` serve."""
        shared = [scope for _role, scope in self._holding([Right.READ]) if scope.kind not in PERSONAL_KINDS]
        if not shared:
            return NOTHING
        root = {scope.pk for scope in self._shared if scope.kind == Scope.Kind.GLOBAL}
        return Q(scope__in=root | {scope.org_id for scope in shared if scope.org_id})


def find_holders(role: Role, scope: Scope) -> QuerySet[Account]:
    """The active accounts whose grant of this role reaches the scope."""
    above = Scope.objects.filter(Q(kind=Scope.Kind.GLOBAL) | Q(pk__in=[scope.pk, scope.parent_id, scope.org_id]))
    grant = Q(permission__codename=role, content_object__in=[on for on in above if reaches(role, on, scope)])
    accounts = Account.objects.filter(
        Q(pk__in=AccountGrant.objects.filter(grant).values("user"))
        | Q(groups__in=GroupGrant.objects.filter(grant).values("group")),
        is_active=True,
    ).distinct()
    return accounts if role in AGENT_ROLES else accounts.filter(kind=Account.Kind.PERSON)
