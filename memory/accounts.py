"""Making people and agents."""

import secrets
from dataclasses import dataclass
from typing import Annotated

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from pydantic import StringConstraints

from memory.access import Access, Right
from memory.errors import InvalidError, StaleError
from memory.events import EventType
from memory.grants import add_grant, announce
from memory.inputs import Input, Key, Label
from memory.models import Account, Role, Scope
from memory.scopes import GLOBAL, get_scope, lock_scopes, made
from memory.sentences import Sentence
from memory.tokens import home_scope, mint_token

ACCOUNT_CREATED = EventType("account.created", gettext_lazy("Account created"))
OWNER_CHANGED = EventType("scope.owner_changed", gettext_lazy("Owner changed"))

FIRST_ADMIN = "admin"

AccountName = Annotated[str, StringConstraints(max_length=150, pattern=r"^\w[\w.@+-]*$")]


class NewAccount(Input):
    name: AccountName
    kind: Account.Kind
    org: Key
    password: Label | None = None
    owns: Key | None = None


@dataclass(frozen=True)
class Credentials:
    account: Account
    token: str
    password: str | None = None


def random_password() -> str:
    return secrets.token_urlsafe(12)


@transaction.atomic
def bootstrap() -> Credentials:
    """Makes `global` and its first admin, once."""
    if Scope.objects.filter(key=GLOBAL).exists():
        raise StaleError(_("This installation has its first admin already."))
    root = made(Scope(key=GLOBAL, kind=Scope.Kind.GLOBAL), actor=None)
    credentials = _save(Account(name=FIRST_ADMIN, kind=Account.Kind.PERSON), random_password(), actor=None)
    add_grant(credentials.account, Role.ADMIN, root, actor=None)
    return credentials


@transaction.atomic
def create_account(new: NewAccount, *, actor: Account) -> Credentials:
    access = Access(actor)
    org = get_scope(access, new.org, Right.MANAGE, field="org")
    if not org.is_wide:
        raise InvalidError("org", _("An account belongs to an org, or to global."))
    account = Account(name=Account.normalize_username(new.name), kind=new.kind, org=None if org.key == GLOBAL else org)
    if new.password is not None:
        _check_password(account, new.password)
    credentials = _save(account, new.password, actor=actor)
    if new.owns is not None:
        scope = made(get_scope(access, new.owns, Right.MANAGE, field="owns"), actor=actor)
        if scope.owner_id:
            raise StaleError(_("%(scope)s has an owner already.") % {"scope": scope.key})
        set_owner(scope, account, actor=actor)
    return credentials


def set_owner(scope: Scope, owner: Account, *, actor: Account) -> None:
    """For callers that have checked the right to."""
    if not (scope.is_personal and owner.is_person and owner.org_id in (scope.org_id, None)):
        raise InvalidError("owns", _("Only a person can own a scope, and only a personal scope in their org."))
    scope = lock_scopes(scope.pk)[scope.pk]
    names = {"actor": actor.name, "account": owner.name, "scope": scope.key}
    announce(scope, Sentence(gettext_noop("%(actor)s made %(account)s the owner of %(scope)s."), names))
    OWNER_CHANGED.record(actor=actor, scope_id=scope.pk, subject_id=owner.pk, former_id=scope.owner_id)
    scope.owner = owner
    scope.save(update_fields=["owner"])


def _check_password(account: Account, password: str) -> None:
    if not account.is_person:
        raise InvalidError("password", _("An agent has a token, and no password."))
    try:
        validate_password(password, account)
    except ValidationError as error:
        raise InvalidError("password", " ".join(error.messages)) from None


def _save(account: Account, password: str | None, *, actor: Account | None) -> Credentials:
    account.set_password(password)
    try:
        account.save()
    except IntegrityError:
        raise StaleError(_("name: %(name)s is taken.") % {"name": account.name}) from None
    ACCOUNT_CREATED.record(actor=actor, scope_id=home_scope(account).pk, subject_id=account.pk, kind=account.kind)
    return Credentials(account, mint_token(account, actor=actor), password)
