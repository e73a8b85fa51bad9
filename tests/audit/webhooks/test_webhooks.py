import socket
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone
from standardwebhooks import Webhook, WebhookVerificationError

from audit.ledger.sealing import seal_waiting
from audit.webhooks.delivering import BACK_OFF, deliver_webhooks
from tests.cast import APP, ORG, RULES, WEB
from tests.receiver import run_receiver


def sweep():
    seal_waiting()
    deliver_webhooks()


def log(team, webhook):
    return [(each["state"], each["attempts"]) for each in team.admin.all(f"/webhooks/{webhook['id']}/deliveries")]


def test_changes_in_its_scope_arrive_signed_and_without_text(team, receiver):
    flagged = team.admit(WEB, RULES[2], pipeline="v7")
    webhook = team.admin.post("/webhooks", {"scope": WEB, "url": receiver.url})
    team.policy(WEB, promote_after=1)
    claim_id = team.admit(WEB, RULES[0], pipeline="v7")
    team.admit(APP, RULES[1])
    incident = team.auditor.post("/incidents", {"claim_id": claim_id, "reason": "odd"})
    team.auditor.post(f"/incidents/{incident['id']}/settle", {"finding": "honest_error", "note": "wrong"})
    team.admin.post(f"/claims/{claim_id}/forget")
    sweep()
    sweep()

    messages = [Webhook(webhook["secret"]).verify(body, headers) for body, headers in receiver.heard]
    assert messages[0]["data"] == {"scope": WEB, "claim_id": claim_id}
    assert sorted(each["type"] for each in messages) == [
        "claim.forgotten",
        "claim.mark_lifted",
        "claim.quarantined",
        "claim.retracted",
        "claim.written",
        "incident.opened",
        "incident.settled",
        "lane.demoted",
    ]
    assert flagged not in str(receiver.heard)
    assert "Invoices" not in str(receiver.heard)
    assert "secret" not in team.admin.all("/webhooks")[0]


def test_a_failure_backs_off_is_given_up_and_can_be_retried(team, receiver, time_machine):
    receiver.status = 307
    webhook = team.admin.post("/webhooks", {"scope": ORG, "url": receiver.url})
    team.admit(WEB, RULES[0])
    sweep()
    sweep()
    assert log(team, webhook) == [("owed", 1)]
    for pause in BACK_OFF:
        time_machine.move_to(timezone.now() + pause + timedelta(seconds=1))
        sweep()
    time_machine.move_to(timezone.now() + timedelta(days=7))
    sweep()
    assert log(team, webhook) == [("failed", 11)]

    receiver.status = 200
    assert team.admin.pages.post(f"/webhooks/{webhook['id']}/retry", follow=True).text.count("Delivered") == 1
    assert len(receiver.heard) == 12
    assert len({headers["webhook-id"] for _body, headers in receiver.heard}) == 1


def test_a_webhook_can_be_tested_and_pointed_elsewhere(team, receiver):
    webhook = team.admin.post("/webhooks", {"scope": WEB, "url": receiver.url})
    receiver.status = 500
    assert "answered with an error (500)" in team.admin.pages.post(f"/webhooks/{webhook['id']}/test", follow=True).text
    assert Webhook(webhook["secret"]).verify(*receiver.heard.pop())["type"] == "webhook.test"
    team.admit(WEB, RULES[0])
    sweep()
    with run_receiver() as other:
        team.admin.pages.post(f"/webhooks/{webhook['id']}/change", {"scope": APP, "url": other.url})
        assert log(team, webhook) == []
        claim_id = team.admit(APP, RULES[1])
        sweep()
        assert Webhook(webhook["secret"]).verify(*other.heard[0])["data"] == {"scope": APP, "claim_id": claim_id}


def test_the_old_secret_signs_for_a_day_after_it_is_replaced(team, receiver, time_machine):
    webhook = team.admin.post("/webhooks", {"scope": WEB, "url": receiver.url})
    old, new = Webhook(webhook["secret"]), Webhook(team.admin.post(f"/webhooks/{webhook['id']}/rotate")["secret"])
    team.admin.post(f"/webhooks/{webhook['id']}/test")
    assert old.verify(*receiver.heard[0]) == new.verify(*receiver.heard[0])
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    assert team.admin.post(f"/webhooks/{webhook['id']}/test") == {"status_code": 200, "failure": None}
    assert new.verify(*receiver.heard[1])
    with pytest.raises(WebhookVerificationError):
        old.verify(*receiver.heard[1])


@pytest.fixture
def resolving(monkeypatch, settings):
    """Private targets are refused, no name is really looked up, and nothing may connect."""
    settings.HAROCUE_WEBHOOKS_ALLOW_PRIVATE = False
    answers = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **kwargs: [(0, 0, 0, "", (each, 0)) for each in answers])
    monkeypatch.setattr(httpx.Client, "send", lambda *args, **kwargs: pytest.fail("it tried to connect"))
    return answers


def test_a_private_or_malformed_address_is_refused(team, resolving):
    def refusal(url):
        return team.admin.call("POST", "/webhooks", {"scope": WEB, "url": url}).json()["detail"]

    for private in (
        "127.0.0.1",
        "10.1.2.3",
        "169.254.1.1",
        "100.64.0.1",
        "::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
    ):
        resolving[:] = ["2001:4860::1", private]
        assert "private" in refusal("https://receiver.test/"), private
    for url in ("ftp://receiver.test", "https://", "https://a:b@receiver.test", "https://receiver.test:99999", "\n"):
        assert "http or https" in refusal(url), url


def test_a_name_that_turns_private_later_is_not_called(team, resolving):
    resolving[:] = ["2001:4860::1"]
    webhook = team.admin.post("/webhooks", {"scope": WEB, "url": "https://receiver.test/"})
    resolving[:] = ["192.168.0.1"]
    team.admit(WEB, RULES[0])
    sweep()
    assert team.admin.all(f"/webhooks/{webhook['id']}/deliveries")[0]["failure"] == "private"
