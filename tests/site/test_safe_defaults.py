import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from memory.models import Token
from tests.cast import PASSWORD


def sign_in(client, name, password):
    return client.post("/sign-in", {"username": name, "password": password})


def test_a_token_is_stored_only_as_a_hash(team):
    assert team.root.token[3:-4] not in str(list(Token.objects.values()))


def test_a_request_without_a_live_token_is_told_so(team, client):
    for headers in ({}, {"Authorization": "Bearer hc_wrong"}, {"Authorization": f"Basic {team.agent.token}"}):
        response = client.get("/api/v1/claims", headers=headers)
        assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_session_is_no_credential_for_the_api(team):
    assert team.reviewer.pages.get("/api/v1/claims").status_code == 401


def test_a_token_past_its_rate_is_told_when_to_come_back(team, settings, time_machine):
    settings.HAROCUE_RATE_LIMIT = 2
    time_machine.move_to("2090-01-01 00:00:45Z", tick=False)
    answers = [team.agent.call("GET", "/scopes") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert answers[-1]["Retry-After"] == "15"
    assert team.reviewer.status("GET", "/scopes") == 200


def test_five_wrong_passwords_pause_signing_in(team, client):
    for _ in range(5):
        sign_in(client, team.reviewer.name, "a guess")
    assert sign_in(client, team.reviewer.name, PASSWORD).status_code == 429
    assert sign_in(client, team.auditor.name, PASSWORD).status_code == 302


def test_a_form_without_its_csrf_token_is_refused(team):
    assert sign_in(Client(enforce_csrf_checks=True), team.reviewer.name, PASSWORD).status_code == 403


def test_pages_allow_no_inline_script_and_are_not_cached(team):
    response = team.reviewer.pages.get("/")
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert "no-store" in response["Cache-Control"]


def test_bootstrap_refuses_a_second_time(team):
    with pytest.raises(CommandError, match="first admin"):
        call_command("bootstrap")
