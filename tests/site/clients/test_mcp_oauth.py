"""MCP hosts that connect by OAuth."""

import asyncio
import hashlib
from base64 import urlsafe_b64encode
from datetime import timedelta

import httpx
import httpx2
import pytest
import time_machine
from django.utils import timezone
from mcp import Client
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

from approvals.models import Candidate
from harocue_site.tasks import delete_unused_oauth_clients
from memory.accounts.credentials import reset_credentials
from memory.accounts.suspension import suspend
from memory.models import OAuthClient, Token
from tests.cast import ANA, RULES

BACK, VERIFIER = "https://host.example/back", "v" * 50
CHALLENGE = urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")


def answer_consent(member, page, answer="allow"):
    return httpx.URL(member.pages.post(page, {"answer": answer})["Refresh"].removeprefix("0; url="))


def test_the_sdk_s_client_connects_and_an_owner_s_token_has_only_an_agent_s_authority(team, address):
    owner = team.owner

    def act_as_browser(url):
        to_server = httpx.get(url).headers["Location"]
        consent = httpx.get(to_server).headers["Location"]
        assert "Connect “Desk host”?" in owner.pages.get(consent).text
        httpx.get(answer_consent(owner, consent))

    async def remember():
        browsing = []

        async def open_url(url):
            browsing.append(asyncio.create_task(asyncio.to_thread(act_as_browser, url)))

        async with (
            asyncio.timeout(120),
            httpx2.AsyncClient(auth=BrowserAuth("Desk host", open_url=open_url), timeout=60) as http,
            Client(streamable_http_client(f"{address}/mcp", http_client=http)) as client,
        ):
            said = {"scope": ANA, "text": RULES[0], "evidence": RULES[0], "origin": "user", "source_id": "chat"}
            return (await client.call_tool("remember", said)).structured_content

    proposed = asyncio.run(remember())
    assert (proposed["outcome"], Candidate.objects.get().authority) == ("queued", "agent")
    assert "Desk host" in owner.pages.get("/profile").text


class Host:
    def __init__(self, http):
        self.http = http
        registered = http.post("/register", json={"redirect_uris": [BACK], "client_name": "<b>Host</b>"}).json()
        self.credentials = {name: registered[name] for name in ("client_id", "client_secret")}

    def authorize(self, **changed):
        query = {"response_type": "code", "code_challenge": CHALLENGE, "redirect_uri": BACK, "state": "s"}
        return self.http.get("/authorize", params=query | {"client_id": self.credentials["client_id"]} | changed)

    def get_code(self, member):
        return answer_consent(member, self.authorize().headers["Location"]).params["code"]

    def redeem(self, code, **changed):
        form = {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER, "redirect_uri": BACK}
        return self.http.post("/token", data=form | self.credentials | changed).json()

    def refresh(self, token):
        form = {"grant_type": "refresh_token", "refresh_token": token}
        return self.http.post("/token", data=form | self.credentials).json()

    def status(self, tokens, path="/mcp", **headers):
        headers |= {"Authorization": f"Bearer {tokens['access_token']}", "Accept": "application/json"}
        return self.http.post(path, json={"jsonrpc": "2.0", "id": 1, "method": "ping"}, headers=headers).status_code


@pytest.fixture
def host(address):
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as http:
        yield Host(http)


def test_a_code_works_once_and_only_with_its_proof_key_and_client(team, host):
    code = host.get_code(team.reviewer)
    assert host.refresh(code)["error"] == "invalid_grant"
    assert host.redeem(code, code_verifier="w" * 50)["error"] == "invalid_grant"
    assert host.redeem(code, client_secret="guess")["error"] == "invalid_client"
    assert Host(host.http).redeem(code)["error"] == "invalid_grant"
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        assert host.redeem(code)["error"] == "invalid_grant"
    assert host.status(host.redeem(code)) == 200
    assert host.redeem(code)["error"] == "invalid_grant"


def test_a_reviewer_s_token_opens_nothing_but_mcp(team, host):
    tokens = host.redeem(host.get_code(team.reviewer))
    assert [host.status(tokens, path) for path in ("/api/v1/recall", "/mem0/v1/memories/")] == [401, 401]
    assert host.status(tokens, **{"On-Behalf-Of": ANA}) == 403
    assert team.reviewer.status("POST", f"/tokens/{Token.objects.get(oauth_client__isnull=False).pk}/rotate") == 409


def test_a_token_lasts_an_hour_and_its_refresh_token_works_once(team, host):
    first = host.redeem(host.get_code(team.reader))
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        assert host.status(first) == 401
        second = host.refresh(first["refresh_token"])
        assert (host.status(second), host.refresh(first["refresh_token"])["error"]) == (200, "invalid_grant")
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert host.refresh(second["refresh_token"])["error"] == "invalid_grant"


@pytest.mark.parametrize("ended_by", ["host", "reset", "suspension"])
def test_an_ended_connection_cannot_be_refreshed(team, host, ended_by):
    tokens = host.redeem(host.get_code(team.reader))
    if ended_by == "host":
        host.http.post("/revoke", data={"token": tokens["refresh_token"]} | host.credentials)
    elif ended_by == "reset":
        reset_credentials("rita", actor=team.admin.account)
    else:
        suspend(team.reader.account, actor=team.admin.account)
    assert (host.status(tokens), host.refresh(tokens["refresh_token"])["error"]) == (401, "invalid_grant")


def test_no_code_without_consent_or_for_another_address_or_resource(team, host):
    consent = host.authorize().headers["Location"]
    assert "&lt;b&gt;Host" in team.reader.pages.get(consent).text
    assert dict(answer_consent(team.reader, consent, "refuse").params) == {"state": "s", "error": "access_denied"}
    assert team.reader.pages.post(f"{consent}x", {"answer": "allow"}).status_code == 409
    assert host.authorize(redirect_uri="https://elsewhere.example/").status_code == 400
    assert host.authorize(client_id="not an id").status_code == 400
    assert "error=invalid_target" in host.authorize(resource="https://elsewhere.example/mcp").headers["Location"]
    assert not Token.objects.filter(oauth_client__isnull=False).exists()


def test_unsafe_registrations_are_refused_and_unused_ones_deleted(team, host):
    for uri, status in (("javascript:alert(1)", 400), ("http://host.example/", 400), ("editor://mcp/back", 201)):
        assert host.http.post("/register", json={"redirect_uris": [uri]}).status_code == status
    for name in ("x" * 9_000, "a\0b"):
        assert host.http.post("/register", json={"redirect_uris": [BACK], "client_name": name}).status_code == 400
    host.get_code(team.reader)
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        delete_unused_oauth_clients()
    assert str(OAuthClient.objects.get().pk) == host.credentials["client_id"]
