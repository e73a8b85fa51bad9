"""mem0's ids as scopes. A filter that is not understood is refused, never ignored."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from memory.core.errors import InvalidError
from memory.core.inputs import Input, Name, parse
from memory.models import Account
from memory.scopes.tree import personal_key


class Ids(Input):
    user_id: Name | None = None
    app_id: Name | None = None
    agent_id: Name | None = None
    run_id: Name | None = None

    def personal(self, account: Account) -> str | None:
        return self.user_id and personal_key(org_key(account), self.user_id)

    def project(self, account: Account) -> str | None:
        return self.app_id and f"project:{org_key(account).removeprefix('org:')}/{self.app_id}"

    def scope(self, account: Account) -> str:
        if key := self.personal(account) or self.project(account):
            return key
        raise InvalidError("filters", _("Name a user_id or an app_id."))

    def of_agent(self) -> Q:
        return Q(pipeline=self.agent_id) if self.agent_id else Q()


class Filtered(Ids):
    """Ids may come at the top, or inside `filters`, alone or under `AND`."""

    filters: dict[str, Any] = {}

    def ids(self) -> Ids:
        named = self.model_dump(include=set(Ids.model_fields), exclude_none=True)
        plain = {name: value for name, value in self.filters.items() if name != "AND"}
        clauses = self.filters.get("AND", [])
        if not (isinstance(clauses, list) and all(isinstance(clause, dict) for clause in clauses)):
            raise InvalidError("filters", _("AND takes a list of filters."))
        for name, value in (pair for clause in (plain, *clauses) for pair in clause.items()):
            if name not in Ids.model_fields or not isinstance(value, str) or named.setdefault(name, value) != value:
                raise InvalidError("filters", _("Only one exact user_id, app_id, agent_id and run_id are supported."))
        if "*" in named.values():
            raise InvalidError("filters", _("A wildcard is not supported."))
        return parse(Ids, named)


def org_key(account: Account) -> str:
    if account.org is None:
        raise InvalidError("api_key", _("The account must belong to an org."))
    return account.org.key
