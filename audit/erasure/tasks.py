from celery import shared_task

from audit.erasure import evidence, steps


@shared_task
def erase_expired_evidence() -> None:
    evidence.erase_expired_evidence()


@shared_task
def finish_erasures() -> None:
    steps.finish_due_erasures()
