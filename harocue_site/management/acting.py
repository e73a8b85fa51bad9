"""For commands that act with one account's rights, and are recorded under its name."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.utils.translation import gettext as _

from memory.core.errors import RefusalError
from memory.models import Account


def add_account_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--as", dest="account", required=True, help="the name of the account to act as")


@contextmanager
def act_as(name: str) -> Iterator[Account]:
    account = Account.objects.filter(name=name, is_active=True).first()
    if account is None:
        raise CommandError(_("No active account is named %(name)s.") % {"name": name})
    try:
        yield account
    except (RefusalError, OSError) as error:
        raise CommandError(error) from None
