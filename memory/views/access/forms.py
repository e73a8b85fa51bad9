"""The forms for scopes, accounts, groups and tokens."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from memory.access import AGENT_ROLES, Access, Right
from memory.accounts.custody import find_known_accounts
from memory.accounts.groups import find_known_groups
from memory.models import Account, OrgGroup, Role, Scope
from memory.scopes.tree import list_lineage_keys
from memory.views.forms import (
    FilterForm,
    OpenChoiceField,
    PageForm,
    SuggestingInput,
    list_scope_choices,
    make_text_area,
)

MOST_CHOICES = 200
NAME_INPUT = forms.TextInput({"autocomplete": "off", "autocapitalize": "none"})
WITH_PEOPLE = _("The agent may also remember and recall things about individual people")

ROLE_HELP = {
    Role.READER: _("reads and recalls the memories in use"),
    Role.PROPOSER: _("proposes memories"),
    Role.RECORDER: _("stores evidence for agents to quote"),
    Role.DELEGATE: _("lets an application act for people who have no account"),
    Role.DESIGNER: _("writes shared memories by hand"),
    Role.REVIEWER: _("approves or rejects candidates"),
    Role.AUDITOR: _("reads everything and settles incidents"),
    Role.ADMIN: _("manages access and policy, and reads no memory"),
}


def list_role_choices(*, for_agent: bool = False) -> list[tuple[str, str]]:
    return [
        (role, _("%(role)s: %(words)s") % {"role": role.label, "words": words})
        for role, words in ROLE_HELP.items()
        if role in AGENT_ROLES or not for_agent
    ]


def list_managed_scopes(access: Access, *kinds: str) -> list[Scope]:
    """The scopes to offer this admin: by default all but single people's, and never archived ones."""
    managed = access.scopes(Right.MANAGE).filter(kind__in=kinds or set(Scope.Kind) - {Scope.Kind.USER})
    return list(managed.active().order_by("org__key", "key")[:MOST_CHOICES])


def suggest_scopes(field: forms.Field, access: Access, current: str | None = None) -> None:
    """Use a select, unless there are too many scopes for one or it would lack the `current` key."""
    choices = list_scope_choices(list_managed_scopes(access))
    if len(choices) < MOST_CHOICES and (not current or current in dict(choices)):
        field.widget = forms.Select(choices=[("", _("Choose a scope")), *choices])
    else:
        field.widget = SuggestingInput(choices)


def suggest_accounts(field: forms.Field, access: Access, scope: Scope) -> None:
    accounts = find_known_accounts(access).filter(is_active=True)
    newest = (accounts.filter(org=scope.org_id) if scope.org_id else accounts).order_by("-created_at")
    field.widget = SuggestingInput((each.name, each.get_kind_display()) for each in newest[:MOST_CHOICES])


class InOrgForm(PageForm):
    """Asks which org a new account or group belongs to, if this admin manages more than one."""

    org = OpenChoiceField(label=_("Belongs to"))

    def __init__(self, *args: Any, access: Access, near: str | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.orgs = list_managed_scopes(access, Scope.Kind.ORG) + list_managed_scopes(access, Scope.Kind.GLOBAL)
        preferred = [org for org in self.orgs if near and org.org_id and org.key in list_lineage_keys(near)]
        self.initial["org"] = next((org.key for org in preferred + self.orgs), "")
        is_a_choice = len(self.orgs) > 1
        self.fields["org"].widget = (
            forms.Select(choices=list_scope_choices(self.orgs)) if is_a_choice else forms.HiddenInput()
        )
        if "scope" in self.fields:
            suggest_scopes(self.fields["scope"], access)


class AddressForm(PageForm):
    email = forms.EmailField(label=_("E-mail (optional)"), max_length=254, required=False)


class PersonForm(AddressForm, InOrgForm):
    name = forms.CharField(
        label=_("Name"), max_length=150, widget=NAME_INPUT, help_text=_("They sign in with it. Use no spaces.")
    )
    role = forms.ChoiceField(
        label=_("First role"), choices=lambda: [("", _("None yet")), *list_role_choices()], required=False
    )
    scope = forms.CharField(
        label=_("Where the role applies"), required=False, help_text=_("If you choose none: their whole organization.")
    )
    with_scope = forms.BooleanField(label=_("Let them see and manage what is remembered about them"), required=False)

    field_order = ["name", "email"]


class LifetimeForm(PageForm):
    days = forms.ChoiceField(
        label=_("The token expires"),
        choices=[
            (7, _("In a week")),
            (30, _("In 30 days")),
            (90, _("In 90 days")),
            (365, _("In a year")),
            ("", pgettext_lazy("expires", "Never")),
        ],
        initial=90,
        required=False,
    )


class AgentForm(LifetimeForm, InOrgForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=150,
        widget=NAME_INPUT,
        help_text=_("Each agent earns its own trust, so give each its own account."),
    )
    scope = forms.CharField(label=_("Where it may propose and read (optional)"), required=False)
    with_people = forms.BooleanField(label=WITH_PEOPLE, required=False)

    field_order = ["name", "org", "scope", "with_people"]


class TokenForm(LifetimeForm):
    label = forms.CharField(label=_("What it is for (optional)"), max_length=200, required=False)

    field_order = ["label"]


class RotationForm(PageForm):
    overlap_hours = forms.ChoiceField(
        label=_("The old token stops working"),
        choices=[(0, _("At once")), (1, _("In an hour")), (24, _("In a day")), (168, _("In a week"))],
        required=False,
    )


class SuspensionForm(PageForm):
    note = forms.CharField(
        label=_("Reason, for the ledger (optional)"), max_length=2000, required=False, widget=make_text_area()
    )


class NameSearch(FilterForm):
    q = forms.CharField(label=_("Search by name"), max_length=200, widget=forms.SearchInput)


class AccountFilters(NameSearch):
    kind = forms.ChoiceField(label=_("Kind"), choices=[("", _("People and agents")), *Account.Kind.choices])


class GroupForm(PageForm):
    name = forms.CharField(label=_("Name"), max_length=100)
    provider_group = forms.CharField(
        label=_("Follows the provider's group (optional)"),
        max_length=200,
        required=False,
        help_text=_("The group's name or id, exactly as the provider sends it. People join and leave at each sign-in."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not (settings.HAROCUE_OIDC_ISSUER or self.initial.get("provider_group")):
            self.hide("provider_group")


class NewGroupForm(GroupForm, InOrgForm):
    field_order = ["name", "provider_group"]


class MemberForm(PageForm):
    account = forms.CharField(label=_("Person or agent"), max_length=150)

    def __init__(self, *args: Any, access: Access, scope: Scope, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        suggest_accounts(self.fields["account"], access, scope)


class GrantForm(PageForm):
    """Asks for whichever of the holder and the scope the page has not fixed."""

    account = forms.CharField(label=_("Person or agent"), max_length=150, required=False)
    group = forms.UUIDField(label=_("Or a group"), required=False)
    role = forms.ChoiceField(label=_("Role"), choices=list_role_choices)
    scope = forms.CharField(
        label=_("Where the role applies"),
        help_text=_("A role in an organization covers its projects. To cover its people, choose “People of…” too."),
    )

    @classmethod
    def for_scope(cls, access: Access, scope: Scope) -> "GrantForm":
        form = cls(initial={"scope": scope.key})
        form.hide("scope", "group")
        suggest_accounts(form.fields["account"], access, scope)
        groups = find_known_groups(access).filter(org__key__in=list_lineage_keys(scope.key)).order_by("name")
        if choices := [(group.pk, f"{group.name} ({group.org.label})") for group in groups]:
            form.fields["group"].widget = forms.Select(choices=[("", ""), *choices])
        return form

    @classmethod
    def for_holder(cls, access: Access, holder: Account | OrgGroup) -> "GrantForm":
        form = cls(initial={"account": holder.name} if isinstance(holder, Account) else {"group": holder.pk})
        form.hide("account", "group")
        is_agent = isinstance(holder, Account) and not holder.is_person
        form.fields["role"].widget = forms.Select(choices=list_role_choices(for_agent=is_agent))
        suggest_scopes(form.fields["scope"], access)
        return form

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["account"]) == bool(self.cleaned_data["group"]):
            self.add_error("account", _("Name either an account or a group."))


class ScopeNameForm(PageForm):
    name = forms.CharField(label=_("Name"), max_length=100, help_text=_("Shown on the pages. You can change it later."))


class NewScopeForm(ScopeNameForm):
    key = forms.CharField(
        label=_("Short name for programs (optional)"),
        max_length=63,
        required=False,
        widget=NAME_INPUT,
        help_text=_(
            "Letters, digits, dots and hyphens. It cannot be changed. If left blank, it is made from the name."
        ),
    )


class PersonalScopeForm(PageForm):
    name = forms.CharField(
        label=_("The person's id"), max_length=200, help_text=_("Exactly as your application sends it, such as mei.")
    )


class OwnerForm(PageForm):
    owner = forms.CharField(
        label=_("Owner"),
        max_length=150,
        required=False,
        help_text=_("A person of this organization. Leave it blank for no owner."),
    )


class PasswordForm(PageForm):
    password = forms.CharField(
        label=_("New password"),
        max_length=200,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password", "minlength": 10}),
        help_text=_("At least 10 characters, and not a common one."),
    )
    again = forms.CharField(
        label=_("The same again"), strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["password"] != self.cleaned_data["again"]:
            self.add_error("again", _("The two passwords differ."))


class PasswordChangeForm(PasswordForm):
    current = forms.CharField(
        label=_("Current password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    field_order = ["current"]
