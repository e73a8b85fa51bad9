from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils.translation import gettext_lazy as _

from memory.models.base import Record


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

    USERNAME_FIELD = "name"

    objects = BaseUserManager["Account"]()

    def __str__(self) -> str:
        return self.name

    @property
    def is_person(self) -> bool:
        return self.kind == self.Kind.PERSON


class Token(Record):
    account = models.ForeignKey(Account, models.PROTECT, related_name="tokens")
    sha256 = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=8, help_text="Its last characters, to tell it from others.")
    label = models.CharField(max_length=200, blank=True)
    expires_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)
    last_used_at = models.DateTimeField(null=True)
