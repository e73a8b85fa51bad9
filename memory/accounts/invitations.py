"""One-time links with which a person sets a password: their first, or one that they have lost."""

from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from memory import messages
from memory.access import Access
from memory.accounts.custody import get_governed_account
from memory.accounts.last_admin import lock_access
from memory.accounts.lifecycle import NewAddress, set_address, set_password
from memory.accounts.tokens import note_keyholder
from memory.core.errors import InvalidError, StaleError
from memory.core.jobs import enqueue
from memory.events import EventType
from memory.models import Account, Invitation
from memory.notices.announcements import announce
from memory.notices.mail import can_mail, make_invitation_signer
from memory.notices.tasks import send_mail
from memory.scopes.tree import get_home_scope

INVITED = EventType("account.invited", gettext_lazy("Password link made"))

LIFETIME = timedelta(days=7)


def find_open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


@transaction.atomic
def invite(name: str, address: NewAddress, *, actor: Account, is_new: bool = False) -> Invitation:
    """Create a password link and end earlier ones. It is announced unless the account is new."""
    lock_access()
    account = get_governed_account(Access(actor), name)
    if not account.is_person:
        raise InvalidError("account", _("An agent has a token, and no password."))
    if not account.is_active:
        raise StaleError(_("The account is suspended."))
    home, now = get_home_scope(account), timezone.now()
    if not is_new:
        announce(home, messages.PASSWORD_LINK_MADE(actor=actor.name, account=account.name), also=[account])
    set_address(account, address.email or account.email, actor=actor)
    find_open_invitations().filter(account=account).update(expires_at=now)
    invitation = Invitation.objects.create(
        account=account, inviter=actor, expires_at=now + LIFETIME, mail_due_at=now if can_mail(account) else None
    )
    note_keyholder(account, actor)
    INVITED.record(actor=actor, scope_id=home.pk, subject_id=account.pk, invitation_id=invitation.pk)
    if invitation.mail_due_at:
        enqueue(send_mail)
    return invitation


def find_invitation(code: str) -> Invitation | None:
    """Return the invitation that a link's code names, if it can still be used."""
    try:
        pk = make_invitation_signer().unsign(code)
    except signing.BadSignature:
        return None
    return find_open_invitations().select_related("account").filter(pk=pk, account__is_active=True).first()


@transaction.atomic
def accept_invitation(code: str, password: str) -> Account:
    lock_access()
    invitation = find_invitation(code)
    if invitation is None:
        raise StaleError(_("This link has been used, or has expired. Ask an admin for a new one."))
    set_password(invitation.account, password)
    return invitation.account
