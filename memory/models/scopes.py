from django.db import models
from django.utils.translation import gettext_lazy as _
from guardian.models import GroupObjectPermissionBase, UserObjectPermissionBase

from memory.models.base import Record

LABELS = {
    "global": _("All organizations"),
    "org": _("Organization %(name)s"),
    "project": _("Project %(name)s"),
    "users": _("People of %(name)s"),
    "user": _("Person %(name)s"),
}


class Role(models.TextChoices):
    READER = "reader", _("Reader")
    PROPOSER = "proposer", _("Proposer")
    RECORDER = "recorder", _("Recorder")
    DELEGATE = "delegate", _("Delegate")
    DESIGNER = "designer", _("Designer")
    REVIEWER = "reviewer", _("Reviewer")
    AUDITOR = "auditor", _("Auditor")
    ADMIN = "admin", _("Admin")


class ScopeQuerySet(models.QuerySet["Scope"]):
    def active(self) -> "ScopeQuerySet":
        """Leave out archived scopes, and those in an archived org."""
        return self.filter(archived_at=None, org__archived_at=None)

    def for_display(self, key: str) -> "Scope":
        """Return the scope with this key, or an unsaved one that is named by the key alone."""
        return self.filter(key=key).first() or Scope(key=key, kind=key.partition(":")[0])


class Scope(Record):
    class Kind(models.TextChoices):
        GLOBAL = "global", _("Global")
        ORG = "org", _("Organization")
        PROJECT = "project", _("Project")
        USERS = "users", _("Personal scopes")
        USER = "user", _("Personal")

    key = models.CharField(max_length=300, unique=True)
    name = models.CharField(
        max_length=100, blank=True, default="", db_default="", help_text="Shown in place of the key."
    )
    kind = models.CharField(max_length=10, choices=Kind)
    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="children")
    # An org is its own org. With `parent`, this answers every question about the tree without recursion.
    org = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    owner = models.ForeignKey("memory.Account", models.PROTECT, null=True, related_name="owned_scopes")
    revision = models.PositiveBigIntegerField(default=0)
    epoch = models.PositiveIntegerField(default=1)
    policy = models.JSONField(default=dict, help_text="Only the fields set here; the rest is inherited.")
    archived_at = models.DateTimeField(null=True)

    objects = ScopeQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        permissions = [(role, role) for role in Role.values]
        indexes = [
            models.Index(fields=["kind", "org"]),
            models.Index(fields=["org", "kind"]),
            models.Index(fields=["parent", "created_at", "id"]),
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def display_name(self) -> str:
        """The name that an admin gave it, or else the last part of its key."""
        return self.name or self.key.partition(":")[2].split("/", 1)[-1]

    @property
    def label_format(self) -> str:
        return str(LABELS.get(self.kind, "%(name)s"))

    @property
    def label(self) -> str:
        """Its kind and name in words, such as "Project shop"."""
        return self.label_format % {"name": self.display_name}

    @property
    def is_personal(self) -> bool:
        return self.kind == self.Kind.USER

    @property
    def is_wide(self) -> bool:
        """A write here is a publication."""
        return self.kind in (self.Kind.ORG, self.Kind.GLOBAL)

    def contains(self, other: "Scope") -> bool:
        return self.kind == self.Kind.GLOBAL or self.pk in (other.pk, other.parent_id, other.org_id)

    def is_above(self, other: "Scope") -> bool:
        return self.pk != other.pk and self.contains(other)

    def subtree(self) -> models.Q:
        """`contains`, as a filter on scopes."""
        match self.kind:
            case self.Kind.GLOBAL:
                return models.Q(pk__isnull=False)
            case self.Kind.ORG:
                return models.Q(org=self.pk)
            case self.Kind.USERS:
                return models.Q(pk=self.pk) | models.Q(parent=self.pk)
            case _:
                return models.Q(pk=self.pk)


class AccountGrant(UserObjectPermissionBase):
    content_object = models.ForeignKey(Scope, models.PROTECT, related_name="account_grants")


class GroupGrant(GroupObjectPermissionBase):
    content_object = models.ForeignKey(Scope, models.PROTECT, related_name="group_grants")
