from celery import shared_task

from approvals.judging import judge_next_batch


@shared_task
def judge_pending() -> None:
    while judge_next_batch():
        pass
