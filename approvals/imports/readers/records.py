"""What a reader finds in a file, before any of it is checked."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.messages import imports as problems
from memory.core.messages import Message
from memory.exports.outlines import Outline

CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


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
class FileRecord:
    place: Place
    fields: dict[str, Any]
    headings: tuple[str, ...] = ()
    outline: Outline | None = None
    # For a row or a JSON object: each column's name as `normalize_field_name` spells it, with its name in the file.
    labels: Mapping[str, str] = field(default_factory=dict)
    is_personal: bool = False


@dataclass(frozen=True)
class BadRow:
    """Its message is stored, so it names the cause without repeating the row."""

    place: Place
    problem: Message


class LeftOut(models.TextChoices):
    """A part of a file that is no entry. It is counted, so that nothing is dropped unsaid."""

    FRONT_MATTER = "front_matter", gettext_lazy("Front matter")
    CODE = "code", gettext_lazy("Code blocks")
    LABEL = "label", gettext_lazy("Labels and lead-ins, which say nothing by themselves")
    INCLUDE = "include", gettext_lazy("Includes of other files")
    LINKS = "links", gettext_lazy("Lines that only link elsewhere")
    TABLE = "table", gettext_lazy("Tables")  # the first release left them out, and its imports say so
    COMMENT = "comment", gettext_lazy("Comments")
    TITLE = "title", gettext_lazy("Rows above the header")
    SHEET = "sheet", gettext_lazy("Sheets that are hidden or have no text column")
    BARE_ENTITY = "bare_entity", gettext_lazy("Entities without observations")


Found = FileRecord | BadRow | LeftOut


class BadRowError(Exception):
    def __init__(self, problem: Message) -> None:
        super().__init__(problem.code)
        self.problem = problem


@lru_cache(maxsize=256)
def normalize_field_name(label: str) -> str:
    """A header or key in any letter case or spacing: `user_id` for "User ID" and `userId`."""
    label = CAMEL_HUMP.sub("_", unicodedata.normalize("NFKC", label))
    return re.sub(r"[\s_\-\ufeff\u200b]+", "_", label.casefold()).strip("_:*")


def build_record(place: Place, labelled: Iterable[tuple[str, Any]]) -> FileRecord | BadRow:
    fields: dict[str, Any] = {}
    labels: dict[str, str] = {}
    for label, value in labelled:
        name = normalize_field_name(label)
        labels.setdefault(name, label.strip())
        if not is_blank(value) and fields.setdefault(name, value) != value:
            return BadRow(place, problems.TWIN_COLUMNS())
    return FileRecord(place, fields, labels=labels)


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
