"""Receivers as they are run: behind several addresses, a private CA or a proxy, and asking for a pause."""

import socket
import ssl
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from django.utils.http import http_date

from tests.audit.webhooks.test_webhooks import log, sweep
from tests.cast import RULES, WEB
from tests.certificates import write_certificate
from tests.receiver import run_receiver


@pytest.fixture
def names(monkeypatch):
    """Host names of the test's own. One with no address is unknown."""
    known, real = {}, socket.getaddrinfo

    def look_up(host, *args, **kwargs):
        if known.get(host) == []:
            raise socket.gaierror
        return [found for each in known.get(host, [host]) for found in real(each, *args, **kwargs)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return known


def send_test(team, url):
    webhook = team.admin.post("/webhooks", {"scope": WEB, "url": url})
    return team.admin.post(f"/webhooks/{webhook['id']}/test")["failure"]


def test_the_next_address_is_tried_when_one_refuses(team, receiver, names):
    names["hooks.test"] = ["127.0.0.2", "127.0.0.1"]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.2", receiver.server_port))
        assert send_test(team, f"http://hooks.test:{receiver.server_port}/") is None
    assert [headers["host"] for _body, headers in receiver.heard] == [f"hooks.test:{receiver.server_port}"]


def test_a_private_ca_is_trusted_once_it_is_named_and_only_for_its_host(team, names, tmp_path, monkeypatch):
    names["hooks.test"] = names["other.test"] = ["127.0.0.1"]
    certificate, key = write_certificate(tmp_path, "hooks.test")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with run_receiver(tls) as receiver:
        assert send_test(team, f"https://hooks.test:{receiver.server_port}/") == "unreachable"
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert send_test(team, f"https://hooks.test:{receiver.server_port}/") is None
        assert send_test(team, f"https://other.test:{receiver.server_port}/") == "unreachable"


def test_a_proxy_gets_names_that_only_it_can_look_up_but_no_private_address(team, receiver, names, settings):
    names["hooks.test"] = []
    settings.HAROCUE_WEBHOOKS_PROXY, settings.HAROCUE_WEBHOOKS_ALLOW_PRIVATE = receiver.url.removesuffix("/hook"), False
    assert send_test(team, "http://hooks.test/in") is None
    assert [headers["host"] for _body, headers in receiver.heard] == ["hooks.test"]
    assert team.admin.status("POST", "/webhooks", {"scope": WEB, "url": receiver.url}) == 422


def test_gone_stops_deliveries_until_an_admin_resumes_them_and_none_is_lost(team, receiver):
    webhook = team.admin.post("/webhooks", {"scope": WEB, "url": receiver.url})
    receiver.status = 410
    for text in RULES[:2]:
        team.admit(WEB, text)
        sweep()
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        sweep()
    assert len(receiver.heard) == 1
    assert "410 Gone" in team.admin.pages.get(f"/webhooks/{webhook['id']}").text
    receiver.status = 200
    team.admin.post(f"/webhooks/{webhook['id']}/retry")
    sweep()
    assert log(team, webhook) == [("delivered", 1), ("delivered", 2)]


@pytest.mark.parametrize(("header", "hours"), [("7200", 2), ("a date", 2), ("9" * 400, 24), ("soon", 0)])
def test_retry_after_pauses_all_deliveries_for_a_day_at_most(team, receiver, header, hours):
    team.admin.post("/webhooks", {"scope": WEB, "url": receiver.url})
    team.admit(WEB, RULES[0])
    team.admit(WEB, RULES[1])
    resumed = timezone.now() + timedelta(hours=hours)
    receiver.status = 429
    receiver.headers = {"Retry-After": http_date(resumed.timestamp()) if header == "a date" else header}
    sweep()
    receiver.status = 200
    for minutes, heard in ((-5, 1), (5, 3)):
        with time_machine.travel(resumed + timedelta(minutes=minutes)):
            sweep()
        assert len(receiver.heard) == heard
