"""What a server does before it listens."""

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock

from approvals.judge.panel import get_judge
from harocue_site.celery import app
from memory.search import index


def migrate() -> None:
    """Apply migrations under a file lock, since several web processes may start together."""
    with FileLock(settings.HAROCUE_DATA_DIR / "migrate.lock"):
        call_command("migrate", verbosity=0)


def load_tasks() -> None:
    """Import the task modules. Web processes need them too, since they declare event types that pages show."""
    app.loader.import_default_modules()


def load_models() -> None:
    """With a broker, the judge's model is the workers' to load."""
    index.embed_text("ready")
    if not settings.CELERY_BROKER_URL:
        get_judge().prepare()
