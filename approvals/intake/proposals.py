"""What a writer sends, through any entrance, and its limits."""

import json
from typing import Annotated, Any
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Discriminator, Field, JsonValue, Tag, ValidationInfo, field_validator

from approvals.models.candidates import MAX_EVIDENCE
from memory.core.inputs import (
    Input,
    Key,
    Label,
    MemoryText,
    Moment,
    Name,
    Remark,
    check_not_blank,
    check_storable,
    map_strings,
)
from memory.models import Evidence
from memory.models.vocabulary import ClaimType, Grade

MAX_EVIDENCE_BYTES = 64 * 1024
MAX_METADATA_BYTES = 8 * 1024
TYPE_ALIASES = {"lesson": ClaimType.FACT, "project_fact": ClaimType.FACT}


def check_evidence_size(text: str) -> str:
    if len(text.encode()) > MAX_EVIDENCE_BYTES:
        raise ValueError(_("Send at most 64 KB."))
    return text


def check_metadata(metadata: dict[str, JsonValue]) -> dict[str, JsonValue]:
    if len(json.dumps(metadata, ensure_ascii=False, allow_nan=False).encode(errors="replace")) > MAX_METADATA_BYTES:
        raise ValueError(_("Send at most 8 KB."))
    map_strings(metadata, check_storable)
    return metadata


EvidenceText = Annotated[str, AfterValidator(check_not_blank), AfterValidator(check_evidence_size)]
Metadata = Annotated[dict[str, JsonValue], AfterValidator(check_metadata)]


class EvidenceFields(Input):
    kind: Evidence.Kind
    origin: Evidence.Origin
    source_id: Name = Field(description="Names the original event. The same source twice is one observation.")
    text: EvidenceText
    speaker: Label | None = None
    observed_at: Moment | None = None
    expires_at: Moment | None = None
    domain: Key | None = Field(None, description="A project's key, or any label for where this was seen.")
    costly: bool = Field(default=False, description="The document is expensive to read again.")


class ReportedEvidence(EvidenceFields):
    quote: EvidenceText | None = Field(None, description="By default, the whole text.")


class CitedEvidence(Input):
    """Evidence that a recorder stored beforehand."""

    id: UUID
    quote: EvidenceText | None = Field(None, description="By default, the whole text.")


def _detect_form(evidence: Any) -> str:
    """Errors leave a tag in angle brackets out of the name of a field."""
    is_cited = isinstance(evidence, CitedEvidence) or (isinstance(evidence, dict) and "id" in evidence)
    return "<recorded>" if is_cited else "<reported>"


AnyEvidence = Annotated[
    Annotated[ReportedEvidence, Tag("<reported>")] | Annotated[CitedEvidence, Tag("<recorded>")],
    Discriminator(_detect_form),
]


class Proposal(Input):
    scope: Key
    type: ClaimType = Field(description="`lesson` and `project_fact` are taken as `fact`.")
    text: MemoryText
    evidence: list[AnyEvidence] = Field([], max_length=MAX_EVIDENCE)
    grade: Grade = Grade.DETERMINISTIC
    subject: Name | None = Field(None, description="Whom it is about. A preference moves to that person's scope.")
    entities: list[Name] = Field([], max_length=50)
    mechanism: Remark | None = Field(None, description="Why a cause-and-effect lesson holds.")
    valid_from: Moment | None = None
    valid_until: Moment | None = None
    pipeline: Label | None = None
    task: Label | None = None
    replaces: UUID | None = Field(None, description="The id of a claim that this one should take the place of.")
    key: Name | None = Field(
        None,
        description="Its name in a store with keys. It replaces the scope's claim that has this key.",
        exclude_if=lambda key: key is None,  # a request without one keeps its idempotency digest
    )
    scope_epoch: int | None = Field(None, description="Refused if the scope has been cleared since this epoch.")
    metadata: Metadata = {}

    @field_validator("type", mode="before")
    @classmethod
    def _resolve_alias(cls, value: Any) -> Any:
        return TYPE_ALIASES.get(value, value) if isinstance(value, str) else value

    @field_validator("valid_until")
    @classmethod
    def _ends_after_it_starts(cls, until: Moment | None, info: ValidationInfo) -> Moment | None:
        start = info.data.get("valid_from")
        if until and start and until <= start:
            raise ValueError(_("Enter a time later than valid_from."))
        return until
