import re
from uuid import UUID

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from memory.models.base import Record
from memory.models.notices import Mailable
from memory.models.scopes import Scope


class AccountManager(BaseUserManager["Account"]):
    def people_named(self, name: str) -> models.QuerySet["Account"]:
        """The people of this name in any letter case. SQLite's `iexact` would fold only ASCII."""
        return self.filter(kind=Account.Kind.PERSON, name__iregex=f"^{re.escape(name)}$")

    def find_by_name(self, name: str) -> "Account | None":
        """The account of exactly this name, or else the only person who has it in another letter case."""
        found = list(self.filter(name=name)) or list(self.people_named(name)[:2])
        return found[0] if len(found) == 1 else None

    def get_by_natural_key(self, username: str | None) -> "Account":
        if account := self.find_by_name(username or ""):
            return account
        raise Account.DoesNotExist


class Account(Record, AbstractBaseUser, PermissionsMixin):
    """A person or an agent. Its rights come from grants on scopes alone; `is_superuser` gives none."""

    class Kind(models.TextChoices):
        PERSON = "person", _("Person")
        AGENT = "agent", _("Agent")

    name = models.CharField(_("name"), max_length=150, unique=True)
    kind = models.CharField(max_length=10, choices=Kind)
    org = models.ForeignKey("memory.Scope", models.PROTECT, null=True, related_name="accounts")
    email = models.EmailField(blank=True)
    is_active = models.BooleanField(default=True, help_text="False while it is suspended.")
    session_epoch = models.PositiveIntegerField(default=0, db_default=0, help_text="Raising it ends its sessions.")
    keyholders = models.ManyToManyField(
        "self", symmetrical=False, related_name="+", help_text="The admins who have seen a way to act as it."
    )
    deliveries = models.JSONField(default=dict, help_text="By topic, how notices reach it, where it has chosen.")
    language = models.CharField(max_length=20, blank=True, default="", db_default="", help_text="Of its mail.")

    # Never stored: `memory.accounts.delegation` sets them on a copy, for one request or job.
    acting_for: Scope | None = None
    link_id: UUID | None = None

    USERNAME_FIELD = "name"

    objects = AccountManager()

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(is_active=False), name="suspended_accounts")]

    def __str__(self) -> str:
        return self.name

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        by_password: str = super()._get_session_auth_hash(secret)  # type: ignore[misc]
        return f"{by_password}:{self.session_epoch}"

    @property
    def is_person(self) -> bool:
        return self.kind == self.Kind.PERSON

    def owns(self, scope: Scope) -> bool:
        """Whether it is the scope's owner, or a delegate that acts for the scope's person."""
        return scope.owner_id == self.pk or scope == self.acting_for


class OAuthClient(Record):
    """An MCP host that has registered itself. Nobody has checked what it says of itself."""

    metadata = models.JSONField()


class Token(Record):
    account = models.ForeignKey(Account, models.PROTECT, related_name="tokens")
    sha256 = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=8, help_text="Its last characters, to tell it from others.")
    label = models.CharField(max_length=200, blank=True)
    expires_at = models.DateTimeField(null=True)
    rotated_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)
    last_used_at = models.DateTimeField(null=True)
    oauth_client = models.ForeignKey(
        OAuthClient, models.PROTECT, null=True, related_name="tokens", help_text="With one, it opens MCP only."
    )
    grant_sha256 = models.CharField(
        max_length=64, default="", db_index=True, help_text="Of the code, and then of the latest refresh token."
    )
    secret_expires_at = models.DateTimeField(null=True, help_text="When an OAuth client must next refresh it.")

    @property
    def is_live(self) -> bool:
        return self.revoked_at is None and (self.expires_at is None or self.expires_at > timezone.now())


class PersonalLink(Record):
    """A short-lived link to one person's My memory page. Its secret is stored only as a hash."""

    scope = models.ForeignKey(Scope, models.PROTECT, related_name="links")
    token = models.ForeignKey(Token, models.PROTECT, related_name="+", help_text="The delegate's; they end together.")
    sha256 = models.CharField(max_length=64, unique=True)
    language = models.CharField(max_length=20, blank=True)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)


class Invitation(Mailable):
    """Its link is its signed id, so nothing that is stored opens it."""

    account = models.ForeignKey(Account, models.PROTECT, related_name="invitations")
    inviter = models.ForeignKey(Account, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField(help_text="Brought forward when it is used or replaced.")


class Identity(Record):
    """Who a person is to an OIDC provider."""

    account = models.ForeignKey(Account, models.PROTECT, related_name="identities")
    issuer = models.CharField(max_length=500)
    subject = models.CharField(max_length=255)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_per_identity")]
