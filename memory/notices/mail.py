"""Sending the e-mail that notices and invitations owe."""

import logging
from collections.abc import Callable
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused
from textwrap import shorten
from typing import TypeVar
from urllib.parse import urljoin

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from memory.models import Account, Invitation, Notice

logger = logging.getLogger(__name__)

Row = TypeVar("Row", Invitation, Notice)

SLICE = 100
RETRY_AFTER = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=3)
# Where `serve` listens unless told otherwise.
DEFAULT_URL = "http://127.0.0.1:8000"


def can_mail(account: Account) -> bool:
    return settings.HAROCUE_SENDS_MAIL and account.is_active and bool(account.email)


def make_invitation_signer() -> signing.Signer:
    return signing.Signer(salt="invitation", sep=".")


def build_invitation_url(invitation: Invitation, local_url: str = DEFAULT_URL) -> str:
    """Build an invitation's link on HAROCUE_URL, or on `local_url` if that is not set."""
    path = reverse("invitation", args=[make_invitation_signer().sign(invitation.pk.hex)])
    return urljoin(settings.HAROCUE_URL or local_url, path)


def send_owed_mail() -> bool:
    """Send one batch of due mail, and return whether more may be due."""
    if not settings.HAROCUE_SENDS_MAIL:
        return False
    try:
        invitations = _send_each(Invitation.objects.select_related("account", "inviter"), _write_invitation)
        notices = _send_each(Notice.objects.select_related("recipient"), _write_notice)
    except OSError as error:
        logger.warning("The mail server failed (%s); what is owed will be tried again", type(error).__name__)
        return False
    return SLICE in (invitations, notices)


def _send_each(rows: QuerySet[Row], write: Callable[[Row], EmailMessage | None]) -> int:
    now = timezone.now()
    due = list(rows.filter(mail_due_at__lte=now).order_by("mail_due_at")[:SLICE])
    for row in due:
        # Moving the time keeps other workers off the row, and brings it back if this one fails.
        if not rows.filter(pk=row.pk, mail_due_at=row.mail_due_at).update(mail_due_at=now + RETRY_AFTER):
            continue
        try:
            if row.created_at > now - GIVE_UP_AFTER and (message := write(row)):
                message.send()
        except (SMTPRecipientsRefused, SMTPDataError, ValueError):
            logger.warning("The e-mail for %s %s was refused", row._meta.model_name, row.pk)
        else:
            rows.filter(pk=row.pk).update(mail_due_at=None)
    return len(due)


def _write_invitation(invitation: Invitation) -> EmailMessage | None:
    if invitation.expires_at <= timezone.now():
        return None
    context = {"invitation": invitation, "url": build_invitation_url(invitation)}
    # Someone who has never signed in most likely reads what their inviter does.
    with translation.override(invitation.account.language or invitation.inviter.language or settings.LANGUAGE_CODE):
        return _build_email(invitation.account, _("Set your password"), "access/invitation.txt", context)


def _write_notice(notice: Notice) -> EmailMessage | None:
    with translation.override(notice.recipient.language or settings.LANGUAGE_CODE):
        return _build_email(notice.recipient, notice.text, "access/notice.txt", {"notice": notice})


def _build_email(to: Account, subject: str, template: str, context: dict[str, object]) -> EmailMessage | None:
    if not can_mail(to):
        return None
    body = render_to_string(template, context | {"site": settings.HAROCUE_URL or DEFAULT_URL})
    # `shorten` also turns line breaks into spaces, which a header cannot hold.
    subject = shorten(f"[HaroCue] {subject}", 150, placeholder="…")
    return EmailMessage(subject, body.strip(), to=[to.email], headers={"Auto-Submitted": "auto-generated"})
