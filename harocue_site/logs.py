"""Logs as JSON lines, with no memory text."""

import json
import logging
import traceback
from datetime import UTC, datetime


class JsonLines(logging.Formatter):
    """An exception is logged by its class and its frames. Its message may quote a row or an input, and is left out."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(),
            "level": record.levelname,
            "logger": record.name,
            "message": _format_message(record),
            **getattr(record, "fields", {}),
        }
        error = record.exc_info[1] if record.exc_info else None
        while error:
            frames = [
                f"{each.filename}:{each.lineno} {each.name}" for each in traceback.extract_tb(error.__traceback__)
            ]
            line.setdefault("errors", []).append({"class": type(error).__qualname__, "frames": frames})
            error = error.__cause__
        return json.dumps(line, default=str)


def _format_message(record: logging.LogRecord) -> str:
    # Celery repeats the exception's message in its own.
    if record.name == "celery.app.trace" and isinstance(record.args, dict):
        return f"{record.args.get('name')} failed"
    return record.getMessage()
