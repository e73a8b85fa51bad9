from celery import shared_task

from audit.erasure import evidence, people


@shared_task
def erase_expired_evidence() -> None:
    evidence.erase_expired_evidence()


@shared_task
def erase_confirmed_removals() -> None:
    people.erase_confirmed_removals()
