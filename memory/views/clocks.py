"""The pair of times to look back from, as a browser's date fields send and show them."""

from datetime import datetime
from typing import Any

from django.http import QueryDict
from django.utils import timezone

from memory.claims.browsing import Clocks


def local_clocks(query: QueryDict) -> dict[str, Any]:
    """A date field sends no offset, and means the viewer's zone. What is no time is left for the model to refuse."""
    return {name: _in_the_viewers_zone(str(query[name])) for name in Clocks.model_fields if query.get(name)}


def _in_the_viewers_zone(written: str) -> datetime | str:
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        return written
    return moment if moment.tzinfo else timezone.make_aware(moment)
