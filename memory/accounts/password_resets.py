"""Password links that no admin made: asked for on the sign-in page, or printed by a command on the server."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from memory import messages
from memory.accounts.invitations import find_open_invitations
from memory.core.errors import InvalidError
from memory.core.jobs import enqueue
from memory.events import EventType
from memory.models import Account, Invitation
from memory.notices.announcements import announce
from memory.notices.mail import can_mail
from memory.notices.tasks import send_mail
from memory.scopes.tree import get_home_scope

RESET_REQUESTED = EventType("account.password_reset_requested", gettext_lazy("Password reset requested"))

LIFETIME = timedelta(hours=1)
PAUSE = timedelta(minutes=15)


@transaction.atomic
def mail_reset_links(name_or_address: str) -> None:
    """Mail a link to each person of this name or address. The caller must not reveal whether there is one."""
    named = Account.objects.find_by_name(name_or_address)
    matching = Account.objects.filter(Q(pk=named.pk if named else None) | Q(email__iexact=name_or_address))
    for account in matching.select_for_update(no_key=True).order_by("pk"):
        was_just_sent = find_open_invitations().filter(
            account=account, inviter=account, created_at__gt=timezone.now() - PAUSE
        )
        # Someone with no password signs in through their provider, and a link would be a way around it.
        if account.has_usable_password() and can_mail(account) and not was_just_sent.exists():
            _create_link(account, by_mail=True)
            enqueue(send_mail)


@transaction.atomic
def create_reset_link(name: str) -> Invitation:
    """Create a link for the server's operator to pass on. The person and the auditors are told."""
    account = Account.objects.find_by_name(name)
    if account is None or not (account.is_person and account.is_active):
        raise InvalidError("name", _("No active person has this name."))
    announce(get_home_scope(account), messages.SERVER_LINK_MADE(account=account.name), also=[account])
    return _create_link(account, by_mail=False)


def _create_link(account: Account, *, by_mail: bool) -> Invitation:
    now = timezone.now()
    link = Invitation.objects.create(
        account=account, inviter=account, expires_at=now + LIFETIME, mail_due_at=now if by_mail else None
    )
    RESET_REQUESTED.record(
        actor=None, scope_id=get_home_scope(account).pk, subject_id=account.pk, invitation_id=link.pk
    )
    return link
