from celery import shared_task

from memory.search import residue


@shared_task
def scrub_database_file() -> None:
    residue.scrub_file()
