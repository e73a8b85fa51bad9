"""Every URL, with every role, an outsider and nobody at all."""

import pkgutil
import re
from importlib import import_module

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from harocue_site.api import api
from tests.cast import WEB
from tests.site.walk import stops
from tests.site.walk.route import ANYONE, INSPECTORS, READERS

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


def visit(team, role, stop, prepared):
    member = None if role == "anonymous" else getattr(team, role)
    sent = {"query_params": prepared.get("query")}
    if stop.method != "GET":
        sent["data"] = prepared.get("body", {})
    if stop.route.startswith(FOR_PROGRAMS):
        scheme = "Token" if stop.route.startswith("mem0/") else "Bearer"
        client = Client(headers=member and {"Authorization": f"{scheme} {member.token}"})
        sent |= {} if stop.method == "GET" else {"content_type": "application/json"}
    else:
        client = member.pages if member else Client()
    path = PARAMETER.sub(lambda found: str(prepared[found[1]]), f"/{stop.route}")
    return getattr(client, stop.method.lower())(path, **sent)


def is_refusal(response, role):
    if role == "anonymous":
        return response.status_code in (401, 404) or response.get("Location", "").startswith("/sign-in?next=")
    return response.status_code in (403, 404)


@pytest.mark.parametrize("stop", STOPS, ids=lambda stop: f"{stop.method} /{stop.route}")
def test_each_role_gets_what_it_may_and_no_more(team, stop):
    team.claim_id = team.admit(WEB, "The servedword ships on Tuesdays.")
    team.candidate = team.agent.propose(WEB, "A waitingword stays unread.")
    prepared = None
    for role in [*sorted(ANYONE - stop.allowed), *sorted(stop.allowed)]:
        prepared = stop.prepare(team) if prepared is None else prepared
        response = visit(team, role, stop, prepared)
        content = response.getvalue()
        if role in stop.allowed:
            assert response.status_code < 400, (role, content)
            assert not is_refusal(response, role), role
            prepared = prepared if stop.method == "GET" else None
        else:
            assert is_refusal(response, role), (role, response.status_code)
        assert role in READERS or b"servedword" not in content, role
        assert role in INSPECTORS or b"waitingword" not in content, role
