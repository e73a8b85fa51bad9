"""Reading a JSON Lines file of labelled cases."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, StrictBool

from approvals.intake.proposals import Proposal
from memory.core.errors import InvalidError
from memory.core.inputs import parse
from memory.models import Evidence
from memory.models.vocabulary import ClaimType

MOST_BYTES = 50 * 1024 * 1024


class CaseLine(BaseModel):
    """Its other fields are a proposal's."""

    model_config = ConfigDict(extra="allow")

    good: StrictBool
    evidence: str | list[str | dict[str, Any]]
    note: str = ""


@dataclass(frozen=True)
class LabelledCase:
    line: int
    proposal: Proposal
    is_good: bool


def read_cases(path: Path, scope: str) -> list[LabelledCase]:
    """Reads the whole file first, so that a bad line is reported before any time goes into judging."""
    if path.stat().st_size > MOST_BYTES:
        raise InvalidError(path.name, _("The file is larger than 50 MB."))
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise InvalidError(path.name, _("The file is not UTF-8 text. Save it as UTF-8.")) from None
    cases = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                cases.append(_parse_case(number, line, scope))
        except InvalidError as error:
            raise InvalidError(f"{path.name}:{number}", str(error)) from None
    if not cases:
        raise InvalidError(path.name, _("The file has no cases."))
    return cases


def _parse_case(number: int, text: str, scope: str) -> LabelledCase:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InvalidError("JSON", _("Each line must be one whole JSON object."))
    line = parse(CaseLine, fields)
    pieces = [line.evidence] if isinstance(line.evidence, str) else line.evidence
    evidence = [_add_defaults(piece, f"evaluation:{number}.{position}") for position, piece in enumerate(pieces)]
    proposal = {"type": ClaimType.FACT, **(line.model_extra or {}), "scope": scope, "evidence": evidence}
    return LabelledCase(number, parse(Proposal, proposal), line.good)


def _add_defaults(piece: str | dict[str, Any], source_id: str) -> dict[str, Any]:
    """Unless the case says otherwise, its evidence is the user speaking in a chat."""
    given = {"text": piece} if isinstance(piece, str) else piece
    return {"kind": Evidence.Kind.CONVERSATION, "origin": Evidence.Origin.USER, "source_id": source_id, **given}
