from celery import shared_task

from approvals import narrowing
from audit.erasure import evidence


@shared_task
def erase_expired_evidence() -> None:
    evidence.erase_expired_evidence()


@shared_task
def narrow_unshared_claims() -> None:
    narrowing.narrow_automatically()
