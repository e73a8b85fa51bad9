from celery import shared_task

from audit.drills.running import run_next_slice
from memory.core.jobs import enqueue


@shared_task
def run_drills() -> None:
    """One slice a turn, so that a worker is never long away from live proposals."""
    if run_next_slice():
        enqueue(run_drills)
