from django.db import transaction

from memory import residue
from memory.jobs import enqueue
from memory.tasks import scrub_database_file


def scrub_after_commit() -> None:
    transaction.on_commit(residue.drop_at_once, robust=True)
    enqueue(scrub_database_file)
