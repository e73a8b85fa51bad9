import json
import socket
from datetime import timedelta

import pytest
import requests
from django.utils import timezone

from approvals.review.reminders import send_digests
from memory.models import Channel, ChannelPost
from memory.notices.channels import send_posts
from memory.notices.chat_services import send_text
from tests.cast import APP, ORG, RULES, WEB

SLACK = "https://hooks.slack.com/services/T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ"
TEAMS = (
    "https://prod-1.westus.logic.azure.com:443/workflows/abc123/triggers/manual/paths/invoke"
    "?api-version=2016-06-01&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig=abc_d"
)
FEISHU = "https://open.feishu.cn/open-apis/bot/v2/hook/1234abcd-1234-1234-1234-123456789abc"
MATTERMOST = "https://chat.test/hooks/3ccdd113474722377935511fc8"


def add(team, url, scope=WEB, headers=None, **fields):
    return team.admin.call("POST", "/channels", {"scope": scope, "name": "alerts", "url": url, **fields}, headers)


def texts(receiver):
    return [json.loads(body)["text"] for body, _headers in receiver.heard]


def open_incident(team, scope, text):
    team.reviewer.post("/incidents", {"claim_id": team.admit(scope, text), "reason": "odd"})


@pytest.fixture
def offline(monkeypatch, settings):
    """Private addresses are refused, no name is looked up, and a request is noted instead of being sent."""
    settings.HAROCUE_WEBHOOKS_ALLOW_PRIVATE = False

    class Offline:
        address, sent = "2001:4860::1", []

    def note(session, request, **options):
        Offline.sent.append((request, options))
        response = requests.Response()
        response.status_code, response._content = 200, b"ok" if "slack" in request.url else b'{"code": 0, "errcode": 0}'
        return response

    monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **kwargs: [(0, 0, 0, "", (Offline.address, 0))])
    monkeypatch.setattr(requests.Session, "send", note)
    return Offline


def test_a_channel_gets_its_scopes_notices_on_its_topics_and_no_memory_text(team, receiver):
    add(team, receiver.chat_url, topics=["incident"])
    team.policy(ORG, promote_after=1)
    open_incident(team, APP, RULES[1])
    open_incident(team, WEB, RULES[0])
    (text,) = texts(receiver)
    assert "rex" in text
    assert "/incidents/" in text
    assert "Invoices" not in text
    assert "3ccdd" not in str([*Channel.objects.values(), team.admin.all("/channels")])


def test_a_channel_gets_one_reminder_a_day(team, receiver, time_machine):
    add(team, receiver.chat_url, ORG, topics=["digest"])
    team.agent.propose(WEB, RULES[0])
    for hours, expected in [(1, 0), (24, 1), (0, 1), (24, 2)]:
        time_machine.move_to(timezone.now() + timedelta(hours=hours))
        send_digests()
        assert len(receiver.heard) == expected


def test_a_failed_post_is_tried_again_and_given_up_after_three_days(team, receiver, time_machine):
    receiver.status = 307
    add(team, receiver.chat_url, topics=["incident"])
    open_incident(team, WEB, RULES[0])
    assert "The last message failed" in team.admin.pages.get("/channels").text
    for minutes, expected in [(1, 1), (10, 2), (3 * 24 * 60, 2)]:
        time_machine.move_to(timezone.now() + timedelta(minutes=minutes))
        send_posts()
        assert len(receiver.heard) == expected
    assert not ChannelPost.objects.exists()


@pytest.mark.parametrize(
    "url",
    [
        SLACK,
        TEAMS,
        FEISHU,
        MATTERMOST,
        "https://open.larksuite.com/open-apis/bot/v2/hook/1234abcd-1234-1234-1234-123456789abc",
        "https://oapi.dingtalk.com/robot/send?access_token=abc123abc123",
        "https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=abcd-1234",
        "https://discord.com/api/webhooks/123456789012345678/" + "a" * 64,
        "https://chat.googleapis.com/v1/spaces/AAA/messages?key=kkk&token=ttt",
    ],
)
def test_the_address_that_a_service_shows_can_be_pasted(team, offline, url):
    channel = add(team, f" {url}\n").json()
    assert team.admin.post(f"/channels/{channel['id']}/test") == {"accepted": True}
    ((request, options),) = offline.sent
    assert request.url.split("/")[:3] == url.split("/")[:3]
    assert "This is a test" in str(request.body)
    assert (options["allow_redirects"], bool(options["verify"])) == (False, True)


@pytest.mark.parametrize(
    "url",
    [
        "syslog://",
        "json://receiver.test/",
        "https://receiver.test/",
        "mmost://chat.test/3ccdd113474722377935511fc8",
        "mmosts://chat.test/3ccdd113474722377935511fc8?verify=no",
        f"{SLACK}?redirect=yes",
        f"{TEAMS}&template=notes.json",
        "https://[",
        "",
    ],
)
def test_other_services_and_unsafe_options_are_refused(team, offline, url):
    assert add(team, url).status_code == 422


@pytest.mark.parametrize("url", [TEAMS, MATTERMOST])
def test_a_private_host_is_refused_when_added_and_when_it_turns_private(team, offline, url):
    channel = add(team, url).json()
    offline.address = "10.0.0.1"
    assert "private" in add(team, url).json()["detail"]
    assert team.admin.post(f"/channels/{channel['id']}/test") == {"accepted": False}
    assert offline.sent == []


def test_a_name_cannot_mention_everyone_or_become_a_link(receiver):
    send_text(receiver.chat_url, "@channel <!here> [x](y)", "")
    assert not set("@<>[]") & set(texts(receiver)[0])
