import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from memory.models import Account
from tests.cast import ORG, PASSWORD

NEW = {"password": "another-long-phrase", "again": "another-long-phrase"}


def sign_in(name, password=PASSWORD):
    return Client().post("/sign-in", {"username": name, "password": password}).status_code


def ask_for_link(name):
    return Client().post("/forgot-password", {"name": name})


def link_in(text):
    return re.search(r"/invitation/\S+", text)[0]


@pytest.fixture
def mei(team, settings):
    settings.HAROCUE_SENDS_MAIL = True
    member = team.add("mei")
    member.ok("PUT", "/me/email", {"email": "Mei@example.com"})
    return member


@pytest.mark.parametrize(("name", "typed"), [("Ana.Silva", " ana.silva"), ("émile", "ÉMILE"), ("a+b", "A+B")])
def test_letter_case_does_not_matter(team, name, typed):
    team.add(name)
    assert (sign_in(typed), sign_in(typed.replace(".", "x") + "x")) == (302, 200)
    assert team.root.status("POST", "/accounts", {"name": typed, "kind": "person", "org": ORG}) == 409


def test_older_names_that_differ_only_in_case_each_keep_their_account(team):
    Account.objects.filter(pk=team.add("other").account.pk).update(name="Bo")
    Account.objects.filter(pk=team.add("another").account.pk).update(name="bo")
    assert [sign_in(name) for name in ("Bo", "bo", "BO")] == [302, 302, 200]


def test_changing_the_case_does_not_escape_a_lockout(mei):
    for name in ("mei", "Mei", "mEi", "meI", "MEI"):
        sign_in(name, "wrong")
    assert sign_in("MEi") == 429


def test_a_forgotten_password_is_reset_by_a_mailed_link_that_works_once(mei, mailoutbox):
    answers = [ask_for_link(name) for name in ("mei@EXAMPLE.com", "MEI", "nobody")]
    assert all("a link is on its way" in answer.text for answer in answers)
    (mail,) = mailoutbox
    assert sign_in("mei") == 302
    assert [Client().post(link_in(mail.body), NEW).status_code for _ in range(2)] == [302, 404]
    assert (sign_in("mei"), sign_in("mei", NEW["password"])) == (200, 302)


def test_a_reset_link_lasts_an_hour(mei, mailoutbox, time_machine):
    ask_for_link("mei")
    time_machine.move_to(timezone.now() + timedelta(minutes=61))
    assert Client().get(link_in(mailoutbox[0].body)).status_code == 404


@pytest.mark.parametrize("change", [{"is_active": False}, {"password": "!"}])
def test_no_link_goes_to_a_suspended_person_or_around_a_provider(mei, mailoutbox, change):
    Account.objects.filter(name="mei").update(**change)
    ask_for_link("mei")
    assert mailoutbox == []


def test_the_operator_can_print_a_link_and_the_auditors_are_told(team):
    assert "harocue reset_password" in Client().get("/forgot-password").text
    auditor, printed = team.auditor, StringIO()
    call_command("reset_password", "ADMIN", stdout=printed)
    assert Client().post(link_in(printed.getvalue()), NEW).status_code == 302
    assert "made on the server" in auditor.pages.get("/notices").text
    with pytest.raises(CommandError):
        call_command("reset_password", team.agent.name)
