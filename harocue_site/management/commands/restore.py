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
            restore(options["file"])
        except (OSError, TarError) as error:
            raise CommandError(error) from None
        self.stdout.write("Restored. Run `harocue verify_ledger` with a checkpoint that you kept elsewhere.")
