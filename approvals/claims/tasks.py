from celery import shared_task

from approvals.claims.narrowing import narrow_automatically


@shared_task
def narrow_unshared_claims() -> None:
    narrow_automatically()
