"""Every URL, with every role, an outsider and nobody at all."""

import pkgutil
import re
from importlib import import_module

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from harocue_site.api import api
from tests.cast import WEB, visit_link
from tests.site.walk import stops
from tests.site.walk.route import ANYONE, INSPECTORS, NOOR, READERS, STRANGERS

STOPS = [
    stop
    for module in pkgutil.iter_modules(stops.__path__)
    for stop in import_module(f"{stops.__name__}.{module.name}").STOPS
]
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
FOR_PROGRAMS = ("api/", "mem0/")


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = f"{prefix}{pattern.pattern}".replace("<uuidstr:", "<uuid:")  # Ninja's name for it
        yield from routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def test_no_url_is_missing_from_the_walk():
    assert set(routes(get_resolver().url_patterns)) == {stop.route for stop in STOPS}


def test_no_api_operation_is_missing_from_the_walk():
    offered = {(method, path) for path, methods in api.get_openapi_schema()["paths"].items() for method in methods}
    assert offered - {(stop.method.lower(), PARAMETER.sub(r"{\1}", f"/{stop.route}")) for stop in STOPS} == set()


def member_in(team, role):
    if role in ("acting delegate", "link"):
        return team.delegate.acting_for(NOOR)
    return None if role == "anonymous" else getattr(team, role)


def strangers_at(stop):
    """On mem0's routes a delegate needs no header: it acts for whomever a call names."""
    if stop.route.startswith(FOR_PROGRAMS):
        return {"acting delegate"} if stop.route.startswith("mem0/") else STRANGERS - {"link"}
    return {"link"}


def visit(team, role, stop, prepared):
    member = member_in(team, role)
    sent = {"query_params": prepared.get("query")}
    if stop.method != "GET":
        sent["data"] = prepared.get("body", {})
    if stop.route.startswith(FOR_PROGRAMS):
        scheme = "Token" if stop.route.startswith("mem0/") else "Bearer"
        client = Client(headers=member and {"Authorization": f"{scheme} {member.token}", **member.headers})
        sent |= {} if stop.method == "GET" else {"content_type": "application/json"}
    else:
        client = visit_link(member.post("/links")) if role == "link" else member.pages if member else Client()
    path = PARAMETER.sub(lambda found: str(prepared[found[1]]), f"/{stop.route}")
    return getattr(client, stop.method.lower())(path, **sent)


def is_refusal(response, role):
    if role in ("anonymous", "link"):
        refused = (403, 404) if role == "link" else (401, 404)
        return response.status_code in refused or response.get("Location", "").startswith("/sign-in?next=")
    return response.status_code in (403, 404)


@pytest.mark.parametrize("stop", STOPS, ids=lambda stop: f"{stop.method} /{stop.route}")
def test_each_role_gets_what_it_may_and_no_more(team, stop):
    team.claim_id = team.admit(WEB, "The servedword ships on Tuesdays.")
    team.candidate = team.agent.propose(WEB, "A waitingword stays unread.")
    prepared = None
    # Where the outsider is let in, a stranger may be or not. If that changes nothing, it is still tried for leaks.
    either_way = strangers_at(stop) - stop.allowed if "outsider" in stop.allowed else set()
    visitors = (ANYONE | strangers_at(stop)) - (set() if stop.method == "GET" else either_way)
    for role in [*sorted(visitors - stop.allowed), *sorted(stop.allowed)]:
        prepared = stop.prepare(team) if prepared is None else prepared
        response = visit(team, role, stop, prepared)
        content = response.getvalue()
        if role in stop.allowed:
            assert response.status_code < 400, (role, content)
            assert not is_refusal(response, role), role
            prepared = prepared if stop.method == "GET" else None
        elif role in either_way:
            assert response.status_code < 500, role
        else:
            assert is_refusal(response, role), (role, response.status_code)
        assert role in READERS or b"servedword" not in content, role
        assert role in INSPECTORS or b"waitingword" not in content, role
