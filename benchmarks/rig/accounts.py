from memory.accounts.grants import Grant, grant_role
from memory.accounts.lifecycle import NewAccount, create_account
from memory.models import Account, Role, Scope


def add_account(name: str, role: Role, scope: Scope, admin: Account) -> Account:
    """A reviewer is a person, and any other an agent."""
    kind = Account.Kind.PERSON if role == Role.REVIEWER else Account.Kind.AGENT
    account = create_account(NewAccount(name=name, kind=kind, org=(scope.org or scope).key), actor=admin).account
    grant_role(Grant(account=name, role=role, scope=scope.key), actor=admin)
    return account
