from celery import shared_task

from approvals.review.reminders import send_digests


@shared_task
def send_daily_digests() -> None:
    send_digests()
