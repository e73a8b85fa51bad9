"""Putting events in order, in a hash chain. Writers insert them unsealed and share no lock with the sealer."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from django.db import IntegrityError
from django.db.models import Exists, Max, OuterRef, QuerySet

from audit.models import Seal
from memory.events import list_event_content
from memory.models import Event

BATCH = 1_000
# Ids commit out of order, so a quick pass looks this far behind the highest sealed one. A thorough pass finds the rest.
LOOK_BACK = 5_000


@dataclass(frozen=True)
class Head:
    size: int = 0
    hash: str = "0" * 64

    def after(self, event: Event) -> "Head":
        link = encode_canonically([self.hash, self.size + 1, event.pk, *list_event_content(event)])
        return Head(self.size + 1, hashlib.sha256(link).hexdigest())


def encode_canonically(value: Any) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def get_head() -> Head:
    last = Seal.objects.order_by("position").last()
    return Head(last.position, last.hash) if last else Head()


def find_unsealed(after_id: int = 0) -> QuerySet[Event]:
    seals = Seal.objects.filter(event=OuterRef("pk"), event__gt=after_id)
    return Event.objects.filter(~Exists(seals), pk__gt=after_id)


def get_recent_id() -> int:
    """Where a quick pass starts."""
    return int(Seal.objects.aggregate(highest=Max("event", default=0))["highest"]) - LOOK_BACK


def seal_waiting(*, thorough: bool = False) -> None:
    """Seals what had been committed when it began. Of two sealers at one position, the keys let only one through."""
    done_id = 0 if thorough else get_recent_id()
    newest_id = Event.objects.aggregate(newest=Max("pk", default=0))["newest"]
    while True:
        head = start = get_head()
        events = list(find_unsealed(done_id).filter(pk__lte=newest_id).order_by("pk")[:BATCH])
        if not events:
            return
        seals = []
        for event in events:
            head = head.after(event)
            seals.append(Seal(position=head.size, event=event, hash=head.hash))
        try:
            Seal.objects.bulk_create(seals)
        except IntegrityError:
            if get_head() == start:
                raise
        else:
            done_id = events[-1].pk
