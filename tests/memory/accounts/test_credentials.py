"""Tokens, invitations and passwords."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from memory.models import Account, Token
from tests.cast import ORG, PASSWORD, WEB
from tests.memory.accounts.doings import told

CHOSEN = "plum-lantern-gravel"


def works(token):
    return Client(headers={"Authorization": f"Bearer {token['token']}"}).get("/api/v1/me").status_code == 200


def link_for(by, name, **body):
    return urlsplit(by.post(f"/accounts/{name}/invitation", body)["url"]).path


def accept(link, password=CHOSEN, again=None):
    return Client().post(link, {"password": password, "again": again or password})


def signs_in(name, password):
    return Client().post("/sign-in", {"username": name, "password": password}).status_code == 302


def test_a_token_is_shown_once_and_works_until_it_expires_or_is_revoked(team, time_machine):
    path = f"/accounts/{team.agent.name}/tokens"
    brief, lasting = team.admin.post(path, {"days": 1, "label": "ci"}), team.admin.post(path)
    assert works(brief)
    for seen in (team.admin.get(path), team.admin.pages.get("/scopes/accounts/scout").text, Token.objects.values()):
        assert brief["token"] not in str(seen)
    time_machine.move_to(timezone.now() + timedelta(days=1, seconds=1))
    assert (works(brief), works(lasting)) == (False, True)
    assert team.admin.post(f"/tokens/{lasting['id']}/revoke")["is_live"] is False
    assert not works(lasting)
    assert team.admin.status("POST", f"/tokens/{lasting['id']}/rotate") == 409


def test_rotation_keeps_the_label_and_lifetime_and_the_old_token_for_the_overlap_only(team, time_machine):
    first = team.admin.post(f"/accounts/{team.agent.name}/tokens", {"days": 30, "label": "ci"})
    time_machine.move_to(timezone.now() + timedelta(days=29))
    second = team.admin.post(f"/tokens/{first['id']}/rotate", {"overlap_hours": 1})
    assert (works(first), works(second), second["label"]) == (True, True, "ci")
    assert team.admin.status("POST", f"/tokens/{first['id']}/rotate") == 409
    time_machine.shift(timedelta(days=29))
    assert (works(first), works(second)) == (False, True)
    third = team.admin.post(f"/tokens/{second['id']}/rotate")
    assert (works(second), works(third)) == (False, True)


def test_only_a_person_issues_their_own_tokens_and_an_agent_cannot_prolong_itself(team):
    own = team.reader.post("/accounts/rita/tokens")
    assert works(own)
    assert team.admin.status("POST", "/accounts/rita/tokens") == 403
    assert team.admin.status("POST", f"/tokens/{own['id']}/rotate") == 403
    assert team.admin.status("POST", f"/tokens/{own['id']}/revoke") == 200
    assert team.agent.status("POST", "/accounts/scout/tokens") == 403
    assert team.agent.status("POST", f"/tokens/{team.agent.account.tokens.get().pk}/rotate") == 403


def test_an_invited_person_is_mailed_a_link_that_works_once(team, settings, mailoutbox):
    settings.HAROCUE_SENDS_MAIL, settings.HAROCUE_URL = True, "https://memory.example.com"
    form = {"name": "李梅", "email": "mei@example.com", "org": ORG, "role": "reviewer", "with_scope": "1"}
    url = team.admin.pages.post("/scopes/new-person", form).context["url"]
    (mail,) = mailoutbox
    assert (mail.to, url in mail.body) == (["mei@example.com"], True)
    assert url.startswith("https://memory.example.com/invitation/")
    assert team.admin.all("/accounts/李梅/tokens") == []
    assert [each["role"] for each in team.admin.get("/accounts/李梅")["roles"]] == ["reviewer", "owner"]

    link = urlsplit(url).path
    assert Client().get(link).status_code == 200
    assert [accept(link, "password123").status_code, accept(link, again="another-one-entirely").status_code] == [
        422
    ] * 2
    assert accept(link).url == "/"
    assert accept(link, "someone-elses-idea").status_code == 404
    assert signs_in("李梅", CHOSEN)


def test_a_link_ends_when_it_is_replaced_altered_or_old_or_its_account_is_suspended(team, time_machine):
    rita, auditor = team.reader, team.auditor
    replaced, link = link_for(team.admin, "rita"), link_for(team.admin, "rita")
    assert told(rita)[-1] == told(auditor)[-1] == "adam made a link that sets the password of rita."
    assert [accept(each).status_code for each in (replaced, link + "x", "/invitation/none")] == [404] * 3
    team.admin.post("/accounts/rita/standing", {"suspended": True})
    assert accept(link).status_code == 404
    team.admin.post("/accounts/rita/standing", {"suspended": False})
    time_machine.move_to(timezone.now() + timedelta(days=8))
    assert accept(link).status_code == 404
    assert signs_in("rita", PASSWORD)


def test_a_reset_ends_every_way_in(team):
    rita = team.reader
    link, session = link_for(team.admin, "rita"), rita.pages
    team.admin.post("/accounts/rita/reset")
    assert (rita.status("GET", "/me"), session.get("/profile").status_code) == (401, 302)
    assert (accept(link).status_code, signs_in("rita", PASSWORD)) == (404, False)
    assert accept(link_for(team.admin, "rita")).status_code == 302


def test_changing_ones_password_takes_the_current_one_and_ends_other_sessions(team):
    here, elsewhere = team.reader.pages, Client()
    elsewhere.post("/sign-in", {"username": "rita", "password": PASSWORD})
    new = {"password": CHOSEN, "again": CHOSEN}
    assert here.post("/profile/password", new | {"current": "a-wrong-guess"}).status_code == 422
    here.post("/profile/password", new | {"current": PASSWORD})
    assert (here.get("/profile").status_code, elsewhere.get("/profile").status_code) == (200, 302)
    assert signs_in("rita", CHOSEN)


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"name": "a/b"}, 422),
        ({"name": "ad\u200dam"}, 422),
        ({"name": "ａｄａｍ"}, 409),
        ({"email": "pat@example.com\nBcc: all@example.com"}, 422),
        ({"role": "reviewer", "scope": "project:acme/none"}, 404),
        ({"org": WEB}, 422),
    ],
)
def test_a_refused_invitation_leaves_no_account_behind(team, fields, status):
    answer = team.admin.pages.post("/scopes/new-person", {"name": "pat", "org": ORG} | fields)
    assert answer.status_code == status
    assert Account.objects.count() == 2


def test_a_suspension_ends_sessions_for_good(team):
    cookie = team.reader.pages
    assert cookie.get("/profile").status_code == 200
    for suspended in (True, False):
        team.admin.post(f"/accounts/{team.reader.name}/standing", {"suspended": suspended})
    assert cookie.get("/profile")["Location"].startswith("/sign-in")
    assert cookie.post("/sign-in", {"username": team.reader.name, "password": PASSWORD}).status_code == 302
    assert cookie.get("/profile").status_code == 200
