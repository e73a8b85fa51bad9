from celery import shared_task

from audit.scorecard.closing import close_due_months
from audit.scorecard.running import count_busy_months


@shared_task
def close_months() -> None:
    close_due_months()


@shared_task
def count_open_months() -> None:
    count_busy_months()
