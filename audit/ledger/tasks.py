from celery import shared_task

from audit.ledger.sealing import seal_waiting


@shared_task
def seal_events() -> None:
    seal_waiting()


@shared_task
def seal_stragglers() -> None:
    seal_waiting(thorough=True)
