"""Making people and agents, and what a person may change of their own account."""

import secrets
from dataclasses import dataclass
from typing import Annotated

import regex
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import AfterValidator, StringConstraints

from memory.access import Access, Right
from memory.accounts.custody import find_known_accounts
from memory.accounts.grants import add_grant
from memory.accounts.last_admin import lock_access
from memory.accounts.ownership import assign_first_owner
from memory.accounts.tokens import mint_token, note_keyholder
from memory.core.errors import ForbiddenError, InvalidError, StaleError
from memory.core.inputs import Input, Key, Label
from memory.events import EventType
from memory.models import Account, Role, Scope
from memory.scopes.tree import GLOBAL, ensure_saved, get_home_scope, get_scope

ACCOUNT_CREATED = EventType("account.created", gettext_lazy("Account created"))
PASSWORD_SET = EventType("account.password_set", gettext_lazy("Password set"))
ADDRESS_CHANGED = EventType("account.email_changed", gettext_lazy("E-mail address changed"))

FIRST_ADMIN = "admin"
NAME = regex.compile(r"[\p{L}\p{N}_][[\w.@+-]--\p{Default_Ignorable_Code_Point}]{0,149}", regex.V1)


def _validate_address(text: str) -> str:
    try:
        if text:
            validate_email(text)
    except ValidationError:
        raise ValueError(_("Enter an e-mail address, such as mei@example.com.")) from None
    return text


def _normalize_name(text: str) -> str:
    """Normalize a name as the sign-in form does, and validate it."""
    name = Account.normalize_username(text.strip())
    if not NAME.fullmatch(name):
        raise ValueError(_("Use letters, digits and . @ + - _ with no spaces, starting with a letter or digit."))
    return name


AccountName = Annotated[Label, AfterValidator(_normalize_name)]
Address = Annotated[str, StringConstraints(max_length=254, strip_whitespace=True), AfterValidator(_validate_address)]


class NewAccount(Input):
    name: AccountName
    kind: Account.Kind
    org: Key
    email: Address = ""
    password: Label | None = None
    owns: Key | None = None


class FirstAdmin(Input):
    name: AccountName
    email: Address = ""
    password: Label


class AccountFilter(Input):
    scope: Key | None = None
    kind: Account.Kind | None = None
    q: Label | None = None


class NewAddress(Input):
    email: Address = ""


class NewPassword(Input):
    current: Label
    password: Label


@dataclass(frozen=True)
class Credentials:
    account: Account
    token: str
    password: str | None = None


def make_password() -> str:
    return secrets.token_urlsafe(12)


@transaction.atomic
def bootstrap() -> Credentials:
    """Create the first admin with a random password and a token."""
    first = FirstAdmin(name=FIRST_ADMIN, password=make_password())
    admin = create_first_admin(first)
    return Credentials(admin, mint_token(admin, actor=None), first.password)


@transaction.atomic
def create_first_admin(first: FirstAdmin) -> Account:
    """Create `global` and its admin. Raises `StaleError` if they exist."""
    lock_access()
    if Scope.objects.filter(key=GLOBAL).exists():
        raise StaleError(_("This installation has its first admin already."))
    root = ensure_saved(Scope(key=GLOBAL, kind=Scope.Kind.GLOBAL), actor=None)
    admin = Account(name=first.name, kind=Account.Kind.PERSON, email=first.email)
    _check_password(admin, first.password)
    save_new_account(admin, first.password, actor=None)
    add_grant(admin, Role.ADMIN, root, actor=None)
    return admin


@transaction.atomic
def create_account(new: NewAccount, *, actor: Account) -> Credentials:
    """Create an account and its first token."""
    account = add_account(new, actor=actor)
    return Credentials(account, mint_token(account, actor=actor), new.password)


@transaction.atomic
def add_account(new: NewAccount, *, actor: Account) -> Account:
    """Create an account with no token."""
    org = get_org(Access(actor), new.org)
    account = Account(name=new.name, kind=new.kind, email=new.email, org=None if org.key == GLOBAL else org)
    if new.password is not None:
        _check_password(account, new.password)
    save_new_account(account, new.password, actor=actor)
    if new.password is not None:
        note_keyholder(account, actor)
    if new.owns is not None:
        assign_first_owner(new.owns, account, actor=actor)
    return account


def get_org(access: Access, key: str) -> Scope:
    """Return the org, or `global`, with this key, if this admin manages it."""
    org = get_scope(access, key, Right.MANAGE, field="org")
    if not org.is_wide:
        raise InvalidError("org", _("Name an organization, or global."))
    return org


def save_new_account(account: Account, password: str | None, *, actor: Account | None) -> None:
    """Save an account and its event. The caller checks the right."""
    taken = StaleError(_("The name %(name)s is taken. Choose another.") % {"name": account.name}, field="name")
    if account.is_person and Account.objects.people_named(account.name).exists():
        raise taken
    account.set_password(password)
    try:
        account.save()
    except IntegrityError:
        raise taken from None
    ACCOUNT_CREATED.record(actor=actor, scope_id=get_home_scope(account).pk, subject_id=account.pk, kind=account.kind)


def find_accounts(access: Access, wanted: AccountFilter) -> QuerySet[Account]:
    """List the accounts that this admin knows. A scope narrows them to that scope's org."""
    access.require_anywhere(Right.MANAGE)
    accounts = find_known_accounts(access)
    if wanted.scope and (org_id := get_scope(access, wanted.scope).org_id):
        accounts = accounts.filter(org=org_id)
    if wanted.kind:
        accounts = accounts.filter(kind=wanted.kind)
    if wanted.q:
        accounts = accounts.filter(name__icontains=wanted.q.strip())
    return accounts


@transaction.atomic
def change_password(change: NewPassword, *, actor: Account) -> None:
    if not actor.has_usable_password():
        raise ForbiddenError(_("This account has no password to change."))
    if not actor.check_password(change.current):
        raise InvalidError("current", _("This is not your current password."))
    set_password(actor, change.password)


def set_password(account: Account, password: str) -> None:
    """Set a password at the person's own wish, which the caller has checked. This ends their sessions and links."""
    _check_password(account, password)
    account.set_password(password)
    account.save(update_fields=["password"])
    account.invitations.filter(expires_at__gt=timezone.now()).update(expires_at=timezone.now())
    PASSWORD_SET.record(actor=account, scope_id=get_home_scope(account).pk, subject_id=account.pk)


@transaction.atomic
def set_address(account: Account, email: str, *, actor: Account | None) -> None:
    """Change an e-mail address. The caller checks the right."""
    if email != account.email:
        account.email = email
        account.save(update_fields=["email"])
        ADDRESS_CHANGED.record(actor=actor, scope_id=get_home_scope(account).pk, subject_id=account.pk)


def _check_password(account: Account, password: str) -> None:
    if not account.is_person:
        raise InvalidError("password", _("An agent has a token, and no password."))
    try:
        validate_password(password, account)
    except ValidationError as error:
        raise InvalidError("password", " ".join(error.messages)) from None
