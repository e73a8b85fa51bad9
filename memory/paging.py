"""Paging by cursor: rows that come or go between two pages move no other row."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core import signing
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from memory.errors import InvalidError

Item = TypeVar("Item")
DEFAULT_LIMIT = 50


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    next: str | None


def page_of(
    rows: QuerySet[Any], cursor: str | None = None, limit: int = DEFAULT_LIMIT, *, newest_first: bool = False
) -> Page[Any]:
    """One page of any model that has `created_at`."""
    signer = signing.Signer(salt=f"cursor:{rows.model._meta.label}")
    sign, beyond = ("-", "lt") if newest_first else ("", "gt")
    if cursor:
        try:
            moment, pk = signer.unsign_object(cursor)
        except signing.BadSignature:
            raise InvalidError("cursor", _("It is not a cursor of this list.")) from None
        rows = rows.filter(
            Q(**{f"created_at__{beyond}e": moment}),
            Q(**{f"created_at__{beyond}": moment}) | Q(**{f"pk__{beyond}": pk}),
        )
    items = list(rows.order_by(f"{sign}created_at", f"{sign}pk")[: limit + 1])
    if len(items) <= limit:
        return Page(items, None)
    last = items[limit - 1]
    return Page(items[:limit], signer.sign_object([last.created_at.isoformat(), str(last.pk)]))
