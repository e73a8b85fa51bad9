import time
from typing import Any

from celery import shared_task

from approvals.judge import on_workers
from approvals.judge.panel import get_judge
from approvals.judging.stuck import notify_of_stuck_candidates
from approvals.judging.worker import judge_next_batch
from memory.core.jobs import enqueue

TURN_SECONDS = 1


@shared_task
def judge_pending() -> None:
    """Works in short turns, so that a long backlog leaves the worker time to answer the web processes."""
    turn_ends = time.monotonic() + TURN_SECONDS
    while judge_next_batch():
        if time.monotonic() > turn_ends:
            enqueue(judge_pending)
            return


@shared_task
def report_stuck_candidates() -> None:
    notify_of_stuck_candidates()


@shared_task(name=on_workers.ASK_TASK, ignore_result=False)
def ask_judge(question: str, arguments: list[Any]) -> Any:
    return on_workers.answer(get_judge(), question, arguments)
