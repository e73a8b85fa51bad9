"""Requests made up from our own OpenAPI description never end in a 500. `make fuzz` runs it."""

import json
import socket

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from pydantic_core import to_json

from harocue_site.api import api
from memory.models import Role
from tests.cast import ORG, RULES, USERS, WEB

pytestmark = pytest.mark.fuzz

DESCRIPTION = json.loads(to_json(api.get_openapi_schema()))
OPERATIONS = [(method, path) for path, methods in DESCRIPTION["paths"].items() for method in methods]


@pytest.fixture(scope="module")
def schema():
    loaded = schemathesis.openapi.from_dict(DESCRIPTION)
    loaded.app = get_wsgi_application()
    return loaded


def no_such_host(*args, **kwargs):
    raise socket.gaierror


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_made_up_request_is_a_server_error(team, jobs, monkeypatch, schema, method, path):
    caller = team.add("all-rounder", **{role: [ORG, USERS] for role in Role.values})
    real = {
        "scope": WEB,
        "org": ORG,
        "account": team.agent.name,
        "name": team.agent.name,
        "claim_id": team.admit(WEB, RULES[0]),
        "candidate_id": team.agent.propose(WEB, RULES[1])["id"],
    }
    # A made-up webhook must reach nobody.
    jobs.hold()
    monkeypatch.setattr(socket, "getaddrinfo", no_such_host)
    operation = schema[path][method]

    @given(st.one_of(*(operation.as_strategy(mode) for mode in schemathesis.GenerationMode)), st.booleans())
    @settings(
        max_examples=15,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def answers(case, with_real_names):
        """A made-up name ends at the first look-up, so half of the requests carry real ones."""
        for part in (case.path_parameters, case.query, case.body):
            if with_real_names and isinstance(part, dict):
                part.update({name: real[name] for name in real.keys() & part.keys()})
        headers = {"Authorization": f"Bearer {caller.token}"}
        response = case.call(base_url="http://localhost", headers=headers, params={"wait": 0})
        assert response.status_code < 500, case.as_curl_command()

    answers()
