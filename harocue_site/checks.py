"""System checks. Each names a setting that is unsafe or missing, and its fix."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.db import DatabaseError

from harocue_site.data_folder import OTHERS
from memory.events import digest_event
from memory.models import Event

SHORTEST_KEY = 32
EVENTS_TRIED = 20


def check_settings(**_options: Any) -> list[checks.CheckMessage]:
    """What HaroCue refuses to start with."""
    url, broker = urlsplit(settings.HAROCUE_URL), settings.CELERY_BROKER_URL
    faults = {
        "E001": (
            settings.HAROCUE_URL and (url.scheme not in ("http", "https") or not url.hostname or url.path),
            "HAROCUE_URL is not an address without a path.",
            "Set it like https://harocue.example.com.",
        ),
        "E002": (
            broker and urlsplit(broker).scheme not in ("redis", "rediss"),
            "CELERY_BROKER_URL does not name a Redis server.",
            "Set it like redis://127.0.0.1:6379/0, or unset it to run jobs inside `harocue serve`.",
        ),
        "E003": (
            "pool" in settings.DATABASES["default"]["OPTIONS"] and not _uses_postgres(),
            "DATABASE_URL does not name a PostgreSQL database.",
            "Set it like postgres://harocue@127.0.0.1/harocue, or unset it to use SQLite.",
        ),
        "E004": (
            broker and not _uses_postgres(),
            "CELERY_BROKER_URL is set, but workers cannot share SQLite.",
            "Set DATABASE_URL to a PostgreSQL database.",
        ),
        "E005": (
            min(map(len, (settings.HAROCUE_DIGEST_KEY, settings.HAROCUE_LEDGER_KEY, settings.SECRET_KEY)))
            < SHORTEST_KEY,
            "HAROCUE_DIGEST_KEY, HAROCUE_LEDGER_KEY or HAROCUE_SECRET_KEY is short enough to guess.",
            f"Use {SHORTEST_KEY} random characters or more, or unset it to have one made.",
        ),
        "E006": (
            min(settings.HAROCUE_RATE_LIMIT, settings.HAROCUE_BACKLOG_LIMIT) < 1,
            "HAROCUE_RATE_LIMIT or HAROCUE_BACKLOG_LIMIT would refuse every request.",
            "Set it to 1 or more.",
        ),
        "E007": (
            not all(0 <= days <= 36_500 for days in (settings.HAROCUE_ARCHIVE_DAYS, settings.HAROCUE_EXPOSURE_DAYS)),
            "HAROCUE_ARCHIVE_DAYS or HAROCUE_EXPOSURE_DAYS is negative, or past a hundred years.",
            "Set it to a number of days, or to 0 to keep everything.",
        ),
    }
    return _build_messages(checks.ERROR, faults)


def check_digest_key(**_options: Any) -> list[checks.CheckMessage]:
    """With another key than the database's, search would find nothing and forgotten texts could come back."""
    try:
        latest = list(Event.objects.order_by("-pk")[:EVENTS_TRIED])
    except DatabaseError:  # it is new, or away
        return []
    fault = (
        latest and not any(event.digest == digest_event(event) for event in latest),
        "The digest key is not the one that this database was written with.",
        f"Put the right digest.key into {settings.HAROCUE_DATA_DIR}, or set HAROCUE_DIGEST_KEY. Every backup holds it.",
    )
    return _build_messages(checks.ERROR, {"E020": fault})


def check_deployment(**_options: Any) -> list[checks.CheckMessage]:
    """What is fine on a laptop and not in production."""
    faults = {
        "W001": (
            not settings.HAROCUE_URL.startswith("https://"),
            "HAROCUE_URL is not an https address, so passwords and tokens travel in the clear.",
            "Put HaroCue behind a TLS proxy, and set HAROCUE_URL to its address.",
        ),
        "W002": (
            not _uses_postgres(),
            "DATABASE_URL is not set, so HaroCue runs as one process on SQLite.",
            "Set it to a PostgreSQL database with pgvector.",
        ),
        "W003": (
            not settings.CELERY_BROKER_URL,
            "CELERY_BROKER_URL is not set, so each web process judges and counts rate limits by itself.",
            "Set it to a Redis server, and run Celery workers and beat.",
        ),
        "W004": (
            any(
                path.stat().st_mode & OTHERS
                for pattern in ("*.key", "*.sqlite3*")
                for path in settings.HAROCUE_DATA_DIR.glob(pattern)
            ),
            "Other users can reach a key or the database in HAROCUE_DATA_DIR.",
            "Run chmod 600 on those files.",
        ),
        "W005": (
            not settings.HAROCUE_SENDS_MAIL,
            "EMAIL_URL is not set, so no invitation, notice or scorecard is mailed.",
            "Set it like smtp+tls://user:password@mail.example.com:587.",
        ),
    }
    return _build_messages(checks.WARNING, faults)


def _uses_postgres() -> bool:
    return "postgresql" in str(settings.DATABASES["default"]["ENGINE"])


def _build_messages(level: int, faults: Mapping[str, tuple[object, str, str]]) -> list[checks.CheckMessage]:
    return [
        checks.CheckMessage(level, what, hint=fix, id=f"harocue.{code}")
        for code, (is_found, what, fix) in faults.items()
        if is_found
    ]
