from celery import shared_task

from approvals.imports.feeding import drop_stale_previews, feed_each_import
from memory.core.jobs import enqueue


@shared_task
def advance_imports() -> None:
    """It goes to the back of the queue after each batch, so other jobs wait for one batch at most."""
    drop_stale_previews()
    if feed_each_import():
        enqueue(advance_imports)
