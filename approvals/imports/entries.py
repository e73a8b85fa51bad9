"""From a record in a file to the proposal that intake takes."""

import json
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from typing import Any

from openpyxl.cell.cell import ERROR_CODES
from pydantic import ValidationError

from approvals.imports.readers.columns import Columns
from approvals.imports.readers.dates import parse_last_moment, read_date
from approvals.imports.readers.limits import LONGEST_TEXT
from approvals.imports.readers.records import BadRow, BadRowError, FileRecord, Place, is_blank, normalize_field_name
from approvals.intake.proposals import TYPE_ALIASES, Proposal, ReportedEvidence
from approvals.messages import imports as problems
from memory.core.input_errors import describe_error
from memory.models import Evidence
from memory.models.vocabulary import ClaimType
from memory.scopes.unnamed import PREFIXES

TIMES = ("created_at", "valid_from", "valid_until")
CARRIED = ("entities", "mechanism", "grade")
TYPES_IN_CHINESE = {"事实": "fact", "偏好": "preference", "决定": "decision", "决策": "decision", "承诺": "commitment"}
LONGEST_HEADING = 300


@dataclass(frozen=True)
class Entry:
    place: Place
    proposal: Proposal
    user: str = ""
    is_personal: bool = False


@dataclass(frozen=True)
class FileContext:
    """What all the entries of one file share."""

    scope: str
    filename: str
    source_id: str
    zone: tzinfo
    date_order: str = ""
    columns: Columns = Columns()  # noqa: RUF009  (it is frozen)

    def entry(self, found: FileRecord) -> Entry | BadRow:
        record = self.columns.apply(found)
        if isinstance(record, BadRow):
            return record
        if any(isinstance(value, str) and value in ERROR_CODES for value in record.fields.values()):
            return BadRow(record.place, problems.FORMULA_ERROR())
        try:
            return Entry(record.place, self._proposal(record), _name(record.fields, "user") or "", record.is_personal)
        except BadRowError as error:
            return BadRow(record.place, error.problem)

    def _proposal(self, record: FileRecord) -> Proposal:
        fields = record.fields
        text = _read_text(fields)
        created, start, end = (self._time(fields, name) for name in TIMES)
        end = end or self._expiry(fields)
        if start and end and end <= start:
            raise BadRowError(problems.ENDS_BEFORE_START())
        if not start and created and (end is None or created < end):
            start = created
        try:
            return Proposal(
                **{name: fields[name] for name in CARRIED if name in fields},
                scope=self.scope,
                type=_read_type(fields),
                text=text,
                subject=_name(fields, "subject"),
                valid_from=start,
                valid_until=end,
                metadata=self._metadata(record),
                evidence=_read_exported(fields) or [self._place_as_evidence(record, text, created)],
            )
        except ValidationError as error:
            fault = error.errors()[0]
            why = describe_error(fault)
            raise BadRowError(problems.INVALID_FIELD(field=str(fault["loc"][0]), why=why)) from None
        except (TypeError, RecursionError):
            raise BadRowError(problems.BAD_EXPORT()) from None

    def _metadata(self, record: FileRecord) -> Any:
        if record.outline:
            return record.outline.model_copy(update={"file": self.filename}).to_metadata()
        metadata = json.loads(json.dumps(record.fields.get("metadata", {}), default=float))
        return {name: str(record.fields[name]) for name in PREFIXES if name in record.fields} | metadata

    def _time(self, fields: dict[str, Any], name: str) -> datetime | None:
        return None if is_blank(fields.get(name)) else read_date(fields[name], name, self.zone, self.date_order)

    def _expiry(self, fields: dict[str, Any]) -> datetime | None:
        try:
            return parse_last_moment(date.fromisoformat(fields.get("expiration_date", "")))
        except (TypeError, ValueError):
            return self._time(fields, "expiration_date")

    def _place_as_evidence(self, record: FileRecord, text: str, created: datetime | None) -> Any:
        # A long heading is left out whole: cut short, a secret in it could escape masking.
        headings = [heading for heading in record.headings if len(heading) <= LONGEST_HEADING]
        path = " › ".join([f"{self.filename}, {record.place}", *headings])
        return {
            "kind": Evidence.Kind.DOCUMENT,
            "origin": Evidence.Origin.AGENT,
            "source_id": self.source_id,
            "text": f"{path}\n\n{text}",
            "quote": text,
            "observed_at": created,
        }


def _read_text(fields: dict[str, Any]) -> str:
    text = fields.get("text")
    if is_blank(text):
        raise BadRowError(problems.NO_TEXT())
    if not isinstance(text, str):
        raise BadRowError(problems.TEXT_NOT_WORDS())
    if len(text.strip()) > LONGEST_TEXT:
        raise BadRowError(problems.TEXT_TOO_LONG())
    # An export comes back to the letter.
    return text if "evidence" in fields else text.strip()


def _read_type(fields: dict[str, Any]) -> ClaimType:
    name = normalize_field_name(str(fields.get("type", ClaimType.FACT))).rstrip(".。")
    name = TYPES_IN_CHINESE.get(name, name)
    if name not in (*ClaimType.values, *TYPE_ALIASES):
        raise BadRowError(problems.UNKNOWN_TYPE())
    return TYPE_ALIASES.get(name) or ClaimType(name)


def _name(fields: dict[str, Any], field: str) -> str | None:
    name = fields.get(field)
    if name is not None and type(name) not in (str, int):
        raise BadRowError(problems.NOT_A_NAME(field=field))
    return None if name is None else str(name).strip()


def _read_exported(fields: dict[str, Any]) -> list[Any]:
    """An export brings its own evidence. A mere reader's has the quotes alone."""
    pieces = fields.get("evidence", [])
    if not (isinstance(pieces, list) and all(isinstance(piece, dict) for piece in pieces)):
        raise TypeError
    known = ReportedEvidence.model_fields
    return [{"text": piece.get("quote")} | {name: piece[name] for name in known if name in piece} for piece in pieces]
