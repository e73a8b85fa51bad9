import time
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from audit.ledger.checkpoints import LARGEST_FILE, Checkpoint, read_checkpoint
from audit.ledger.sealing import get_head
from audit.ledger.verifying import find_first_fault
from memory.core.errors import InvalidError
from memory.models import Event

SECONDS_BETWEEN_REPORTS = 2


class Command(BaseCommand):
    help = "Checks the events, claims and grants. Exits 0 if the ledger is whole; otherwise 1, naming the first fault."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--checkpoint", type=Path, metavar="FILE", help="also find a cut tail or a rewrite")

    def handle(self, *args: Any, checkpoint: Path | None, **options: Any) -> None:
        saved = self._read(checkpoint) if checkpoint else None
        self.reported_at = 0.0
        if found := find_first_fault(saved, self._report):
            place = f"At position {found.position} of the chain: " if found.position else ""
            raise CommandError(f"{place}{found.message}")
        if not Event.objects.exists():
            raise CommandError("The ledger is empty. Is this the right database?")
        self.stdout.write(f"The ledger is whole: {get_head().size:,} events are sealed.")
        if saved:
            self.stdout.write(f"The ledger continues the checkpoint of {saved.signed_at}.")
        else:
            self.stdout.write("Without --checkpoint, a cut tail or a rewritten chain can go unseen.")

    def _read(self, path: Path) -> Checkpoint:
        try:
            with path.open("rb") as file:
                return read_checkpoint(file.read(LARGEST_FILE))
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from None
        except InvalidError as error:
            raise CommandError(f"{path}: {error.message}") from None

    def _report(self, done: int, total: int) -> None:
        if time.monotonic() - self.reported_at >= SECONDS_BETWEEN_REPORTS:
            self.reported_at = time.monotonic()
            self.stderr.write(f"Checked {done:,} of {total:,} events and claims", style_func=str)
