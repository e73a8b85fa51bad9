"""What the tests of access do again and again."""

from memory.models import Event
from tests.cast import ORG


def grant(by, account, role, scope):
    return by.call("POST", "/grants", {"account": account.name, "role": role, "scope": scope})


def revoke(by, account, role, scope):
    return by.call("POST", "/grants/revoke", {"account": account.name, "role": role, "scope": scope})


def make_group(by, name="crew", *, org=ORG, members=(), provider_group="", **roles):
    """Gives the group's path in the API."""
    path = "/groups/" + by.post("/groups", {"org": org, "name": name, "provider_group": provider_group})["id"]
    for role, scope in roles.items():
        by.post(f"{path}/grants", {"role": role, "scope": scope})
    for member in members:
        by.post(f"{path}/members", {"account": member.name})
    return path


def told(member):
    """Their notices, oldest first."""
    return [notice["text"] for notice in reversed(member.all("/notices"))]


def events(prefix):
    return list(Event.objects.filter(action__startswith=prefix).order_by("pk"))
