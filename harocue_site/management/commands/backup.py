from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from harocue_site.backups import back_up


class Command(BaseCommand):
    help = "Writes the database and the keys to one file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            back_up(options["file"])
        except OSError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Wrote {options['file']}. It holds memory text and keys, so keep it as safe as the server.")
