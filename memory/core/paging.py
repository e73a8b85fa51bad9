"""Paging by cursor: rows that come or go between two pages move no other row."""

import json
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cryptography.fernet import Fernet, InvalidToken
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from memory.core.errors import InvalidError

Item = TypeVar("Item")
DEFAULT_LIMIT = 50


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    next: str | None


def fetch_page(
    rows: QuerySet[Any], cursor: str | None = None, limit: int = DEFAULT_LIMIT, *, newest_first: bool = False
) -> Page[Any]:
    """One page of any model that has `created_at`."""
    # Encrypted, since an event's id counts the events of every org.
    cipher = Fernet(urlsafe_b64encode(salted_hmac("cursor", rows.model._meta.label, algorithm="sha256").digest()))
    sign, beyond = ("-", "lt") if newest_first else ("", "gt")
    if cursor:
        try:
            moment, pk = json.loads(cipher.decrypt(cursor.encode() + b"=" * (-len(cursor) % 4)))
        except InvalidToken:
            raise InvalidError("cursor", _("This cursor belongs to another list. Start from the first page.")) from None
        rows = rows.filter(
            Q(**{f"created_at__{beyond}e": moment}),
            Q(**{f"created_at__{beyond}": moment}) | Q(**{f"pk__{beyond}": pk}),
        )
    items = list(rows.order_by(f"{sign}created_at", f"{sign}pk")[: limit + 1])
    if len(items) <= limit:
        return Page(items, None)
    last = items[limit - 1]
    place = json.dumps([last.created_at.isoformat(), str(last.pk)])
    return Page(items[:limit], cipher.encrypt(place.encode()).decode().rstrip("="))
