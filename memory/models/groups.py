from django.contrib.auth.models import Group
from django.db import models

from memory.models.base import Record


class OrgGroup(Record):
    """A group as admins know it. Its members and roles hang on Django's group, whose names are installation-wide."""

    group = models.OneToOneField(Group, models.CASCADE, related_name="org_group")
    org = models.ForeignKey("memory.Scope", models.PROTECT, related_name="+", help_text="An org, or `global`.")
    name = models.CharField(max_length=100)
    provider_group = models.CharField(max_length=200, blank=True, help_text="The OIDC provider's name for it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["org", "name"], name="one_group_per_name")]
