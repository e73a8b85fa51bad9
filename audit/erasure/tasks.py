from celery import shared_task

from audit.erasure import evidence


@shared_task
def erase_expired_evidence() -> None:
    evidence.erase_expired_evidence()
