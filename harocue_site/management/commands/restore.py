from pathlib import Path
from tarfile import TarError
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from harocue_site.backups import restore


class Command(BaseCommand):
    help = "Fills an empty installation from a file that `backup` wrote."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            made_at = restore(options["file"])
        except (OSError, TarError) as error:
            raise CommandError(error) from None
        self.stdout.write(
            f"Restored the backup of {made_at:%Y-%m-%d %H:%M} UTC.\n"
            "Everything since then is undone. Memories that were forgotten, retracted or purged since are back, and "
            "tokens, passwords, roles and accounts that were revoked or suspended since work again. "
            "Repeat those changes before you let anyone in.\n"
            "Then run `harocue verify_ledger`, with a checkpoint from before the backup."
        )
