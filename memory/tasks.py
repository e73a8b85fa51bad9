from celery import shared_task

from memory import residue
from memory.jobs import enqueue
from memory.mail import send_owed_mail


@shared_task
def send_mail() -> None:
    if send_owed_mail():
        enqueue(send_mail)


@shared_task
def scrub_database_file() -> None:
    residue.scrub_file()
