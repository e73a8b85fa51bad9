import json
from typing import Any

from django.core.management import BaseCommand, CommandError

from harocue_site.starting import migrate
from memory.accounts.lifecycle import bootstrap
from memory.core.errors import StaleError


class Command(BaseCommand):
    help = "Migrates, makes the first admin of global, and prints their name, password and token."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        try:
            first = bootstrap()
        except StaleError as refusal:
            raise CommandError(refusal) from None
        self.stdout.write(json.dumps({"name": first.account.name, "password": first.password, "token": first.token}))
