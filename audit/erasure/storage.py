from django.db import transaction

from memory.core.jobs import enqueue
from memory.search import residue
from memory.search.tasks import scrub_database_file


def scrub_after_commit() -> None:
    transaction.on_commit(residue.clear_caches, robust=True)
    enqueue(scrub_database_file)
