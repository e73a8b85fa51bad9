"""Signing in through a provider."""

from threading import Thread

import httpx
import pytest
from django.test import Client

from memory.models import Account
from tests.cast import ORG, OTHER_ORG, WEB
from tests.memory.accounts.doings import events, make_group, revoke, told
from tests.site.oidc_provider import CLIENT_ID, CLIENT_SECRET, Provider

PAT = {"sub": "u-1", "preferred_username": "pat", "email": "pat@example.com", "email_verified": True}


@pytest.fixture
def provider(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Provider() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.HAROCUE_OIDC_ISSUER, settings.HAROCUE_OIDC_ORG = server.url, ORG
        settings.HAROCUE_OIDC_CLIENT_ID, settings.HAROCUE_OIDC_CLIENT_SECRET = CLIENT_ID, CLIENT_SECRET
        yield server
        server.shutdown()


def way_back(client, **form):
    """Goes to the provider, and gives the URL to which it sends the browser back."""
    url = client.post("/sign-in/oidc", form)["Refresh"].removeprefix("0; url=")
    return httpx.get(url, trust_env=False, verify=False).headers["Location"]


def arrive(provider, claims, client=None, **form):
    provider.claims, client = claims, client or Client()
    return client.get(way_back(client, **form))


def signed_in_as(answer):
    page = answer.client.get("/profile")
    return page.context["account"].name if page.status_code == 200 else None


def members(team, group):
    return [each["name"] for each in team.root.all(f"{group}/members")]


def test_without_its_settings_there_is_no_button_and_no_route(db):
    assert "oidc" not in Client().get("/sign-in").text
    assert Client().post("/sign-in/oidc").status_code == 404


def test_a_newcomer_gets_an_account_with_no_role_and_is_known_again_by_subject_alone(team, provider):
    answer = arrive(provider, PAT, next="/notices")
    assert (answer.url, signed_in_as(answer)) == ("/notices", "pat")
    account = team.admin.get("/accounts/pat")
    assert (account["org"], account["email"], account["roles"]) == (ORG, "pat@example.com", [])
    answer = arrive(provider, PAT | {"preferred_username": "adam"}, next="https://elsewhere.example/")
    assert (answer.url, signed_in_as(answer)) == ("/", "pat")
    assert [each.details for each in events("account.signed_in")] == [{"method": "oidc"}] * 2


def test_membership_follows_the_provider_at_each_sign_in(team, provider):
    followed = make_group(team.admin, "reviewers", provider_group="eng", reviewer=WEB)
    by_hand = make_group(team.admin, "readers", reader=WEB)
    foreign = make_group(team.outsider, org=OTHER_ORG, provider_group="eng", reader=OTHER_ORG)
    arrive(provider, PAT | {"groups": ["eng", "readers"]})
    assert [members(team, each) for each in (followed, by_hand, foreign)] == [["pat"], [], []]

    team.admin.post(f"{by_hand}/members", {"account": "pat"})
    provider.in_id_token = {"groups": "eng"}
    arrive(provider, PAT)
    assert members(team, followed) == ["pat"]
    provider.in_id_token = {}
    arrive(provider, PAT)
    assert [members(team, each) for each in (followed, by_hand)] == [[], ["pat"]]
    assert [each.action for each in events("group.member") if not each.actor] == [
        "group.member_added",
        "group.member_removed",
    ]


def test_neither_a_name_nor_an_address_leads_into_an_account_that_exists(team, provider):
    team.admin.ok("PUT", "/me/email", {"email": "adam@example.com"})
    answer = arrive(provider, PAT | {"preferred_username": "adam"})
    assert (answer.status_code, signed_in_as(answer)) == (409, None)
    for number, verified in enumerate([False, True]):
        claims = {"sub": f"u{number}", "preferred_username": f"Eve {number}", "email_verified": verified}
        assert signed_in_as(arrive(provider, claims | {"email": "adam@example.com"})) == f"Eve-{number}"
    assert Account.objects.get(name="Eve-0").email == ""


def test_a_signed_in_person_connects_their_identity_and_nobody_else_can_then(team, provider):
    assert arrive(provider, PAT, team.reader.pages).url == "/profile"
    assert signed_in_as(arrive(provider, PAT)) == "rita"
    assert arrive(provider, PAT, team.admin.pages).status_code == 409
    team.admin.post("/accounts/rita/reset")
    assert signed_in_as(arrive(provider, PAT)) == "pat"


def test_a_suspended_account_is_refused(team, provider):
    arrive(provider, PAT)
    team.admin.post("/accounts/pat/standing", {"suspended": True})
    answer = arrive(provider, PAT)
    assert (answer.status_code, "suspended" in answer.text, signed_in_as(answer)) == (403, True, None)


def test_the_provider_cannot_remove_the_last_admin(team, provider):
    group = make_group(team.admin, provider_group="ops", admin=ORG)
    arrive(provider, PAT | {"groups": ["ops"]}, team.admin.pages)
    assert revoke(team.admin, team.admin, "admin", ORG).status_code == 200
    assert signed_in_as(arrive(provider, PAT)) == "adam"
    assert members(team, group) == ["adam"]
    assert told(team.root) == ["The provider took adam out of crew, but the last admin stays."]


def test_an_answer_that_is_not_for_this_site_person_or_browser_signs_nobody_in(team, provider):
    for fault in ({"aud": "another"}, {"iss": "https://elsewhere.example"}, {"exp": 1}, {"sub": "u-2"}):
        provider.in_id_token = fault
        assert arrive(provider, PAT).status_code == 403, fault
    provider.in_id_token = {}
    assert Client().get(way_back(Client())).status_code == 403
    assert not Account.objects.filter(name="pat").exists()


def test_a_provider_that_fails_or_a_wrong_org_is_named(team, provider, settings):
    settings.HAROCUE_OIDC_ORG = "org:none"
    assert "HAROCUE_OIDC_ORG" in arrive(provider, PAT).text
    settings.HAROCUE_OIDC_ISSUER += "/no-such-realm"
    answer = Client().post("/sign-in/oidc")
    assert (answer.status_code, "provider cannot be reached" in answer.text) == (503, True)


def test_a_browser_gets_to_the_provider_and_back_under_the_content_security_policy(team, provider, browse):
    provider.claims = PAT
    page = browse(team.reader)
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("button", name="Continue with SSO").click()
    page.get_by_role("link", name="pat", exact=True).click()
    page.get_by_text("You can sign in with SSO.").wait_for()


@pytest.mark.parametrize(
    ("in_token", "email"),
    [({"tid": "t"}, "pat@example.com"), ({"tid": "t", "xms_edov": False}, ""), ({}, "")],
)
def test_entra_s_address_is_kept_without_email_verified(team, provider, in_token, email):
    provider.in_id_token = in_token
    arrive(provider, {name: value for name, value in PAT.items() if name != "email_verified"})
    assert (team.admin.get("/accounts/pat")["email"] or "") == email


def test_entra_s_groups_are_fetched_when_too_many_for_the_token_and_kept_if_that_fails(team, provider):
    group = make_group(team.admin, "reviewers", provider_group="id-250", reviewer=WEB)
    provider.in_id_token = {"tid": "t", "_claim_names": {"groups": "src1"}}
    provider.graph_groups = [f"id-{number}" for number in range(300)]
    assert signed_in_as(arrive(provider, PAT)) == "pat"
    provider.graph_groups = None
    refused = arrive(provider, PAT)
    assert (refused.status_code, signed_in_as(refused), members(team, group)) == (503, None, ["pat"])
