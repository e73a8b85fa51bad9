from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from memory.accounts.password_resets import create_reset_link
from memory.core.errors import InvalidError
from memory.notices.mail import DEFAULT_URL, build_invitation_url


class Command(BaseCommand):
    help = "Prints a link with which a person sets a new password, once, within an hour."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--url", default=DEFAULT_URL, help="where the server listens, if HAROCUE_URL is not set")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.stdout.write(build_invitation_url(create_reset_link(options["name"]), options["url"]))
        except InvalidError as refusal:
            raise CommandError(refusal.message) from None
