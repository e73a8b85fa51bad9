"""Notices in the product and by mail, and the daily digest."""

from datetime import UTC, datetime, timedelta
from smtplib import SMTPRecipientsRefused, SMTPServerDisconnected

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.utils import timezone

from approvals.review.tasks import send_daily_digests
from memory.core.messages import MessageType
from memory.models import Account, Notice
from memory.notices.inbox import notify
from memory.notices.tasks import send_mail
from tests.cast import ANA, APP, ORG, RULES, WEB, at_once
from tests.memory.accounts.doings import told

WORDS = MessageType("test.words", "%(words)s")


@pytest.fixture
def mail(settings, mailoutbox):
    settings.HAROCUE_SENDS_MAIL = True
    return mailoutbox


def addressed(member):
    member.ok("PUT", "/me/email", {"email": f"{member.name}@example.com"})
    return member


def tell(*members, words="Something changed.", topic=Notice.Topic.ACCESS):
    people = Account.objects.filter(name__in=[member.name for member in members])
    notify(people, topic, WORDS(words=words), "/profile")


def test_unread_notices_are_counted_until_they_are_opened_and_a_late_one_stays_unread(team):
    rita = team.reader
    tell(rita, words="<b>first</b>")
    tell(rita, words="second")
    page = rita.pages.get("/notices")
    assert "Unread: </span>2<" in page.text
    assert "&lt;b&gt;first" in page.text
    assert rita.pages.post(f"/notices/{rita.all('/notices')[0]['id']}/open").url == "/profile"
    assert [each["text"] for each in rita.all("/notices", unread=True)] == ["<b>first</b>"]
    tell(rita, words="late")
    rita.pages.post("/notices/read", {"until": page.context["shown_at"]})
    assert [each["text"] for each in rita.all("/notices", unread=True)] == ["late"]


def test_a_promotion_is_mailed_to_the_admin(team, mail):
    addressed(team.admin)
    team.policy(ORG, promote_after=1)
    team.admit(WEB, RULES[0])
    assert [each.to for each in mail] == [["adam@example.com"]]
    assert told(team.admin)[0].replace(WEB, "Project web") in mail[0].body


def test_each_topic_goes_by_mail_to_the_page_only_or_nowhere(team, mail):
    rita = addressed(team.reader)
    rita.ok("PATCH", "/me/notices", {"topics": {"promotion": "off"}})
    rita.pages.post("/profile/notices", {"demotion": "page"})
    for topic in (Notice.Topic.PROMOTION, Notice.Topic.DEMOTION, Notice.Topic.ACCESS):
        tell(rita, words=f"{topic} & more\nBcc: all@example.com", topic=topic)
    assert [each["topic"] for each in rita.all("/notices")] == ["access", "demotion"]
    assert [each.subject for each in mail] == ["[HaroCue] access & more Bcc: all@example.com"]
    assert "access & more" in mail[0].body
    assert rita.status("PATCH", "/me/notices", {"topics": {"gossip": "off"}}) == 422


def test_with_no_mail_server_set_no_mail_is_tried_then_or_later(team, settings, mailoutbox):
    tell(addressed(team.reader))
    settings.HAROCUE_SENDS_MAIL = True
    send_mail()
    assert (mailoutbox, told(team.reader)) == ([], ["Something changed."])


def test_mail_that_fails_is_sent_later_and_one_bad_address_holds_up_no_other(team, mail, monkeypatch, time_machine):
    deliver, is_down = EmailBackend.send_messages, True

    def server(backend, messages):
        if is_down:
            raise SMTPServerDisconnected
        if messages[0].to == ["rita@example.com"]:
            raise SMTPRecipientsRefused({})
        return deliver(backend, messages)

    monkeypatch.setattr(EmailBackend, "send_messages", server)
    tell(addressed(team.reader))
    tell(addressed(team.admin))
    is_down = False
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    send_mail()
    assert [each.to for each in mail] == [["adam@example.com"]]
    time_machine.shift(timedelta(days=4))
    send_mail()
    assert (len(mail), Notice.objects.exclude(mail_due_at=None).count()) == (1, 0)


def test_two_workers_send_a_mail_once(team, mail, jobs):
    people = [addressed(team.reader), addressed(team.admin)]
    jobs.hold()
    tell(*people)
    at_once(send_mail, send_mail)
    assert len(mail) == 2


def test_the_digest_comes_once_a_day_to_those_who_may_decide_and_holds_no_text(team, mail, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 2, tzinfo=UTC))  # 10:00 in Shanghai
    team.policy(ORG, time_zone="Asia/Shanghai")
    rex, ana, idle = addressed(team.reviewer), team.owner, team.add("idle", reviewer=[APP])
    team.agent.propose(WEB, RULES[0])
    team.agent.propose(ANA, RULES[1])
    time_machine.shift(timedelta(hours=23))
    team.agent.propose(WEB, RULES[2])
    send_daily_digests()
    assert told(rex) == []

    for hours in (2, 0, 20):  # the last is 07:00 the next morning
        time_machine.shift(timedelta(hours=hours))
        at_once(send_daily_digests, send_daily_digests)
    assert told(rex) == ["Candidates that have waited over 24 hours for you: 2. The oldest has waited 25 hours."]
    assert "for you: 1." in told(ana)[-1]
    assert told(idle) == told(team.admin) == []

    time_machine.shift(timedelta(hours=3))
    send_daily_digests()
    assert "for you: 3." in told(rex)[1]
    assert len(mail) == 2
    assert "Invoices" not in mail[0].body
