"""What a reader finds in a file, before any of it is checked."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from memory.core.messages import Sentence

# Other stores' names for our fields, as `field_name` spells them.
ALIASES = {
    "user_id": "user",
    "createdat": "created_at",
    "validfrom": "valid_from",
    "validuntil": "valid_until",
}


class Place(NamedTuple):
    unit: Literal["line", "row", "item"]
    number: int
    sheet: int = 0

    def __str__(self) -> str:
        wording = {
            "line": _("line %(number)s"),
            "row": _("sheet %(sheet)s, row %(number)s"),
            "item": _("item %(number)s"),
        }
        return wording[self.unit] % self._asdict()


@dataclass(frozen=True)
class Record:
    place: Place
    fields: dict[str, Any]
    headings: tuple[str, ...] = ()


@dataclass(frozen=True)
class BadRow:
    """Its sentence is stored, so it names the cause without repeating the row."""

    place: Place
    problem: Sentence


class LeftOut(models.TextChoices):
    """A part of a file that is no entry. It is counted, so that nothing is dropped unsaid."""

    FRONT_MATTER = "front_matter", gettext_lazy("Front matter")
    CODE = "code", gettext_lazy("Code blocks")
    TABLE = "table", gettext_lazy("Tables")
    COMMENT = "comment", gettext_lazy("Comments")
    TITLE = "title", gettext_lazy("Rows above the header")
    SHEET = "sheet", gettext_lazy("Sheets that are hidden or have no text column")
    BARE_ENTITY = "bare_entity", gettext_lazy("Entities without observations")


Found = Record | BadRow | LeftOut


class BadRowError(Exception):
    def __init__(self, template: str, **values: str) -> None:
        super().__init__(template)
        self.problem = Sentence(template, values)


@lru_cache(maxsize=256)
def field_name(label: str) -> str:
    """A header or key in any letter case or spacing, as our name for it."""
    name = re.sub(r"[\s_\-\ufeff]+", "_", label.casefold()).strip("_:*")
    return ALIASES.get(name, name)


def record_of(place: Place, labelled: Iterable[tuple[str, Any]], headings: tuple[str, ...] = ()) -> Record | BadRow:
    fields: dict[str, Any] = {}
    for label, value in labelled:
        if not is_blank(value) and fields.setdefault(field_name(label), value) != value:
            return BadRow(place, Sentence(gettext_noop("It has two columns or keys of the same name, which differ.")))
    return Record(place, fields, headings)


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
