"""The admin's pages with 100,000 personal scopes, against a hundredth of that."""

from django.db import connection
from django.test import Client

from benchmarks.figures import Figure, median_ms
from memory.accounts.grants import Grant, grant_role
from memory.accounts.lifecycle import NewAccount, bootstrap, create_account
from memory.models import Scope
from memory.scopes.tree import create_scope

FEW, MANY = 1_000, 100_000
PAGES = {
    "tree and grid": "/scopes?scope=users:acme",
    "list of personal scopes": "/scopes?scope=users:acme&show=personal",
    "policy": "/scopes/policy?scope=user:acme/p7",
}


def measure() -> list[Figure]:
    root = bootstrap().account
    for key in ("org:acme", "project:acme/web"):
        create_scope(key, actor=root)
    admin = create_account(NewAccount(name="adam", kind="person", org="org:acme"), actor=root).account
    grant_role(Grant(account="adam", role="admin", scope="org:acme"), actor=root)
    client = Client(headers={"Host": "localhost"})
    client.force_login(admin, "django.contrib.auth.backends.ModelBackend")
    few, many = _times(client, range(FEW)), _times(client, range(FEW, MANY))
    return [
        Figure(
            f"Scopes and access, {name}, at {MANY:,} personal scopes against {FEW:,}",
            many[name] / few[name],
            at_most=2,
            detail=f"{many[name]:.0f} ms against {few[name]:.0f} ms",
        )
        for name in PAGES
    ]


def _times(client: Client, numbers: range) -> dict[str, float]:
    users = Scope.objects.get(key="users:acme")
    scopes = (Scope(key=f"user:acme/p{each}", kind=Scope.Kind.USER, parent=users, org=users.org) for each in numbers)
    Scope.objects.bulk_create(scopes, batch_size=2000)
    if connection.vendor == "postgresql":  # it analyses by itself in time; nothing analyses an SQLite file
        connection.cursor().execute("ANALYZE")

    def show(path: str) -> None:
        assert client.get(path).status_code == 200

    return {name: median_ms(lambda path=path: show(path), repeats=15) for name, path in PAGES.items()}
