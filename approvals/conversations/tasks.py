from celery import shared_task

from approvals.conversations.job import advance_reading, find_due_readings, uses_llm
from approvals.conversations.messages import MessageBatch
from approvals.conversations.receiving import receive_messages
from approvals.intake.drafting import Sender
from approvals.models import Reading
from memory.core.jobs import enqueue


def submit_messages(delivery: MessageBatch, sender: Sender, *, domain: str = "") -> Reading:
    """Stores the messages. The built-in reader is quick, so it starts at once; an LLM is left to the background."""
    reading = receive_messages(delivery, sender, domain=domain)
    if reading.state == Reading.State.RUNNING and not uses_llm(reading):
        advance_reading(reading)
        reading.refresh_from_db()
    if reading.state == Reading.State.RUNNING:
        enqueue(read_conversations)
        reading.refresh_from_db()
    return reading


@shared_task
def read_conversations() -> None:
    """Takes one step of the reading that has waited longest, so that a long chat holds up no short one."""
    if reading := find_due_readings().first():
        advance_reading(reading)
        enqueue(read_conversations)
