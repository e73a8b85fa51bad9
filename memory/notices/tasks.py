from celery import shared_task

from memory.core.jobs import enqueue
from memory.notices.mail import send_owed_mail


@shared_task
def send_mail() -> None:
    if send_owed_mail():
        enqueue(send_mail)
