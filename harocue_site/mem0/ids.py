"""mem0's ids as scopes."""

from django.utils.translation import gettext as _
from pydantic import field_validator

from memory.access import Access, Right
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Name
from memory.models import Account, Scope
from memory.scopes.tree import find_scope, make_personal_key
from memory.scopes.unnamed import PREFIXES


class Ids(Input):
    user_id: Name | None = None
    app_id: Name | None = None
    agent_id: Name | None = None
    run_id: Name | None = None

    @field_validator("user_id", "app_id", "agent_id", "run_id", mode="before")
    @classmethod
    def _take_numbers(cls, value: object) -> object:
        return str(value) if type(value) is int else value

    def personal(self, account: Account) -> str | None:
        if not self.user_id:
            return None
        key = make_personal_key(get_org_key(account), self.user_id)
        if key.partition("/")[2].startswith(tuple(PREFIXES.values())):
            raise InvalidError("user_id", _("Names that open with “(agent)” or “(run)” are kept for agents and runs."))
        return key

    def project(self, account: Account) -> str | None:
        return self.app_id and f"project:{get_org_key(account).removeprefix('org:')}/{self.app_id}"

    def scope(self, account: Account) -> str:
        """The key of the scope that a call with these ids writes to."""
        if key := self.personal(account) or self.project(account):
            return key
        for field, prefix in PREFIXES.items():
            if name := getattr(self, field):
                return _find_only_project(account) or make_personal_key(get_org_key(account), prefix + name)
        raise InvalidError("filters", _("Name a user_id, an agent_id, a run_id or an app_id."))

    @property
    def is_run_alone(self) -> bool:
        return bool(self.run_id and not (self.user_id or self.app_id))


def derive_ids(scope: Scope) -> dict[str, str]:
    """The id that names a scope. An org and `global` have none."""
    name = scope.key.partition("/")[2]
    if not scope.is_personal:
        return {"app_id": name} if scope.kind == Scope.Kind.PROJECT else {}
    kept_for = ((field, name.removeprefix(prefix)) for field, prefix in PREFIXES.items() if name.startswith(prefix))
    return dict(kept_for) or {"user_id": name}


def get_org_key(account: Account) -> str:
    if account.org is None:
        raise InvalidError("api_key", _("The account must belong to an organization."))
    return account.org.key


def _find_only_project(account: Account) -> str | None:
    """The project of a key that reaches one project and no personal scope, which is all that it can mean."""
    access, users = Access(account), find_scope(get_org_key(account).replace("org:", "users:", 1))
    if access.roles_on(users) or access.is_delegate_in(users):
        return None
    projects = access.scopes(Right.READ, Right.PROPOSE).filter(kind=Scope.Kind.PROJECT)[:2]
    return projects[0].key if len(projects) == 1 else None
