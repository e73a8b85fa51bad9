from typing import Any

from django.core.management import BaseCommand

from audit.ledger.checkpoints import make_checkpoint


class Command(BaseCommand):
    help = "Seals what is waiting and prints a signed checkpoint. Keep it where the database's keepers cannot reach."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(make_checkpoint().as_file())
